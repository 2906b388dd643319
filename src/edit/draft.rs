//! Unsaved text, kept in the user's state folder until it is saved or given up.

use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::buffer::{EditBuffer, SaveEncoding};
use super::file::TextFile;
use crate::config::{Environment, write_private};
use crate::text::{self, MIB, ReadError};

/// The version of the stored format. A draft with a higher one is not read.
const FORMAT_VERSION: u32 = 1;
const DRAFT_SIZE_LIMIT: u64 = 64 * MIB;

/// The unsaved text of one file. Its fields are the stored JSON format, which must stay readable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    version: u32,
    /// The file that was being edited.
    path: String,
    /// The fingerprint of that file when the draft began.
    pub base: String,
    pub text: String,
    /// The stored form of [`SaveEncoding::PlainUtf8`].
    #[serde(default)]
    plain_utf8: bool,
}

impl Draft {
    /// The draft that keeps `buffer`, which holds changes to `file`.
    pub fn of(file: &TextFile, buffer: &EditBuffer) -> Self {
        Self {
            version: FORMAT_VERSION,
            path: file.path.to_string_lossy().into_owned(),
            base: file.fingerprint(),
            text: buffer.text.clone(),
            plain_utf8: buffer.encoding == SaveEncoding::PlainUtf8,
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

/// A draft exists but cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("an earlier draft {defect}; it is kept at {}", kept_at.display())]
pub struct DraftError {
    defect: DraftDefect,
    kept_at: PathBuf,
}

/// What is wrong with a stored draft. Each message is written to follow the words "a draft".
#[derive(Debug, thiserror::Error)]
enum DraftDefect {
    #[error(transparent)]
    Unreadable(ReadError),
    #[error("is damaged")]
    Damaged,
    #[error("is from a newer skilltop")]
    TooNew,
}

/// The folder of drafts, which holds at most one for each edited file.
#[derive(Clone, Debug)]
pub struct DraftStore {
    folder: PathBuf,
}

impl DraftStore {
    pub fn of(environment: &Environment) -> Self {
        Self {
            folder: environment.state_folder().join("drafts"),
        }
    }

    /// Stores `draft` in place of any earlier draft of the same file.
    pub fn keep(&self, draft: &Draft) -> io::Result<()> {
        let stored_at = self.storage_path(Path::new(&draft.path));
        write_private(&stored_at, &serde_json::to_vec(draft)?)
    }

    /// The draft of `file`, if it has one. A draft that cannot be read is moved aside, so that the
    /// next one does not overwrite it.
    pub fn load(&self, file: &Path) -> Result<Option<Draft>, DraftError> {
        let stored_at = self.storage_path(file);
        read_draft(&stored_at).map_err(|defect| DraftError {
            defect,
            kept_at: move_aside(stored_at),
        })
    }

    /// Removes the draft of `file`, if it has one.
    pub fn discard(&self, file: &Path) {
        fs::remove_file(self.storage_path(file)).ok();
    }

    /// The files that have a draft.
    pub fn files(&self) -> Vec<PathBuf> {
        let Ok(entries) = fs::read_dir(&self.folder) else {
            return Vec::new();
        };
        let mut files = Vec::new();
        for entry in entries.flatten() {
            let stored_at = entry.path();
            let is_json = stored_at.extension().is_some_and(|ending| ending == "json");
            if is_json && let Ok(Some(draft)) = read_draft(&stored_at) {
                files.push(PathBuf::from(draft.path));
            }
        }
        files
    }

    fn storage_path(&self, file: &Path) -> PathBuf {
        let name = text::fingerprint([file.to_string_lossy().as_ref()]);
        self.folder.join(format!("{name}.json"))
    }
}

fn read_draft(stored_at: &Path) -> Result<Option<Draft>, DraftDefect> {
    let bytes = match text::read_file(stored_at, DRAFT_SIZE_LIMIT) {
        Ok(bytes) => bytes,
        Err(ReadError::NotFound) => return Ok(None),
        Err(error) => return Err(DraftDefect::Unreadable(error)),
    };
    let draft: Draft = serde_json::from_slice(&bytes).map_err(|_| DraftDefect::Damaged)?;
    if draft.version > FORMAT_VERSION {
        return Err(DraftDefect::TooNew);
    }
    Ok(Some(draft))
}

/// Gives a stored draft a name that no other will take, and returns where it now is.
fn move_aside(stored_at: PathBuf) -> PathBuf {
    let aside = stored_at.with_extension(format!("{}.unread", Timestamp::now().as_second()));
    match fs::rename(&stored_at, &aside) {
        Ok(()) => aside,
        Err(_) => stored_at,
    }
}
