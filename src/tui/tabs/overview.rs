//! The Overview tab: the entry's card and its scores.

use ratatui::layout::Rect;

use super::tab::{DetailTab, GENERAL_HINTS, TabContext};
use crate::report::card::{self, CardView};
use crate::tui::draw::{Canvas, ClickTarget, ItemPage, padded};
use crate::tui::jobs::{EntryDetail, FilePlace};
use crate::tui::keys::BrowserAction;

/// The card that `skilltop show` prints, in a scrolling pane.
#[derive(Default)]
pub struct OverviewTab {
    scroll: usize,
}

impl DetailTab for OverviewTab {
    fn hints(&self) -> &'static [BrowserAction] {
        GENERAL_HINTS
    }

    fn move_by(&mut self, rows: isize, _detail: &EntryDetail) {
        self.scroll = self.scroll.saturating_add_signed(rows);
    }

    fn cursor(&self) -> Option<usize> {
        None
    }

    fn set_cursor(&mut self, _item: usize, _detail: &EntryDetail) {}

    fn edit_place(&self, main_file: String, _detail: Option<&EntryDetail>) -> FilePlace {
        FilePlace::at_line(main_file, 1)
    }

    fn previewed_file<'a>(&self, _detail: &'a EntryDetail) -> Option<&'a str> {
        None
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &TabContext) {
        let scan = &context.app.scan;
        let detail = context.detail;
        let view = CardView {
            catalog: &scan.catalog,
            entry: &detail.entry,
            card: &detail.card,
            powers: &detail.powers,
            change: scan.history.note_for(&detail.entry),
            used: scan.usage.of(&scan.catalog, &detail.entry),
            audit: detail.audit.as_ref(),
            rivals: detail.rivals.as_deref(),
        };
        let mut content = ItemPage::new(padded(area).width);
        let history_key = context.app.keymap.browser.label(BrowserAction::History);
        card::render_for_browser(&mut content.page, &view, &history_key);
        self.scroll = content.scroll_for(area, self.scroll, None);
        content.draw(canvas, area, self.scroll, None, ClickTarget::Item);
    }
}
