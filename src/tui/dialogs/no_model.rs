//! Says why a review cannot be asked for.

use super::answer::DialogResponse;
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::report::Tone;
use crate::review::ModelChoiceError;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::Keymap;

/// Why no model could be chosen, and where to set one.
pub struct NoModelDialog(pub ModelChoiceError);

impl Dialog for NoModelDialog {
    fn title(&self) -> &'static str {
        "Model review"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Narrow
    }

    fn write(&self, content: &mut ItemPage, context: &AppContext) {
        let settings = context.environment.tilde(&context.policy.config.path);
        let text = format!("{}\n\nYour settings: {settings}", self.0);
        content.page.paragraph(0, &text, Tone::Plain);
        content.page.gap();
    }

    fn item_count(&self) -> usize {
        0
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::ScrollOnly
    }

    fn on_key(&mut self, _input: DialogInput, _context: &AppContext) -> DialogResponse {
        DialogResponse::Ignored
    }
}
