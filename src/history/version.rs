//! One version of a subject, as it is stored.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::subject::Subject;
use crate::markdown::is_markdown;

/// The SHA-256 of a file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ContentHash(#[serde(with = "hex")] pub(super) [u8; 32]);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub subject: Subject,
    pub seen: Timestamp,
    pub cause: Cause,
    /// The real folder that it lay in.
    pub folder: String,
    /// The latest under which it was installed. An update need not change its files.
    pub origin: Option<Origin>,
    /// The one that it came with.
    pub first_origin: Option<Origin>,
    /// The files that were changed since the last update, each with the hash that it came with.
    pub edited: BTreeMap<String, Option<ContentHash>>,
    /// By their paths from the folder. A subject that is gone has none.
    pub files: Files,
}

pub type Files = BTreeMap<String, FileRecord>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileRecord {
    pub kind: FileKind,
    pub hash: ContentHash,
    pub size: u64,
    pub is_executable: bool,
}

/// The content is kept only of text and of links, whose content is their target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    Text,
    Link,
    Binary,
    Program,
    Huge,
    Credentials,
    Unreadable,
}

/// What an installer says about the version that it put in place.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    PluginVersion(String),
    LockHash(String),
}

/// Why a version came about. A later one here says more than an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It was there when skilltop first looked.
    FirstSeen,
    /// Its files changed, and nothing shows an update.
    Changed,
    /// Its plugin's version or the hash in its lock file changed too.
    Updated,
    /// The same, and a file that had been edited since the last update was replaced.
    ReplacedEdit,
    Added,
    Removed,
}

/// Names one stored version.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VersionId {
    pub(super) subject_id: String,
    /// It counts up from 1.
    pub number: u32,
    /// Whether the user has accepted this version, and with it all earlier ones.
    pub(super) is_marked: bool,
}

/// Something that the user saved from skilltop.
#[derive(Clone, Debug)]
pub struct OwnSave {
    file: PathBuf,
    hash: ContentHash,
}

impl ContentHash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }
}

impl fmt::Display for ContentHash {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&hex::encode(self.0))
    }
}

impl FileKind {
    pub fn is_kept(self) -> bool {
        matches!(self, Self::Text | Self::Link)
    }
}

impl OwnSave {
    pub fn new(file: &Path, bytes: &[u8]) -> Self {
        Self {
            file: file.to_owned(),
            hash: ContentHash::of(bytes),
        }
    }
}

impl Version {
    pub fn is_gone(&self) -> bool {
        self.files.is_empty()
    }

    pub fn hash_of(&self, name: &str) -> Option<ContentHash> {
        Some(self.files.get(name)?.hash)
    }

    /// Works out its cause, and what has been edited, from the version before it.
    pub fn follow(&mut self, previous: &Self) {
        self.edited.clear();
        let is_updated =
            previous.origin.is_some() && self.origin.is_some() && self.origin != previous.origin;
        self.cause = if self.is_gone() {
            Cause::Removed
        } else if previous.is_gone() {
            Cause::Added
        } else if is_updated && self.replaces_edit_in(previous) {
            Cause::ReplacedEdit
        } else if is_updated {
            Cause::Updated
        } else {
            self.note_edits_since(previous);
            Cause::Changed
        };
    }

    /// A plugin that is updated in place can change under one version, so there a change is not
    /// known to be an edit.
    fn replaces_edit_in(&self, previous: &Self) -> bool {
        let can_tell =
            matches!(self.origin, Some(Origin::LockHash(_))) || self.folder != previous.folder;
        can_tell
            && previous
                .edited
                .keys()
                .any(|name| self.hash_of(name) != previous.hash_of(name))
    }

    fn note_edits_since(&mut self, previous: &Self) {
        self.edited.clone_from(&previous.edited);
        for (name, file) in &self.files {
            let before = previous.hash_of(name);
            // Other new files are more often what a script has left behind.
            let is_authored = before.is_some() || is_markdown(name);
            if is_authored && before != Some(file.hash) {
                self.edited.entry(name.clone()).or_insert(before);
            }
        }
        self.edited
            .retain(|name, original| self.files.get(name).map(|file| file.hash) != *original);
    }

    /// Whether it differs from the `earlier` files only by what the user saved.
    pub fn is_made_by(&self, saves: &[OwnSave], earlier: &Files) -> bool {
        let is_saved = |name: &str| {
            let file = Path::new(&self.folder).join(name);
            saves
                .iter()
                .any(|save| save.file == file && Some(save.hash) == self.hash_of(name))
        };
        differing_names(earlier, &self.files)
            .into_iter()
            .all(is_saved)
    }
}

/// The files that are in only one of the two, or not the same in both.
pub fn differing_names<'a>(old: &'a Files, new: &'a Files) -> BTreeSet<&'a str> {
    let names = old.keys().chain(new.keys()).map(String::as_str);
    names
        .filter(|name| old.get(*name) != new.get(*name))
        .collect()
}
