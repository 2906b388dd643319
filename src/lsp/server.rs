//! Handles each message from the editor, and publishes diagnostics.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as _,
};
use lsp_types::request::{CodeActionRequest, Completion, HoverRequest, Request as _, Shutdown};
use lsp_types::{
    CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, PublishDiagnosticsParams, TextDocumentPositionParams, Uri,
};
use serde::Serialize;
use serde_json::{Value, from_value, json};

use super::audited_file::AuditedFile;
use super::catalogs::CatalogId;
use super::client::LspClient;
use super::columns::ColumnUnit;
use super::completion::completions;
use super::diagnostic::diagnostics;
use super::document::OpenDocument;
use super::hover::hover;
use super::quick_fix::quick_fixes;
use super::workspace::Workspace;
use crate::watch::ScanUpdate;

/// Why a request has no answer.
#[derive(Debug, thiserror::Error)]
enum RequestRefusal {
    #[error("skilltop does not handle {0}")]
    UnknownMethod(String),
    #[error(transparent)]
    InvalidParameters(#[from] serde_json::Error),
}

impl RequestRefusal {
    fn code(&self) -> ErrorCode {
        match self {
            Self::UnknownMethod(_) => ErrorCode::MethodNotFound,
            Self::InvalidParameters(_) => ErrorCode::InvalidParams,
        }
    }
}

/// The state of one session with an editor.
pub struct LanguageServer<'a> {
    client: &'a LspClient,
    workspace: Workspace,
    unit: ColumnUnit,
    /// The folders of the skills whose diagnostics are out of date.
    stale_skills: BTreeSet<PathBuf>,
}

impl<'a> LanguageServer<'a> {
    pub fn new(client: &'a LspClient, workspace: Workspace, unit: ColumnUnit) -> Self {
        Self {
            client,
            workspace,
            unit,
            stale_skills: BTreeSet::new(),
        }
    }

    /// Breaks if the message tells the server to exit.
    pub fn handle_message(&mut self, message: Message) -> ControlFlow<()> {
        match message {
            Message::Notification(notification) if notification.method == Exit::METHOD => {
                return ControlFlow::Break(());
            }
            Message::Notification(notification) => {
                // A notification cannot be answered, so one that is malformed is passed over.
                self.handle_notification(notification).ok();
            }
            Message::Request(request) => self.handle_request(request),
            Message::Response(_) => {}
        }
        ControlFlow::Continue(())
    }

    pub fn handle_catalog_update(&mut self, id: CatalogId, update: ScanUpdate) {
        if matches!(update, ScanUpdate::Settled) {
            self.mark_stale(|document| document.catalog == id);
        } else {
            self.workspace.apply_catalog_update(id, update);
        }
    }

    fn handle_notification(&mut self, notification: Notification) -> serde_json::Result<()> {
        let Notification { method, params } = notification;
        match method.as_str() {
            DidOpenTextDocument::METHOD => self.on_open(from_value(params)?),
            DidChangeTextDocument::METHOD => self.on_change(from_value(params)?),
            DidCloseTextDocument::METHOD => self.on_close(&from_value(params)?),
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {
                self.mark_stale(|_| true);
            }
            _ => {}
        }
        Ok(())
    }

    fn on_open(&mut self, parameters: DidOpenTextDocumentParams) {
        let opened = self.workspace.open(parameters.text_document);
        if let Some(document) = opened {
            self.stale_skills.insert(document.skill_folder.clone());
        }
    }

    fn on_change(&mut self, parameters: DidChangeTextDocumentParams) {
        let Some(document) = self.workspace.document_mut(&parameters.text_document.uri) else {
            return;
        };
        for change in parameters.content_changes {
            document.apply_change(change, self.unit);
        }
        document.version = parameters.text_document.version;
        self.stale_skills.insert(document.skill_folder.clone());
    }

    fn on_close(&mut self, parameters: &DidCloseTextDocumentParams) {
        let Some(closed) = self.workspace.close(&parameters.text_document.uri) else {
            return;
        };
        let cleared = PublishDiagnosticsParams::new(closed.uri, Vec::new(), None);
        self.client.publish_diagnostics(cleared);
        self.stale_skills.insert(closed.skill_folder);
    }

    fn mark_stale(&mut self, is_affected: impl Fn(&OpenDocument) -> bool) {
        for document in self.workspace.documents() {
            if is_affected(document) {
                self.stale_skills.insert(document.skill_folder.clone());
            }
        }
    }

    fn handle_request(&mut self, request: Request) {
        // An answer may refer to diagnostics, so the editor must have the current ones first.
        self.publish_stale_diagnostics();
        let response = match self.answer(&request.method, request.params) {
            Ok(result) => Response::new_ok(request.id, result),
            Err(refusal) => {
                Response::new_err(request.id, refusal.code() as i32, refusal.to_string())
            }
        };
        self.client.send(response);
    }

    fn answer(&self, method: &str, parameters: Value) -> Result<Value, RequestRefusal> {
        match method {
            Shutdown::METHOD => Ok(Value::Null),
            CodeActionRequest::METHOD => {
                let asked: CodeActionParams = from_value(parameters)?;
                let uri = &asked.text_document.uri;
                Ok(self.ask_about(uri, |file| quick_fixes(file, uri, asked.range)))
            }
            HoverRequest::METHOD => {
                let asked: TextDocumentPositionParams = from_value(parameters)?;
                let uri = &asked.text_document.uri;
                Ok(self.ask_about(uri, |file| hover(file, asked.position)))
            }
            Completion::METHOD => {
                let asked: TextDocumentPositionParams = from_value(parameters)?;
                let uri = &asked.text_document.uri;
                Ok(self.ask_about(uri, |file| completions(file, asked.position)))
            }
            _ => Err(RequestRefusal::UnknownMethod(method.to_owned())),
        }
    }

    /// Puts `question` to the file at `uri`. The answer is null unless that is open and in a skill.
    fn ask_about<T: Serialize>(&self, uri: &Uri, question: impl Fn(&AuditedFile) -> T) -> Value {
        if let Some(document) = self.workspace.document(uri)
            && let Some(audited) = self.workspace.audit(&document.skill_folder)
            && let Some(file) = audited.file(&document.name, self.unit)
        {
            return json!(question(&file));
        }
        Value::Null
    }

    /// Audits each skill that has changed, and publishes the diagnostics of its open files.
    pub fn publish_stale_diagnostics(&mut self) {
        let stale_skills = std::mem::take(&mut self.stale_skills);
        for skill_folder in &stale_skills {
            self.publish_diagnostics(skill_folder);
        }
    }

    fn publish_diagnostics(&self, skill_folder: &Path) {
        let audited = self.workspace.audit(skill_folder);
        let documents = self.workspace.documents_in(skill_folder);
        let open_names: Vec<&str> = documents.iter().map(|open| open.name.as_str()).collect();
        for document in &documents {
            let mut found = Vec::new();
            if let Some(audited) = &audited
                && let Some(file) = audited.file(&document.name, self.unit)
            {
                found = diagnostics(&file, &open_names);
            }
            self.client.publish_diagnostics(PublishDiagnosticsParams {
                uri: document.uri.clone(),
                diagnostics: found,
                version: Some(document.version),
            });
        }
    }
}
