//! The editor's name for a document.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use url::Url;

/// A URI exactly as the editor wrote it, which is how the editor must get it back.
///
/// Editors leave characters such as `[` and `|` unescaped, which `lsp_types::Uri` refuses.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct DocumentUri(String);

/// What all spellings of one URI have in common, whichever characters they escape.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct UriKey(Vec<u8>);

impl DocumentUri {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn key(&self) -> UriKey {
        UriKey(percent_decode_str(&self.0).collect())
    }

    /// Only `file:` names a file. Under a scheme such as `git:`, the same path is an old version.
    pub fn to_path(&self) -> Option<PathBuf> {
        let url = Url::parse(&self.0).ok()?;
        if url.scheme() != "file" {
            return None;
        }
        url.to_file_path().ok()
    }
}
