//! The menu of what the list can be sorted by.

use strum::VariantArray;

use super::answer::{DialogAnswer, DialogResponse};
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::report::{Line, Tone};
use crate::search::{SortOrder, Sorting};
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::{BrowserAction, KeyHint, Keymap};

const ORDER_WIDTH: usize = 18;

/// It holds the sorting that is in use.
pub struct SortDialog(pub Sorting);

impl Dialog for SortDialog {
    fn title(&self) -> &'static str {
        "Sort by"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Narrow
    }

    fn write(&self, content: &mut ItemPage, _context: &AppContext) {
        for &order in SortOrder::VARIANTS {
            let line = if order == self.0.order {
                Line::new("● ", Tone::Accent)
                    .column(order.to_string(), ORDER_WIDTH, Tone::Strong)
                    .then(self.0.direction(), Tone::Accent)
                    .then("  (pick it again to turn round)", Tone::Dim)
            } else {
                let usual = Sorting {
                    order,
                    is_reversed: false,
                };
                Line::indent(2)
                    .column(order.to_string(), ORDER_WIDTH, Tone::Plain)
                    .then(usual.direction(), Tone::Dim)
            };
            content.add_item(|page| page.push(line.fit(page.width)));
        }
    }

    fn item_count(&self) -> usize {
        SortOrder::VARIANTS.len()
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::Custom(vec![
            KeyHint::new("↑↓", "move"),
            KeyHint::new("Enter", "pick"),
            KeyHint::new("Esc", "close"),
        ])
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        match (input.action, SortOrder::VARIANTS.get(input.cursor)) {
            (Some(BrowserAction::Sort), _) => DialogResponse::Close(None),
            (Some(BrowserAction::Open), Some(&order)) => {
                let is_reversed = order == self.0.order && !self.0.is_reversed;
                DialogResponse::close_with(DialogAnswer::Sort(Sorting { order, is_reversed }))
            }
            _ => DialogResponse::Ignored,
        }
    }
}
