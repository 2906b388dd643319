//! Shows the quick fixes for the file in the editor as diffs, and lets the user pick some.

use crossterm::event::KeyCode;

use super::answer::{DialogResponse, EditorAnswer};
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::finding::{Finding, Fix};
use crate::report::{Line, Page, Tone};
use crate::text::Source;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::{KeyHint, Keymap};

/// One fix that can be picked.
pub struct FixOffer {
    fix: Fix,
    /// The message of the finding that it repairs.
    reason: String,
    diff: String,
    is_ticked: bool,
}

impl FixOffer {
    /// The offer for a finding about `source`, if the finding has a fix.
    pub fn new(finding: &Finding, source: &Source) -> Option<Self> {
        let fix = finding.fix.clone()?;
        Some(Self {
            diff: fix.diff(source),
            fix,
            reason: finding.message.clone(),
            is_ticked: false,
        })
    }

    fn write(&self, page: &mut Page) {
        let tick = if self.is_ticked { "[x] " } else { "[ ] " };
        let title =
            Line::new(&self.fix.title, Tone::Strong).then(format!("  {}", self.reason), Tone::Dim);
        page.hang(Line::new(tick, Tone::Accent), title);
        page.diff(&self.diff);
    }
}

/// The list of fixes to pick from.
pub struct FixesDialog(pub Vec<FixOffer>);

impl FixesDialog {
    /// The offers that are ticked, or else the one under the cursor.
    fn picked(&self, cursor: usize) -> Vec<&FixOffer> {
        let ticked: Vec<_> = self.0.iter().filter(|offer| offer.is_ticked).collect();
        if ticked.is_empty()
            && let Some(offer) = self.0.get(cursor)
        {
            return vec![offer];
        }
        ticked
    }
}

impl Dialog for FixesDialog {
    fn title(&self) -> &'static str {
        "Quick fixes"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Wide
    }

    fn write(&self, content: &mut ItemPage, _context: &AppContext) {
        for offer in &self.0 {
            content.page.gap();
            content.add_item(|page| offer.write(page));
        }
    }

    fn item_count(&self) -> usize {
        self.0.len()
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::Custom(vec![
            KeyHint::new("Enter", "apply"),
            KeyHint::new("a", "apply all"),
            KeyHint::new("Space", "tick"),
            KeyHint::new("↑↓", "move"),
            KeyHint::new("Esc", "cancel"),
        ])
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        match input.key.code {
            KeyCode::Char(' ') => {
                if let Some(offer) = self.0.get_mut(input.cursor) {
                    offer.is_ticked = !offer.is_ticked;
                }
                DialogResponse::Stay(None)
            }
            KeyCode::Char('a') => apply(&self.0),
            KeyCode::Enter | KeyCode::Char('y') => apply(self.picked(input.cursor)),
            _ => DialogResponse::Ignored,
        }
    }
}

fn apply<'a>(offers: impl IntoIterator<Item = &'a FixOffer>) -> DialogResponse {
    let fixes = offers.into_iter().map(|offer| offer.fix.clone()).collect();
    DialogResponse::close_with(EditorAnswer::ApplyFixes(fixes))
}
