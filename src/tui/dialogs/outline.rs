//! The headings of the file in the reader.

use super::answer::{DialogAnswer, DialogResponse};
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::report::{Line, Tone};
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::{BrowserAction, KeyHint, Keymap};

pub struct OutlineItem {
    pub level: usize,
    pub title: String,
    /// The index of its line.
    pub line: usize,
}

pub struct OutlineDialog(pub Vec<OutlineItem>);

impl Dialog for OutlineDialog {
    fn title(&self) -> &'static str {
        "Outline"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Narrow
    }

    fn write(&self, content: &mut ItemPage, _context: &AppContext) {
        for item in &self.0 {
            let tone = if item.level <= 2 {
                Tone::Strong
            } else {
                Tone::Plain
            };
            let line = Line::indent((item.level - 1) * 2).then(&item.title, tone);
            content.add_item(|page| page.push(line.fit(page.width)));
        }
    }

    fn item_count(&self) -> usize {
        self.0.len()
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::Custom(vec![
            KeyHint::new("↑↓", "move"),
            KeyHint::new("Enter", "go there"),
            KeyHint::new("Esc", "close"),
        ])
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        match (input.action, self.0.get(input.cursor)) {
            (Some(BrowserAction::Open), Some(item)) => {
                DialogResponse::close_with(DialogAnswer::ReadFrom(item.line))
            }
            _ => DialogResponse::Ignored,
        }
    }
}
