//! Starts the protocol on standard input and output, and runs the server's loop.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use lsp_server::{Connection, Message, ProtocolError, Response};
use lsp_types::{PositionEncodingKind, TextDocumentSyncKind};
use serde::Deserialize;
use serde_json::{Value, json};

use super::catalogs::{CatalogId, OpenCatalogs};
use super::client::LspClient;
use super::columns::ColumnUnit;
use super::server::LanguageServer;
use super::workspace::Workspace;
use crate::audit::Policy;
use crate::config::Environment;
use crate::watch::ScanUpdate;

/// The editor's first message was not a request to initialise.
#[derive(Debug, thiserror::Error)]
#[error("the editor did not start the protocol: {0}")]
pub struct HandshakeError(ProtocolError);

/// Everything that can wake the server.
enum ServerEvent {
    FromClient(Message),
    FromCatalog(CatalogId, Box<ScanUpdate>),
    ClientClosed,
}

/// Serves one editor, until it says to exit or closes the connection.
pub fn serve_stdio(environment: &Environment, policy: Policy) -> Result<(), HandshakeError> {
    // The threads are never joined, because the one that reads may be blocked for ever.
    let (connection, _threads) = Connection::stdio();
    let (request_id, parameters) = connection.initialize_start().map_err(HandshakeError)?;
    let unit = ColumnUnit::negotiate(&offered_encodings(&parameters));

    let (sender, events) = mpsc::channel();
    forward_client_messages(&connection, sender.clone());
    let client = LspClient::new(connection);
    client.send(Response::new_ok(request_id, initialize_result(unit)));
    for problem in &policy.config.problems {
        client.show_warning(format!("{}: {}", problem.path.display(), problem.message));
    }

    let on_update = Arc::new(move |id, update| {
        // Sending fails only once the server has stopped.
        sender
            .send(ServerEvent::FromCatalog(id, Box::new(update)))
            .ok();
    });
    let catalogs = OpenCatalogs::new(environment.clone(), policy, on_update);
    let mut server = LanguageServer::new(&client, Workspace::new(catalogs), unit);
    handle_events(&mut server, &events);
    client.flush();
    Ok(())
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

/// Puts the editor's messages on the same channel as the catalogs' updates.
fn forward_client_messages(connection: &Connection, events: Sender<ServerEvent>) {
    let messages = connection.receiver.clone();
    thread::spawn(move || {
        for message in messages {
            let delivery = events.send(ServerEvent::FromClient(message));
            if delivery.is_err() {
                return;
            }
        }
        events.send(ServerEvent::ClientClosed).ok();
    });
}

/// Handles all that is waiting before it publishes, so that fast typing is audited only once.
fn handle_events(server: &mut LanguageServer, events: &Receiver<ServerEvent>) {
    for first in events {
        for event in std::iter::once(first).chain(events.try_iter()) {
            let flow = handle_event(server, event);
            if flow.is_break() {
                return;
            }
        }
        server.publish_stale_diagnostics();
    }
}

fn handle_event(server: &mut LanguageServer, event: ServerEvent) -> ControlFlow<()> {
    match event {
        ServerEvent::FromClient(message) => server.handle_message(message),
        ServerEvent::FromCatalog(id, update) => {
            server.handle_catalog_update(id, *update);
            ControlFlow::Continue(())
        }
        ServerEvent::ClientClosed => ControlFlow::Break(()),
    }
}
