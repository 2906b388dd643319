//! Offers the unsaved text of an earlier run when its file is opened again.

use std::path::PathBuf;

use super::answer::{DialogAnswer, DialogResponse, EditorAnswer};
use super::choice::Choice;
use super::dialog::{DIFF_CONTEXT_LINES, Dialog, DialogInput, DialogKeys, DialogWidth, write_diff};
use crate::edit::{StoredDraft, TextFile};
use crate::finding::Fix;
use crate::report::Tone;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::Keymap;

const RESTORE: Choice = Choice::new('r', "restore the draft");
const DISCARD: Choice = Choice::new('D', "discard it");
const NEXT: Choice = Choice::new('n', "next draft");
const NOT_NOW: Choice = Choice::new(NEXT.letter, "not now");

/// The question whether to go on from a draft or from the file.
pub struct RecoverDraftDialog {
    stored: Box<StoredDraft>,
    /// The file that is open.
    path: PathBuf,
    diff: String,
    /// Which of the file's drafts this is, counted from 1.
    number: usize,
    total: usize,
}

impl RecoverDraftDialog {
    pub fn new(stored: StoredDraft, file: &TextFile, number: usize, total: usize) -> Self {
        let draft = &stored.draft;
        let mut diff = Fix::diff_texts(&file.to_buffer().text, &draft.text, DIFF_CONTEXT_LINES);
        if file.size() == 0 {
            diff.insert_str(0, "=== The file is gone or empty.\n");
        } else if file.read_only_reason().is_some() {
            diff.insert_str(
                0,
                "=== The file is not valid text. The draft would be saved as UTF-8.\n",
            );
        } else if !draft.is_based_on(file) {
            diff.insert_str(0, "=== The file has also changed since the draft began.\n");
        }
        Self {
            stored: Box::new(stored),
            path: file.path().to_owned(),
            diff,
            number,
            total,
        }
    }
}

impl Dialog for RecoverDraftDialog {
    fn title(&self) -> &'static str {
        "Recover an unsaved draft?"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Wide
    }

    fn write(&self, content: &mut ItemPage, context: &AppContext) {
        let file = context.environment.shorten(&self.path);
        let mut text = format!("Draft {} of {} for {file}", self.number, self.total);
        if let Some(written) = &self.stored.written {
            text += &format!(", from {}", written.strftime("%Y-%m-%d %H:%M"));
        }
        if self.stored.draft.path() != self.path {
            let former = context.environment.shorten(self.stored.draft.path());
            text += &format!(". It was written for {former}");
        }
        content.page.paragraph(0, &text, Tone::Plain);
        let legend = "- is in the file, + is in the draft.";
        content.page.paragraph(0, legend, Tone::Plain);
        write_diff(&mut content.page, &self.diff);
    }

    fn item_count(&self) -> usize {
        0
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        if self.number < self.total {
            DialogKeys::Choices(&[RESTORE, DISCARD, NEXT])
        } else {
            DialogKeys::Choices(&[RESTORE, DISCARD, NOT_NOW])
        }
    }

    fn discarding_letters(&self) -> &'static [char] {
        &[DISCARD.letter]
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        if RESTORE.is_picked_by(input.key) {
            DialogResponse::close_with(EditorAnswer::RestoreDraft(self.stored.clone()))
        } else if DISCARD.is_picked_by(input.key) {
            DialogResponse::close_with(EditorAnswer::DiscardDraft(self.stored.clone()))
        } else if NEXT.is_picked_by(input.key) {
            DialogResponse::close_with(EditorAnswer::SkipDraft)
        } else {
            DialogResponse::Ignored
        }
    }

    /// Cancelling takes back the opening of the editor too.
    fn on_dismiss(&self) -> Option<DialogAnswer> {
        Some(EditorAnswer::LeaveDraftAlone.into())
    }
}
