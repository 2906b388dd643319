//! Warns before the user edits a file that a plugin's next update will replace.

use super::answer::{DialogAnswer, DialogResponse};
use super::choice::Choice;
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::report::Tone;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::jobs::FileToEdit;
use crate::tui::keys::Keymap;

const EDIT: Choice = Choice::new('y', "edit anyway");

/// The question whether to go on with this request to edit.
pub struct CachedCopyDialog(pub FileToEdit);

impl Dialog for CachedCopyDialog {
    fn title(&self) -> &'static str {
        "This is a plugin's cached copy"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Narrow
    }

    fn write(&self, content: &mut ItemPage, _context: &AppContext) {
        let plugin = self.0.entry.plugin().map_or("", |plugin| &plugin.id);
        let text = format!(
            "The next update of {plugin} will overwrite your changes. \
             To keep them, edit the plugin's source."
        );
        content.page.paragraph(0, &text, Tone::Plain);
    }

    fn item_count(&self) -> usize {
        0
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::Choices(&[EDIT])
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        EDIT.confirm(input.key, DialogAnswer::Edit(Box::new(self.0.clone())))
    }
}
