//! What lies over the screen and takes the keys.

use std::sync::Arc;

use super::Opening;
use crate::catalog::EntryId;
use crate::edit::{Draft, TextFile};
use crate::finding::{Fix, Rule};
use crate::inspect::Diagnosis;
use crate::review::Plan;

pub struct Overlay {
    pub question: Question,
    pub cursor: usize,
    pub scroll: usize,
    /// Whether the view must scroll to the cursor.
    pub follows_cursor: bool,
}

pub enum Question {
    Help,
    Rule(Rule),
    /// `None` while it is being made.
    Doctor(Option<Box<Diagnosis>>),
    /// A title and a unified diff.
    Diff(String, String),
    /// A title and a paragraph.
    Remark(&'static str, String),
    Fixes(Vec<Offer>),
    Unsaved,
    /// The file as it is on the disk, and how the buffer differs from it.
    Conflict(Box<TextFile>, String),
    /// The draft, and how it differs from the file.
    Recover(Box<Draft>, String),
    /// With `true`, it is for an outside editor.
    CachedCopy(Box<Opening>, bool),
    /// With how many requests it would send, and how many tokens.
    Review(EntryId, Arc<Plan>, (usize, usize)),
}

pub struct Offer {
    pub fix: Fix,
    pub reason: String,
    pub diff: String,
    pub is_chosen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Save,
    Discard,
    Overwrite,
    Reload,
    Restore,
    Proceed,
}

impl Question {
    /// The keys that answer it. Esc always closes it, and changes nothing. A question that can come in the middle of
    /// typing takes a capital for whatever would lose text.
    pub fn choices(&self) -> &'static [(char, &'static str, Choice)] {
        match self {
            Self::Unsaved => &[
                ('s', "save", Choice::Save),
                ('d', "discard", Choice::Discard),
            ],
            Self::Conflict(..) => &[
                ('O', "overwrite with mine", Choice::Overwrite),
                ('R', "reload theirs", Choice::Reload),
            ],
            Self::Recover(..) => &[
                ('r', "restore the draft", Choice::Restore),
                ('D', "discard it", Choice::Discard),
            ],
            Self::CachedCopy(..) => &[('y', "edit anyway", Choice::Proceed)],
            Self::Review(..) => &[('y', "send", Choice::Proceed)],
            _ => &[],
        }
    }

    /// How many items there are to select from; none if it only scrolls.
    pub fn item_count(&self) -> usize {
        match self {
            Self::Doctor(Some(checkup)) => checkup.findings.len(),
            Self::Fixes(offers) => offers.len(),
            _ => 0,
        }
    }
}

impl From<Question> for Overlay {
    fn from(question: Question) -> Self {
        Self {
            question,
            cursor: 0,
            scroll: 0,
            follows_cursor: true,
        }
    }
}
