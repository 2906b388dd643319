//! Asks what to do when a save finds that someone else has changed the file.

use super::answer::{DialogResponse, EditorAnswer};
use super::choice::Choice;
use super::dialog::{DIFF_CONTEXT_LINES, Dialog, DialogInput, DialogKeys, DialogWidth, write_diff};
use crate::edit::{EditBuffer, SaveTarget, TextFile};
use crate::finding::Fix;
use crate::report::Tone;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::Keymap;

const OVERWRITE: Choice = Choice::new('O', "overwrite with mine");
const RELOAD: Choice = Choice::new('R', "reload theirs");

/// The question which of two versions of a file to keep.
pub struct ConflictDialog {
    on_disk: Box<TextFile>,
    diff: String,
}

impl ConflictDialog {
    pub fn new(on_disk: Box<TextFile>, unsaved: &EditBuffer) -> Self {
        let diff = Fix::diff_texts(&on_disk.to_buffer().text, &unsaved.text, DIFF_CONTEXT_LINES);
        Self { on_disk, diff }
    }
}

impl Dialog for ConflictDialog {
    fn title(&self) -> &'static str {
        "The file changed on disk"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Wide
    }

    fn write(&self, content: &mut ItemPage, _context: &AppContext) {
        let text = "Nothing was written. - is on the disk now, + is your text.";
        content.page.paragraph(0, text, Tone::Plain);
        write_diff(&mut content.page, &self.diff);
    }

    fn item_count(&self) -> usize {
        0
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::Choices(&[OVERWRITE, RELOAD])
    }

    fn discarding_letters(&self) -> &'static [char] {
        &[OVERWRITE.letter, RELOAD.letter]
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        if OVERWRITE.is_picked_by(input.key) {
            let target = SaveTarget::Over(self.on_disk.clone());
            DialogResponse::close_with(EditorAnswer::SaveTo(target))
        } else if RELOAD.is_picked_by(input.key) {
            DialogResponse::close_with(EditorAnswer::Reload(self.on_disk.clone()))
        } else {
            DialogResponse::Ignored
        }
    }
}
