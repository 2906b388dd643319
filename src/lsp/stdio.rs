//! Starts the protocol on standard input and output, and runs the server's loop.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use lsp_server::{ErrorCode, Message, Request};
use lsp_types::notification::{Exit, Notification as _};
use lsp_types::request::{Initialize, Request as _};
use lsp_types::{PositionEncodingKind, TextDocumentSyncKind};
use serde::Deserialize;
use serde_json::{Value, json};

use super::catalogs::{CatalogId, OpenCatalogs};
use super::client;
use super::columns::ColumnUnit;
use super::framing::{Frame, read_frame};
use super::incoming::{BadMessage, parse_message};
use super::server::LanguageServer;
use super::workspace::Workspace;
use crate::audit::Policy;
use crate::config::Environment;
use crate::watch::ScanUpdate;

/// Why a session with an editor could not begin or go on.
#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    #[error("the editor did not start the protocol")]
    NotStarted,
    #[error("cannot read from the editor: {0}")]
    Unreadable(io::Error),
}

/// Everything that can wake the server.
enum ServerEvent {
    FromClient(Message),
    FromCatalog(CatalogId, Box<ScanUpdate>),
    BadMessage(BadMessage),
    ClientClosed(Result<(), SessionError>),
}

/// Serves one editor, until it says to exit or closes the connection.
pub fn serve_stdio(environment: &Environment, policy: Policy) -> Result<(), SessionError> {
    let (sender, events) = mpsc::channel();
    let for_reader = sender.clone();
    // The thread is never joined, because it may be blocked for ever.
    thread::spawn(move || {
        let outcome = forward_client_messages(&for_reader).map_err(SessionError::Unreadable);
        for_reader.send(ServerEvent::ClientClosed(outcome)).ok();
    });

    let request = wait_for_initialize(&events)?;
    let unit = ColumnUnit::negotiate(&offered_encodings(&request.params));
    client::respond(&request.id, &initialize_result(unit));
    for problem in &policy.config.problems {
        client::show_warning(&problem.to_string());
    }

    let on_update = Arc::new(move |id, update| {
        // Sending fails only once the server has stopped.
        sender
            .send(ServerEvent::FromCatalog(id, Box::new(update)))
            .ok();
    });
    let catalogs = OpenCatalogs::new(environment.clone(), policy, on_update);
    let mut server = LanguageServer::new(Workspace::new(catalogs), unit);
    handle_events(&mut server, &events)
}

/// Until then, the protocol has other requests refused and notifications dropped.
fn wait_for_initialize(events: &Receiver<ServerEvent>) -> Result<Request, SessionError> {
    for event in events {
        match event {
            ServerEvent::FromClient(Message::Request(request)) => {
                if request.method == Initialize::METHOD {
                    return Ok(request);
                }
                let reason = "the first request must be `initialize`";
                client::refuse(&request.id, ErrorCode::ServerNotInitialized, &reason);
            }
            ServerEvent::FromClient(Message::Notification(notification))
                if notification.method == Exit::METHOD =>
            {
                break;
            }
            ServerEvent::BadMessage(bad) => reject(&bad),
            ServerEvent::ClientClosed(outcome) => {
                outcome?;
                break;
            }
            _ => {}
        }
    }
    Err(SessionError::NotStarted)
}

fn offered_encodings(parameters: &Value) -> Vec<PositionEncodingKind> {
    let offered = &parameters["capabilities"]["general"]["positionEncodings"];
    Vec::deserialize(offered).unwrap_or_default()
}

fn initialize_result(unit: ColumnUnit) -> Value {
    json!({
        "capabilities": {
            "positionEncoding": unit.encoding(),
            "textDocumentSync": {
                "openClose": true,
                "change": TextDocumentSyncKind::FULL,
                "save": true,
            },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "hoverProvider": true,
            "completionProvider": { "triggerCharacters": ["/", "(", "`"] },
        },
        "serverInfo": { "name": "skilltop", "version": env!("CARGO_PKG_VERSION") },
    })
}

/// Puts the editor's messages on the same channel as the catalogs' updates, until its input ends.
fn forward_client_messages(events: &Sender<ServerEvent>) -> io::Result<()> {
    let mut input = io::stdin().lock();
    loop {
        let parsed = match read_frame(&mut input)? {
            Frame::Body(body) => parse_message(&body),
            Frame::NoLength => Err(BadMessage::NoLength),
            Frame::End => return Ok(()),
        };
        let event = match parsed {
            Ok(Some(message)) => ServerEvent::FromClient(message),
            Ok(None) => continue,
            Err(bad) => ServerEvent::BadMessage(bad),
        };
        // Sending fails only once the server has stopped.
        events.send(event).ok();
    }
}

/// Handles all that is waiting before it publishes, so that fast typing is audited only once.
fn handle_events(
    server: &mut LanguageServer,
    events: &Receiver<ServerEvent>,
) -> Result<(), SessionError> {
    for first in events {
        for event in std::iter::once(first).chain(events.try_iter()) {
            match event {
                ServerEvent::FromClient(message) => {
                    let flow = server.handle_message(message);
                    if flow.is_break() {
                        return Ok(());
                    }
                }
                ServerEvent::FromCatalog(id, update) => server.handle_catalog_update(id, *update),
                ServerEvent::BadMessage(bad) => reject(&bad),
                ServerEvent::ClientClosed(outcome) => return outcome,
            }
        }
        server.publish_stale_diagnostics();
    }
    Ok(())
}

/// An editor may drop an error that has no id, so it is logged as well.
fn reject(bad: &BadMessage) {
    client::log(bad);
    client::refuse(bad.id(), bad.code(), bad);
}
