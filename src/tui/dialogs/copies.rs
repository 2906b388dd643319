//! Shows how a skill differs from its other copies.

use super::answer::DialogResponse;
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth, write_diff};
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::{BrowserAction, Keymap};

/// A unified diff against each other copy.
pub struct CopiesDialog {
    pub diff: String,
}

impl Dialog for CopiesDialog {
    fn title(&self) -> &'static str {
        "Copies"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Wide
    }

    fn write(&self, content: &mut ItemPage, _context: &AppContext) {
        write_diff(&mut content.page, &self.diff);
    }

    fn item_count(&self) -> usize {
        0
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::ScrollOnly
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        // The key that opens it closes it too.
        if input.action == Some(BrowserAction::Compare) {
            DialogResponse::Close(None)
        } else {
            DialogResponse::Ignored
        }
    }
}
