//! Unsaved text, kept in the user's state folder until it is saved or given up.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::buffer::{EditBuffer, SaveEncoding};
use super::file::{TextFile, find_renamed};
use super::identity::{FileIdentity, may_have_moved_since};
use crate::config::real_path;
use crate::text::{self, MIB, ReadError};

/// The version of the stored format. A draft with a higher one is not read.
const FORMAT_VERSION: u32 = 1;
/// Far above what a save takes, since text that is too long to save must still come back.
const DRAFT_SIZE_LIMIT: u64 = 1024 * MIB;

/// The unsaved text of one file. Its fields are the stored JSON format, which must stay readable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    version: u32,
    /// The file that was being edited.
    path: String,
    /// The fingerprint of that file when the draft began.
    base: String,
    pub text: String,
    /// The stored form of [`SaveEncoding::PlainUtf8`].
    #[serde(default)]
    plain_utf8: bool,
    /// Release 0.1.0 stored none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    identity: Option<FileIdentity>,
}

impl Draft {
    /// The draft that keeps `buffer`, which holds changes to `file`.
    pub fn of(file: &TextFile, buffer: &EditBuffer) -> Self {
        Self {
            version: FORMAT_VERSION,
            path: file.path().to_string_lossy().into_owned(),
            base: file.fingerprint(),
            text: buffer.text.clone(),
            plain_utf8: buffer.encoding == SaveEncoding::PlainUtf8,
            identity: file.location.identity,
        }
    }

    /// Returns `None` if nothing is stored there.
    pub(super) fn read(stored_at: &Path) -> Result<Option<Self>, DraftDefect> {
        let bytes = match text::read_file(stored_at, DRAFT_SIZE_LIMIT) {
            Ok(bytes) => bytes,
            Err(ReadError::NotFound) => return Ok(None),
            Err(error) => return Err(DraftDefect::Unreadable(error)),
        };
        let draft: Self = serde_json::from_slice(&bytes).map_err(|_| DraftDefect::Damaged)?;
        if draft.version > FORMAT_VERSION {
            return Err(DraftDefect::TooNew);
        }
        Ok(Some(draft))
    }

    /// Where the file was when the draft was written.
    pub fn path(&self) -> &Path {
        Path::new(&self.path)
    }

    /// Where the file is now, or where it was if it cannot be found.
    pub(super) fn find_file(&self, written: SystemTime) -> PathBuf {
        let reached = real_path(self.path()).ok();
        // A link that has taken the file's place may lead to quite another file.
        let is_own_file = |real: &Path| {
            real == self.path() || TextFile::open(real).is_ok_and(|file| self.is_based_on(&file))
        };
        match reached {
            Some(real) if is_own_file(&real) => real,
            _ => find_renamed(self.path(), &self.base, |path| {
                self.may_have_moved_to(path, written)
            })
            .or(reached)
            .unwrap_or_else(|| self.path().to_owned()),
        }
    }

    /// Whether the file at `path` may be the draft's own, and not one that was there all along.
    pub(super) fn may_have_moved_to(&self, path: &Path, written: SystemTime) -> bool {
        match self.identity {
            Some(identity) => identity.may_have_moved(self.path(), path),
            None => may_have_moved_since(self.path(), path, written),
        }
    }

    /// Whether `file` still holds the text that the draft began from.
    pub fn is_based_on(&self, file: &TextFile) -> bool {
        self.base == file.fingerprint()
    }

    pub fn to_buffer(&self) -> EditBuffer {
        let encoding = if self.plain_utf8 {
            SaveEncoding::PlainUtf8
        } else {
            SaveEncoding::Original
        };
        EditBuffer {
            text: self.text.clone(),
            encoding,
        }
    }
}

/// What is wrong with a stored draft. Each message is written to follow the words "a draft".
#[derive(Debug, thiserror::Error)]
pub(super) enum DraftDefect {
    #[error(transparent)]
    Unreadable(ReadError),
    #[error("is damaged")]
    Damaged,
    #[error("is from a newer skilltop")]
    TooNew,
}
