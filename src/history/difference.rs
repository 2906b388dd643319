//! How one version differs from an earlier one.

use serde::Serialize;

use super::contents::VersionFacts;
use super::store::Store;
use super::version::{FileKind, FileRecord, Files, differing_names};
use crate::finding::{Finding, Fix};
use crate::powers::{Power, mask_server_settings};
use crate::text::{self, TextForm};

const CONTEXT_LINES: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Difference {
    /// The broadest come first.
    pub new_powers: Vec<Power>,
    pub new_errors: Vec<Finding>,
    /// The old description and the new one, if they differ.
    pub descriptions: Option<(String, String)>,
    pub files: Vec<FileChange>,
}

#[derive(Clone, Debug)]
pub struct FileChange {
    pub name: String,
    pub kind: FileChangeKind,
    /// The changes that a diff does not show, in words: of encoding, line endings and permissions.
    pub form_changes: Vec<String>,
    /// A unified diff with secrets masked, or else why there is none.
    pub diff: Result<String, NoDiff>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum FileChangeKind {
    Added,
    Changed,
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoDiff {
    #[error("only a hash is kept of a binary file")]
    Binary,
    #[error("only a hash is kept of a file this large")]
    Huge,
    #[error("only a hash is kept of a file of credentials")]
    Credentials,
    #[error("it could not be read")]
    Unreadable,
    #[error("its text is not in the history, which was damaged or at its cap")]
    Lost,
    #[error("its text is the same")]
    SameText,
    #[error("all that has changed in its text is masked, since it may be a secret")]
    Masked,
}

impl Difference {
    pub(super) fn between(
        store: &Store,
        old: (&Files, &VersionFacts),
        new: (&Files, &VersionFacts),
    ) -> Self {
        let ((old_files, old), (new_files, new)) = (old, new);
        let mut difference = Self::default();
        for name in differing_names(old_files, new_files) {
            let (before, after) = (old_files.get(name), new_files.get(name));
            difference.files.push(FileChange {
                name: name.to_owned(),
                kind: match (before, after) {
                    (None, _) => FileChangeKind::Added,
                    (_, None) => FileChangeKind::Removed,
                    _ => FileChangeKind::Changed,
                },
                form_changes: before
                    .zip(after)
                    .map_or_else(Vec::new, |(old, new)| form_changes(store, old, new)),
                diff: diff(store, name, before, after),
            });
        }
        for power in &new.powers.powers {
            if !old.powers.powers.iter().any(|known| known.covers(power)) {
                difference.new_powers.push(power.clone());
            }
        }
        let known: Vec<String> = old
            .errors
            .iter()
            .map(|error| error.fingerprint(""))
            .collect();
        let errors = new
            .errors
            .iter()
            .filter(|error| !known.contains(&error.fingerprint("")));
        difference.new_errors = errors.cloned().collect();
        let descriptions = old.description.clone().zip(new.description.clone());
        difference.descriptions = descriptions.filter(|(old, new)| old != new);
        difference
    }
}

fn diff(
    store: &Store,
    name: &str,
    old: Option<&FileRecord>,
    new: Option<&FileRecord>,
) -> Result<String, NoDiff> {
    let diff = Fix::diff_texts(
        &text_of(store, name, old)?,
        &text_of(store, name, new)?,
        CONTEXT_LINES,
    );
    match (old, new) {
        (Some(old), Some(new)) if diff.is_empty() => {
            if stored_text(store, old)? == stored_text(store, new)? {
                Err(NoDiff::SameText)
            } else {
                Err(NoDiff::Masked)
            }
        }
        _ => Ok(diff),
    }
}

fn form_changes(store: &Store, old: &FileRecord, new: &FileRecord) -> Vec<String> {
    let form_of = |record: &FileRecord| {
        let bytes = store
            .content(record.hash)
            .filter(|_| record.kind == FileKind::Text)?;
        Some(TextForm::of(&bytes))
    };
    let mut changes = match (form_of(old), form_of(new)) {
        (Some(old), Some(new)) => new.changes_since(old),
        _ => Vec::new(),
    };
    match (old.is_executable, new.is_executable) {
        (false, true) => changes.push("now executable".to_owned()),
        (true, false) => changes.push("no longer executable".to_owned()),
        _ => {}
    }
    changes
}

fn stored_text(store: &Store, record: &FileRecord) -> Result<String, NoDiff> {
    let bytes = store.content(record.hash).ok_or(NoDiff::Lost)?;
    Ok(text::decode(&bytes).text)
}

/// A file that is not there has no text.
fn text_of(store: &Store, name: &str, record: Option<&FileRecord>) -> Result<String, NoDiff> {
    let Some(record) = record else {
        return Ok(String::new());
    };
    let read = || stored_text(store, record);
    match record.kind {
        FileKind::Text if name.ends_with(".json") => {
            Ok(mask_server_settings(&read()?).into_owned())
        }
        FileKind::Text => read(),
        FileKind::Link => Ok(format!("a link to {}\n", read()?)),
        FileKind::Binary | FileKind::Program => Err(NoDiff::Binary),
        FileKind::Huge => Err(NoDiff::Huge),
        FileKind::Credentials => Err(NoDiff::Credentials),
        FileKind::Unreadable => Err(NoDiff::Unreadable),
    }
}
