//! Explains the rule behind a finding.

use super::answer::DialogResponse;
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::finding::Rule;
use crate::report::rules;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::{BrowserAction, Keymap};

/// The explanation of one rule, as `skilltop rules` prints it.
pub struct RuleDialog(pub Rule);

impl Dialog for RuleDialog {
    fn title(&self) -> &'static str {
        "Rule"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Medium
    }

    fn write(&self, content: &mut ItemPage, _context: &AppContext) {
        rules::render_explanation(&mut content.page, self.0);
    }

    fn item_count(&self) -> usize {
        0
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::ScrollOnly
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        // The key that opens it closes it too.
        if input.action == Some(BrowserAction::Explain) {
            DialogResponse::Close(None)
        } else {
            DialogResponse::Ignored
        }
    }
}
