//! The parameters of the editor's messages.
//!
//! These hold only what the server uses, so a flaw in any other field costs nothing.

use lsp_types::{Position, Range, TextDocumentContentChangeEvent};
use serde::Deserialize;

use super::uri::DocumentUri;

/// Which document a message is about.
#[derive(Deserialize)]
pub struct DocumentId {
    pub uri: DocumentUri,
    pub version: Option<i64>,
}

/// A document that has just been opened.
#[derive(Deserialize)]
pub struct DocumentWithText {
    pub uri: DocumentUri,
    pub version: Option<i64>,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OpenParameters {
    pub text_document: DocumentWithText,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChangeParameters {
    pub text_document: DocumentId,
    pub content_changes: Vec<TextDocumentContentChangeEvent>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CloseParameters {
    pub text_document: DocumentId,
}

/// A question about one place in a document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PositionParameters {
    pub text_document: DocumentId,
    pub position: Position,
}

/// A question about a stretch of a document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RangeParameters {
    pub text_document: DocumentId,
    pub range: Range,
}
