//! The document of `changes`.

use std::borrow::Cow;

use serde::Serialize;

use super::finding::JsonFinding;
use super::powers::JsonPower;
use crate::history::{
    Cause, Difference, FileChange, FileChangeKind, PendingChange, SubjectKind, Timeline,
    VersionView,
};

/// The changes that were not accepted before this run, and with NAME, each kept version.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ChangesDocument<'a> {
    /// False if the history is turned off, and with `--demo`.
    enabled: bool,
    /// Those that most need a look come first.
    changes: Vec<JsonChange<'a>>,
    /// Empty unless a NAME was given.
    histories: Vec<JsonHistory<'a>>,
    /// Whether `--accept` has marked the changes as seen.
    accepted: bool,
}

impl<'a> ChangesDocument<'a> {
    pub fn new(changes: &'a [PendingChange], timelines: &'a [Timeline], accepted: bool) -> Self {
        Self {
            enabled: true,
            changes: changes.iter().map(JsonChange::new).collect(),
            histories: timelines.iter().map(JsonHistory::new).collect(),
            accepted,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Change"))]
struct JsonChange<'a> {
    name: &'a str,
    kind: SubjectKind,
    folder: Cow<'a, str>,
    cause: Cause,
    /// When skilltop first saw the newest version.
    seen: String,
    #[serde(flatten)]
    difference: JsonDifference<'a>,
}

impl<'a> JsonChange<'a> {
    fn new(change: &'a PendingChange) -> Self {
        Self {
            name: &change.subject.name,
            kind: change.subject.kind,
            folder: change.folder.to_string_lossy(),
            cause: change.note.cause,
            seen: change.note.seen.to_string(),
            difference: JsonDifference::new(&change.difference),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "History"))]
struct JsonHistory<'a> {
    name: &'a str,
    kind: SubjectKind,
    folder: Cow<'a, str>,
    /// The oldest first.
    versions: Vec<JsonVersion<'a>>,
}

impl<'a> JsonHistory<'a> {
    fn new(timeline: &'a Timeline) -> Self {
        Self {
            name: &timeline.subject.name,
            kind: timeline.subject.kind,
            folder: timeline.folder.to_string_lossy(),
            versions: timeline.versions.iter().map(JsonVersion::new).collect(),
        }
    }
}

/// One version, and how it differs from the one before.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Version"))]
struct JsonVersion<'a> {
    number: u32,
    seen: String,
    cause: Cause,
    plugin_version: Option<&'a str>,
    accepted: bool,
    #[serde(flatten)]
    difference: JsonDifference<'a>,
}

impl<'a> JsonVersion<'a> {
    fn new(version: &'a VersionView) -> Self {
        Self {
            number: version.id.number,
            seen: version.seen.to_string(),
            cause: version.cause,
            plugin_version: version.release.as_deref(),
            accepted: version.is_accepted,
            difference: JsonDifference::new(&version.difference),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonDifference<'a> {
    new_powers: Vec<JsonPower<'a>>,
    /// New errors, and new security findings that ask for a review.
    new_errors: Vec<JsonFinding<'a>>,
    /// Both are null unless the description changed.
    old_description: Option<&'a str>,
    new_description: Option<&'a str>,
    files: Vec<JsonFileChange<'a>>,
}

impl<'a> JsonDifference<'a> {
    fn new(difference: &'a Difference) -> Self {
        let descriptions = difference.descriptions.as_ref();
        Self {
            new_powers: difference.new_powers.iter().map(JsonPower::new).collect(),
            new_errors: difference.new_errors.iter().map(JsonFinding::new).collect(),
            old_description: descriptions.map(|(old, _)| old.as_str()),
            new_description: descriptions.map(|(_, new)| new.as_str()),
            files: difference.files.iter().map(JsonFileChange::new).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "FileChange"))]
struct JsonFileChange<'a> {
    /// From the folder.
    file: &'a str,
    change: FileChangeKind,
    /// Changes of encoding, line endings and permissions, in words.
    form_changes: &'a [String],
    /// A unified diff with secrets masked.
    diff: Option<&'a str>,
    /// Why `diff` is null, if it is.
    no_diff: Option<String>,
}

impl<'a> JsonFileChange<'a> {
    fn new(file: &'a FileChange) -> Self {
        Self {
            file: &file.name,
            change: file.kind,
            form_changes: &file.form_changes,
            diff: file.diff.as_deref().ok(),
            no_diff: file.diff.as_ref().err().map(ToString::to_string),
        }
    }
}
