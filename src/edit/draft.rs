//! Unsaved text, kept in the user's state folder until it is saved or given up.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Buffer, TextFile};
use crate::config::{Environment, write_private};
use crate::text::{self, MIB, ReadError};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    version: u32,
    pub path: String,
    /// The fingerprint of the file that the draft began from.
    pub base: String,
    pub text: String,
    #[serde(default)]
    pub plain_utf8: bool,
}

impl Draft {
    pub fn new(file: &TextFile, buffer: &Buffer) -> Self {
        let path = file.path.to_string_lossy().into_owned();
        Self {
            version: VERSION,
            path,
            base: file.fingerprint(),
            text: buffer.text.clone(),
            plain_utf8: buffer.plain_utf8,
        }
    }

    pub fn buffer(&self) -> Buffer {
        Buffer {
            text: self.text.clone(),
            plain_utf8: self.plain_utf8,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Drafts(PathBuf);

impl Drafts {
    pub fn of(environment: &Environment) -> Self {
        Self(environment.state_folder().join("drafts"))
    }

    fn place(&self, file: &str) -> PathBuf {
        self.0.join(text::fingerprint([file]) + ".json")
    }

    pub fn keep(&self, draft: &Draft) -> io::Result<()> {
        write_private(&self.place(&draft.path), &serde_json::to_vec(draft)?)
    }

    /// A draft that cannot be read is moved aside, so that the next one does not overwrite it.
    pub fn find(&self, file: &Path) -> Result<Option<Draft>, String> {
        let place = self.place(&file.to_string_lossy());
        read(&place).map_err(|why| {
            let aside =
                place.with_extension(format!("{}.unread", jiff::Timestamp::now().as_second()));
            let kept = if std::fs::rename(&place, &aside).is_ok() {
                aside
            } else {
                place
            };
            format!("an earlier draft {why}; it is kept at {}", kept.display())
        })
    }

    pub fn discard(&self, file: &Path) {
        // There is usually none.
        std::fs::remove_file(self.place(&file.to_string_lossy())).ok();
    }

    /// The files that have a draft.
    pub fn files(&self) -> Vec<PathBuf> {
        let places = std::fs::read_dir(&self.0)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let drafts = places
            .filter(|place| place.extension().is_some_and(|it| it == "json"))
            .filter_map(|place| read(&place).ok()?);
        drafts.map(|draft| draft.path.into()).collect()
    }
}

fn read(place: &Path) -> Result<Option<Draft>, String> {
    let bytes = match text::read_file(place, 64 * MIB) {
        Err(ReadError::NotFound) => return Ok(None),
        other => other.map_err(|error| error.to_string())?,
    };
    let draft: Draft = serde_json::from_slice(&bytes).map_err(|_| "is damaged")?;
    if draft.version > VERSION {
        Err("is from a newer skilltop".into())
    } else {
        Ok(Some(draft))
    }
}
