//! Handles each message from the editor, and publishes diagnostics.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use lsp_server::{ErrorCode, Message, Notification, Request};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as _,
};
use lsp_types::request::{CodeActionRequest, Completion, HoverRequest, Request as _, Shutdown};
use serde::Serialize;
use serde_json::{Value, from_value, json};

use super::audited_file::AuditedFile;
use super::catalogs::CatalogId;
use super::client;
use super::columns::ColumnUnit;
use super::completion::completions;
use super::diagnostic::diagnostics;
use super::document::OpenDocument;
use super::hover::hover;
use super::parameters::{
    ChangeParameters, CloseParameters, OpenParameters, PositionParameters, RangeParameters,
};
use super::quick_fix::quick_fixes;
use super::uri::DocumentUri;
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
pub struct LanguageServer {
    workspace: Workspace,
    unit: ColumnUnit,
    /// The folders of the skills whose diagnostics are out of date.
    stale_skills: BTreeSet<PathBuf>,
}

impl LanguageServer {
    pub fn new(workspace: Workspace, unit: ColumnUnit) -> Self {
        Self {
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
            Message::Notification(Notification { method, params }) => {
                let outcome = self.handle_notification(&method, params);
                // A notification cannot be answered.
                if let Err(error) = outcome {
                    client::log(&format!("{method} was ignored: {error}"));
                }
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

    fn handle_notification(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        match method {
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

    fn on_open(&mut self, parameters: OpenParameters) {
        let opened = self.workspace.open(parameters.text_document);
        if let Some(document) = opened {
            self.stale_skills.insert(document.skill_folder.clone());
        }
    }

    fn on_change(&mut self, parameters: ChangeParameters) {
        let Some(document) = self.workspace.document_mut(&parameters.text_document.uri) else {
            return;
        };
        for change in parameters.content_changes {
            document.apply_change(change, self.unit);
        }
        document.version = parameters.text_document.version;
        self.stale_skills.insert(document.skill_folder.clone());
    }

    fn on_close(&mut self, parameters: &CloseParameters) {
        let Some(closed) = self.workspace.close(&parameters.text_document.uri) else {
            return;
        };
        client::publish_diagnostics(&closed.uri, None, &[]);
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
        match self.answer(&request.method, request.params) {
            Ok(result) => client::respond(&request.id, &result),
            Err(refusal) => client::refuse(&request.id, refusal.code(), &refusal),
        }
    }

    fn answer(&self, method: &str, parameters: Value) -> Result<Value, RequestRefusal> {
        match method {
            Shutdown::METHOD => Ok(Value::Null),
            CodeActionRequest::METHOD => {
                let asked: RangeParameters = from_value(parameters)?;
                let uri = &asked.text_document.uri;
                Ok(self.ask_about(uri, |file| quick_fixes(file, uri, asked.range)))
            }
            HoverRequest::METHOD => {
                let asked: PositionParameters = from_value(parameters)?;
                let uri = &asked.text_document.uri;
                Ok(self.ask_about(uri, |file| hover(file, asked.position)))
            }
            Completion::METHOD => {
                let asked: PositionParameters = from_value(parameters)?;
                let uri = &asked.text_document.uri;
                Ok(self.ask_about(uri, |file| completions(file, asked.position)))
            }
            _ => Err(RequestRefusal::UnknownMethod(method.to_owned())),
        }
    }

    /// Puts `question` to the file at `uri`. The answer is null unless that is open and in a skill.
    fn ask_about<T: Serialize>(
        &self,
        uri: &DocumentUri,
        question: impl Fn(&AuditedFile) -> T,
    ) -> Value {
        if let Some(document) = self.workspace.document(uri)
            && let Some(audited) = self.workspace.audit(document)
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
        let documents = self.workspace.documents_in(skill_folder);
        let open_names: Vec<&str> = documents.iter().map(|open| open.name.as_str()).collect();
        let mut audited = None;
        for document in &documents {
            // One audit serves all the files, unless a link has let one be opened twice.
            let times_open = open_names.iter().filter(|name| **name == document.name);
            if audited.is_none() || times_open.count() > 1 {
                audited = self.workspace.audit(document);
            }
            let mut found = Vec::new();
            if let Some(audited) = &audited
                && let Some(file) = audited.file(&document.name, self.unit)
            {
                found = diagnostics(&file, &open_names);
            }
            client::publish_diagnostics(&document.uri, document.version, &found);
        }
    }
}
