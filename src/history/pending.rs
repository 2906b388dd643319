//! Which skills and plugins have changes that the user has not accepted.

use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::subject::Subject;
use super::version::Cause;
use crate::catalog::Entry;
use crate::finding::Problem;

/// A pending change in brief.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangeNote {
    pub cause: Cause,
    /// When skilltop first saw the newest version.
    pub seen: Timestamp,
}

/// What one look at the installed skills found.
#[derive(Debug, Default)]
pub struct HistoryStatus {
    pub pending: Vec<Subject>,
    /// The subjects that are gone, and whose removal is accepted.
    pub removed_earlier: Vec<Subject>,
    /// By the SKILL.md of each skill that has changed, or whose plugin has.
    pub(super) notes: FxHashMap<Arc<Path>, ChangeNote>,
    /// How many skills are installed.
    pub skill_count: usize,
    /// Whether there was no history before.
    pub is_first_run: bool,
    /// Whether something on the disk could not be recorded.
    pub is_incomplete: bool,
    pub problems: Vec<Problem>,
}

impl HistoryStatus {
    pub fn note_for(&self, entry: &Entry) -> Option<ChangeNote> {
        self.notes.get(&entry.path).copied()
    }

    pub(super) fn failed(problem: Problem) -> Self {
        Self {
            is_incomplete: true,
            problems: vec![problem],
            ..Self::default()
        }
    }
}
