//! The waiting drafts of the open file, which are offered one after the other.

use crate::edit::{StoredDraft, TextFile};
use crate::tui::dialogs::RecoverDraftDialog;
use crate::tui::jobs::FileToEdit;

/// How far the offering has got.
#[derive(Default)]
pub struct DraftOffers {
    /// Those that have not been shown yet, with the next one first.
    remaining: Vec<StoredDraft>,
    total: usize,
    skipped: usize,
    /// What the user asked to edit, if another file was opened first for the sake of its draft.
    pub postponed: Option<FileToEdit>,
}

impl DraftOffers {
    pub fn new(drafts: Vec<StoredDraft>, postponed: Option<FileToEdit>) -> Self {
        Self {
            total: drafts.len(),
            remaining: drafts,
            skipped: 0,
            postponed,
        }
    }

    /// The question about the next draft, if one is left.
    pub fn next_dialog(&mut self, file: &TextFile) -> Option<RecoverDraftDialog> {
        if self.remaining.is_empty() {
            return None;
        }
        let stored = self.remaining.remove(0);
        let number = self.total - self.remaining.len();
        Some(RecoverDraftDialog::new(stored, file, number, self.total))
    }

    pub fn note_skipped(&mut self) {
        self.skipped += 1;
    }

    /// How many drafts go on waiting, besides the one that was shown last.
    pub fn kept_count(&self) -> usize {
        self.skipped + self.remaining.len()
    }
}
