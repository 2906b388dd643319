//! What a dialog hands back to the app.

use crate::catalog::Entry;
use crate::edit::{SaveTarget, StoredDraft, TextFile};
use crate::finding::Fix;
use crate::history::VersionId;
use crate::report::Tone;
use crate::search::Sorting;
use crate::tui::jobs::{FileToEdit, PlannedReview};
use crate::tui::keys::{BrowserAction, ReaderAction};
use crate::tui::notice::Notice;

/// What became of a key that was pressed in a dialog.
pub enum DialogResponse {
    /// The key is not one of this dialog's own.
    Ignored,
    /// The dialog stays open, and the app may have something to do.
    Stay(Option<DialogAnswer>),
    /// The dialog stays open with other items, so the cursor goes back to the first.
    StartOver,
    /// The dialog closes, and the app may have something to do.
    Close(Option<DialogAnswer>),
}

impl DialogResponse {
    pub fn close_with(answer: impl Into<DialogAnswer>) -> Self {
        Self::Close(Some(answer.into()))
    }

    /// Stays open, and says why the key did nothing.
    pub fn refuse(reason: &str) -> Self {
        Self::Stay(Some(DialogAnswer::Notify(Notice::new(Tone::Dim, reason))))
    }

    /// Stays open, and accepts `versions` if there are any.
    pub fn accept(versions: Vec<VersionId>) -> Self {
        Self::Stay((!versions.is_empty()).then_some(DialogAnswer::Accept(versions)))
    }
}

/// What the user asked for in a dialog.
pub enum DialogAnswer {
    /// Does what the action's key would do if no dialog were open.
    Perform(BrowserAction),
    PerformInReader(ReaderAction),
    /// Moves the reader to the line with this index.
    ReadFrom(usize),
    Sort(Sorting),
    Notify(Notice),
    /// Copies the text, or says that there is nothing to copy.
    Copy(Option<String>),
    /// Copies text of several lines, which is meant for a file and not for a shell.
    CopyLines(String),
    /// Selects this entry in the list.
    Reveal(Box<Entry>),
    Edit(Box<FileToEdit>),
    /// Marks these versions in the history as seen.
    Accept(Vec<VersionId>),
    StartReview(PlannedReview),
    Editor(EditorAnswer),
}

/// The answer to a question that the editor asked.
pub enum EditorAnswer {
    SaveAndLeave,
    DiscardAndLeave,
    /// Leaves the unsaved text as a waiting draft.
    KeepDraftAndLeave,
    /// Leaves without touching the drafts that were offered.
    LeaveDraftAlone,
    SaveTo(SaveTarget),
    /// Replaces the text with this version of the file.
    Reload(Box<TextFile>),
    RestoreDraft(Box<StoredDraft>),
    DiscardDraft(Box<StoredDraft>),
    /// Lets the offered draft go on waiting.
    SkipDraft,
    ApplyFixes(Vec<Fix>),
}

impl From<EditorAnswer> for DialogAnswer {
    fn from(answer: EditorAnswer) -> Self {
        Self::Editor(answer)
    }
}
