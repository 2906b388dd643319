//! Asks what to do with unsaved text when the user leaves the editor.

use super::answer::{DialogResponse, EditorAnswer};
use super::choice::Choice;
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::report::Tone;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::Keymap;

const SAVE: Choice = Choice::new('s', "save");
const DISCARD: Choice = Choice::new('d', "discard");
const KEEP: Choice = Choice::new('k', "keep as a draft");

/// The question whether to save before leaving.
pub struct UnsavedDialog;

impl Dialog for UnsavedDialog {
    fn title(&self) -> &'static str {
        "Unsaved changes"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Narrow
    }

    fn write(&self, content: &mut ItemPage, _context: &AppContext) {
        content
            .page
            .paragraph(0, "Save them before leaving?", Tone::Plain);
    }

    fn item_count(&self) -> usize {
        0
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::Choices(&[SAVE, DISCARD, KEEP])
    }

    fn discarding_letters(&self) -> &'static [char] {
        &[DISCARD.letter]
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        if SAVE.is_picked_by(input.key) {
            DialogResponse::close_with(EditorAnswer::SaveAndLeave)
        } else if DISCARD.is_picked_by(input.key) {
            DialogResponse::close_with(EditorAnswer::DiscardAndLeave)
        } else if KEEP.is_picked_by(input.key) {
            DialogResponse::close_with(EditorAnswer::KeepDraftAndLeave)
        } else {
            DialogResponse::Ignored
        }
    }
}
