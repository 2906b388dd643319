//! Offers the unsaved text of an earlier run when its file is opened again.

use super::answer::{DialogAnswer, DialogResponse, EditorAnswer};
use super::choice::Choice;
use super::dialog::{DIFF_CONTEXT_LINES, Dialog, DialogInput, DialogKeys, DialogWidth, write_diff};
use crate::edit::{Draft, EditBuffer, TextFile};
use crate::finding::Fix;
use crate::report::Tone;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::Keymap;

const RESTORE: Choice = Choice::new('r', "restore the draft");
const DISCARD: Choice = Choice::new('D', "discard it");

/// The question whether to go on from a draft or from the file.
pub struct RecoverDraftDialog {
    draft: EditBuffer,
    diff: String,
}

impl RecoverDraftDialog {
    pub fn new(draft: &Draft, file: &TextFile) -> Self {
        let mut diff = Fix::diff_texts(&file.to_buffer().text, &draft.text, DIFF_CONTEXT_LINES);
        if !draft.is_based_on(file) {
            diff.insert_str(0, "=== The file has also changed since the draft began.\n");
        }
        Self {
            draft: draft.to_buffer(),
            diff,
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

    fn write(&self, content: &mut ItemPage, _context: &AppContext) {
        let text = "- is in the file, + is in the draft.";
        content.page.paragraph(0, text, Tone::Plain);
        write_diff(&mut content.page, &self.diff);
    }

    fn item_count(&self) -> usize {
        0
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::Choices(&[RESTORE, DISCARD])
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        if RESTORE.is_picked_by(input.key) {
            DialogResponse::close_with(EditorAnswer::RestoreDraft(self.draft.clone()))
        } else if DISCARD.is_picked_by(input.key) {
            DialogResponse::close_with(EditorAnswer::DiscardDraft)
        } else {
            DialogResponse::Ignored
        }
    }

    /// The editor closes too, since typing in it would replace the draft.
    fn on_dismiss(&self) -> Option<DialogAnswer> {
        Some(EditorAnswer::LeaveDraftAlone.into())
    }
}
