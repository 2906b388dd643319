//! The protocol: messages in, diagnostics and answers out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, PositionEncodingKind, PublishDiagnosticsParams,
    TextDocumentPositionParams, Uri,
};
use serde_json::{Value, from_value, json};

use super::assist::Assistant;
use super::convert::{Unit, diagnostic};
use super::workspace::Workspace;
use crate::audit::Policy;
use crate::config::Environment;
use crate::text::Source;
use crate::watch::Update;

enum Event {
    Client(Message),
    Live(usize, Box<Update>),
    Closed,
}

struct Server {
    connection: Connection,
    workspace: Workspace,
    unit: Unit,
    /// Skills whose diagnostics are to be published once the waiting messages are read.
    stale: BTreeSet<PathBuf>,
}

pub fn serve(environment: &Environment, policy: Policy) -> Result<(), String> {
    let (connection, _threads) = Connection::stdio();
    let (id, parameters) = connection
        .initialize_start()
        .map_err(|error| format!("the editor did not start the protocol: {error}"))?;
    let offered: Vec<PositionEncodingKind> =
        from_value(parameters["capabilities"]["general"]["positionEncodings"].clone())
            .unwrap_or_default();
    let unit = Unit::negotiate(&offered);
    let (sender, events) = mpsc::channel();
    let (client, from_client) = (connection.receiver.clone(), sender.clone());
    std::thread::spawn(move || {
        client
            .into_iter()
            .map(Event::Client)
            .chain([Event::Closed])
            .try_for_each(|event| from_client.send(event).ok())
    });
    let problems = policy.config.problems.clone();
    let workspace = Workspace::new(
        environment.clone(),
        policy,
        Arc::new(move |number, update| drop(sender.send(Event::Live(number, Box::new(update))))),
    );
    let mut server = Server {
        connection,
        workspace,
        unit,
        stale: BTreeSet::new(),
    };
    let capabilities = json!({
        "positionEncoding": unit.kind(),
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": ["/", "(", "`"] },
    });
    server.send(Response::new_ok(id, json!({ "capabilities": capabilities, "serverInfo": { "name": "skilltop", "version": env!("CARGO_PKG_VERSION") } })));
    for problem in problems {
        server.send(Notification::new(
            "window/showMessage".into(),
            json!({ "type": 2, "message": format!("{}: {}", problem.path.display(), problem.message) }),
        ));
    }
    while let Ok(first) = events.recv() {
        for event in std::iter::once(first).chain(events.try_iter()) {
            match event {
                Event::Client(Message::Notification(notification))
                    if notification.method == "exit" =>
                {
                    return server.flush();
                }
                Event::Closed => return server.flush(),
                // A notification cannot be answered, so one that is malformed is passed over.
                Event::Client(Message::Notification(notification)) => {
                    drop(server.notice(notification))
                }
                Event::Client(Message::Request(request)) => server.answer(request),
                Event::Client(Message::Response(_)) => {}
                Event::Live(number, update) => server
                    .stale
                    .extend(server.workspace.follow(number, *update)),
            }
        }
        server.publish_stale();
    }
    Ok(())
}

impl Server {
    fn send(&self, message: impl Into<Message>) {
        // If the editor has gone, the reader will say so.
        self.connection.sender.send(message.into()).ok();
    }

    /// The writer takes a message only after it has written the one before, so this waits for the last real one.
    fn flush(&self) -> Result<(), String> {
        self.send(Notification::new("$/skilltop/exit".into(), json!({})));
        Ok(())
    }

    fn notice(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match method.as_str() {
            "textDocument/didOpen" => {
                let document = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.stale.extend(
                    self.workspace
                        .open(document.uri, document.version, document.text)
                        .map(|open| open.folder.clone()),
                );
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams {
                    text_document,
                    content_changes,
                } = from_value(params)?;
                let Some(open) = self.workspace.documents.get_mut(text_document.uri.as_str())
                else {
                    return Ok(());
                };
                for change in content_changes {
                    let source = Source::new("", std::mem::take(&mut open.text));
                    let range = change.range.map_or(0..source.text.len(), |it| {
                        self.unit.offset(&source, it.start)
                            ..self.unit.offset(&source, it.end.max(it.start))
                    });
                    open.text = [
                        &source.text[..range.start],
                        &change.text,
                        &source.text[range.end..],
                    ]
                    .concat();
                }
                open.version = text_document.version;
                self.stale.insert(open.folder.clone());
            }
            "textDocument/didClose" => {
                if let Some(closed) = self.workspace.close(
                    &from_value::<DidCloseTextDocumentParams>(params)?
                        .text_document
                        .uri,
                ) {
                    self.send(Notification::new(
                        "textDocument/publishDiagnostics".into(),
                        PublishDiagnosticsParams::new(closed.uri, Vec::new(), None),
                    ));
                    self.stale.insert(closed.folder);
                }
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.stale.extend(
                self.workspace
                    .documents
                    .values()
                    .map(|open| open.folder.clone()),
            ),
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        self.publish_stale();
        let at = || from_value::<TextDocumentPositionParams>(params.clone());
        let result = match method.as_str() {
            "shutdown" => Ok(Value::Null),
            "textDocument/codeAction" => from_value(params.clone()).map(|it: CodeActionParams| {
                self.assist(&it.text_document.uri, |assistant| {
                    json!(assistant.actions(it.range))
                })
            }),
            "textDocument/hover" => at().map(|it| {
                self.assist(&it.text_document.uri, |assistant| {
                    json!(assistant.hover(it.position))
                })
            }),
            "textDocument/completion" => at().map(|it| {
                self.assist(&it.text_document.uri, |assistant| {
                    json!(assistant.completions(it.position))
                })
            }),
            _ => {
                return self.send(Response::new_err(
                    id,
                    ErrorCode::MethodNotFound as i32,
                    format!("skilltop does not handle {method}"),
                ));
            }
        };
        self.send(match result {
            Ok(result) => Response::new_ok(id, result),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        });
    }

    fn assist(&self, uri: &Uri, ask: impl FnOnce(Assistant) -> Value) -> Value {
        let answer = || {
            let open = self.workspace.documents.get(uri.as_str())?;
            let (skill, audit) = self.workspace.audit(&open.folder)?;
            Some(ask(Assistant {
                skill: &skill,
                audit: &audit,
                document: skill.document(&open.name)?,
                uri,
                unit: self.unit,
            }))
        };
        answer().unwrap_or_default()
    }

    fn publish_stale(&mut self) {
        std::mem::take(&mut self.stale)
            .iter()
            .for_each(|folder| self.publish(folder));
    }

    /// Errors and warnings in files that are not open are shown on the SKILL.md.
    fn publish(&self, folder: &Path) {
        let audited = self.workspace.audit(folder);
        let opens: Vec<_> = self
            .workspace
            .documents
            .values()
            .filter(|open| open.folder == folder)
            .collect();
        for open in &opens {
            let mut diagnostics = Vec::new();
            if let Some((skill, audit, document)) = audited
                .as_ref()
                .and_then(|(skill, audit)| Some((skill, audit, skill.document(&open.name)?)))
            {
                let is_closed = |name: &str| {
                    open.name == skill.main.name() && opens.iter().all(|other| other.name != name)
                };
                let shown = audit.findings.iter().filter(|it| {
                    !it.acknowledged
                        && (it.file == open.name || it.needs_attention() && is_closed(&it.file))
                });
                diagnostics
                    .extend(shown.map(|finding| diagnostic(finding, &document.source, self.unit)));
            }
            self.send(Notification::new(
                "textDocument/publishDiagnostics".into(),
                PublishDiagnosticsParams::new(open.uri.clone(), diagnostics, Some(open.version)),
            ));
        }
    }
}
