//! Sends messages to the editor.

use lsp_server::{Connection, Message, Notification};
use lsp_types::notification::{PublishDiagnostics, ShowMessage};
use lsp_types::{MessageType, PublishDiagnosticsParams, ShowMessageParams};
use serde_json::json;

/// The editor at the other end of the connection.
pub struct LspClient {
    connection: Connection,
}

impl LspClient {
    pub fn new(connection: Connection) -> Self {
        Self { connection }
    }

    pub fn send(&self, message: impl Into<Message>) {
        // If the editor has gone, the thread that reads from it will say so.
        self.connection.sender.send(message.into()).ok();
    }

    pub fn show_warning(&self, message: String) {
        self.notify::<ShowMessage>(ShowMessageParams {
            typ: MessageType::WARNING,
            message,
        });
    }

    pub fn publish_diagnostics(&self, parameters: PublishDiagnosticsParams) {
        self.notify::<PublishDiagnostics>(parameters);
    }

    /// Waits until every message so far has been written. The writing thread takes a message only
    /// after it has written the one before, so this sends one more, which an editor may ignore.
    pub fn flush(&self) {
        self.send(Notification::new("$/skilltop/exit".to_owned(), json!({})));
    }

    fn notify<N: lsp_types::notification::Notification>(&self, parameters: N::Params) {
        self.send(Notification::new(N::METHOD.to_owned(), parameters));
    }
}
