//! The editor's own draft, and the waiting drafts that it offers when it opens.

use super::request::EditorRequest;
use super::state::{EditLock, Editor};
use crate::edit::{Draft, SaveEncoding, StoredDraft};
use crate::report::Tone;
use crate::text;
use crate::tui::context::AppContext;
use crate::tui::jobs::{BackgroundJob, DraftJob};
use crate::tui::keys::BrowserAction;

impl Editor {
    /// Writes the unsaved text to the draft, or deletes the draft if nothing is unsaved.
    pub fn update_draft(&mut self) -> Vec<EditorRequest> {
        self.save_state.draft_due = None;
        let slot = self.save_state.draft_slot.clone();
        if self.has_unsaved_changes() {
            vec![start(DraftJob::Keep(slot, self.draft()))]
        } else {
            vec![start(DraftJob::Clear(slot))]
        }
    }

    /// Closes the editor, and gives up whatever is unsaved.
    pub(super) fn close(&self) -> Vec<EditorRequest> {
        let slot = self.save_state.draft_slot.clone();
        vec![start(DraftJob::Clear(slot)), EditorRequest::Close]
    }

    /// Leaves the unsaved text as a waiting draft. The editor stays open until that has worked.
    pub(super) fn set_draft_aside(&mut self) -> Vec<EditorRequest> {
        self.save_state.draft_due = None;
        let job = DraftJob::SetAside(self.save_state.draft_slot.clone(), self.draft());
        vec![EditorRequest::HoldKeys, start(job)]
    }

    pub(super) fn restore_draft(
        &mut self,
        restored: Box<StoredDraft>,
        context: &AppContext,
    ) -> Vec<EditorRequest> {
        let mut buffer = restored.draft.to_buffer();
        // Such a file has no encoding to keep, and the draft takes the place of all of its text.
        if matches!(self.lock, Some(EditLock::File(_))) {
            buffer.encoding = SaveEncoding::PlainUtf8;
            self.lock = None;
        }
        let is_converted = buffer.encoding == SaveEncoding::PlainUtf8;
        self.edit(|text| text.replace(buffer));
        let mut requests = vec![start(DraftJob::TakeOver {
            slot: self.save_state.draft_slot.clone(),
            draft: self.draft(),
            restored,
        })];
        if is_converted {
            let warning = "A save replaces the file with this text, in UTF-8";
            requests.push(EditorRequest::notify(Tone::Warning, warning));
        }
        let others = self.draft_offers.kept_count();
        if others > 0 {
            let key = context.keymap.browser.label(BrowserAction::Drafts);
            let others = text::count(others, "other draft");
            let message = format!("Kept {others} of this file ({key} in the list)");
            requests.push(EditorRequest::notify(Tone::Warning, message));
        }
        requests
    }

    pub(super) fn discard_draft(&mut self, stored: Box<StoredDraft>) -> Vec<EditorRequest> {
        let mut requests = vec![start(DraftJob::Discard(stored))];
        requests.extend(self.offer_next_draft());
        requests
    }

    pub(super) fn skip_draft(&mut self) -> Vec<EditorRequest> {
        self.draft_offers.note_skipped();
        self.offer_next_draft()
    }

    /// After the last draft, the editor goes on to the file that the user asked for.
    fn offer_next_draft(&mut self) -> Vec<EditorRequest> {
        if let Some(dialog) = self.draft_offers.next_dialog(&self.file) {
            return vec![EditorRequest::show(dialog)];
        }
        match self.draft_offers.postponed.take() {
            Some(request) => vec![
                EditorRequest::Close,
                EditorRequest::HoldKeys,
                EditorRequest::start(BackgroundJob::OpenFile(request)),
            ],
            None => Vec::new(),
        }
    }

    fn draft(&self) -> Draft {
        Draft::of(&self.file, self.text.buffer())
    }
}

fn start(job: DraftJob) -> EditorRequest {
    EditorRequest::start(BackgroundJob::Draft(job))
}
