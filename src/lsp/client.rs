//! Sends messages to the editor.

use std::fmt::Display;
use std::io::{self, Write};

use lsp_server::ErrorCode;
use lsp_types::notification::{Notification, PublishDiagnostics, ShowMessage};
use lsp_types::{Diagnostic, MessageType};
use serde::Serialize;
use serde_json::{Value, json};

use super::framing::write_frame;
use super::uri::DocumentUri;

pub fn respond(id: &impl Serialize, result: &Value) {
    send(&json!({ "jsonrpc": "2.0", "id": id, "result": result }));
}

/// Answers a request with an error.
pub fn refuse(id: &impl Serialize, code: ErrorCode, reason: &impl Display) {
    let error = json!({ "code": code as i32, "message": reason.to_string() });
    send(&json!({ "jsonrpc": "2.0", "id": id, "error": error }));
}

pub fn show_warning(message: &str) {
    let parameters = json!({ "type": MessageType::WARNING, "message": message });
    notify(ShowMessage::METHOD, &parameters);
}

pub fn publish_diagnostics(uri: &DocumentUri, version: Option<i64>, diagnostics: &[Diagnostic]) {
    let mut parameters = json!({ "uri": uri, "diagnostics": diagnostics });
    if let Some(version) = version {
        parameters["version"] = version.into();
    }
    notify(PublishDiagnostics::METHOD, &parameters);
}

/// Writes a line to standard error, which editors keep as the server's log.
pub fn log(complaint: &impl Display) {
    writeln!(io::stderr(), "skilltop: {complaint}").ok();
}

fn notify(method: &str, parameters: &Value) {
    send(&json!({ "jsonrpc": "2.0", "method": method, "params": parameters }));
}

fn send(message: &Value) {
    // If the editor has gone, the thread that reads from it will say so.
    write_frame(&mut io::stdout().lock(), message).ok();
}
