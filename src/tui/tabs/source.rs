//! The Source tab: the entry's main file, coloured and numbered.

use ratatui::layout::Rect;

use super::file_view::{draw_file, draw_missing_file};
use super::tab::{DetailTab, GENERAL_HINTS, TabContext};
use crate::tui::draw::Canvas;
use crate::tui::jobs::{EntryDetail, FilePlace};
use crate::tui::keys::BrowserAction;

/// The main file in a scrolling pane.
#[derive(Default)]
pub struct SourceTab {
    /// The index of the first line in view.
    scroll: usize,
}

impl SourceTab {
    /// Puts a line, counted from 1, at the top.
    pub fn scroll_to_line(&mut self, line: usize) {
        self.scroll = line.saturating_sub(1);
    }
}

impl DetailTab for SourceTab {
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
        FilePlace::at_line(main_file, self.scroll.saturating_add(1))
    }

    fn previewed_file<'a>(&self, detail: &'a EntryDetail) -> Option<&'a str> {
        Some(detail.skill.as_ref()?.main.name())
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &TabContext) {
        let Some(main_file) = self.previewed_file(context.detail) else {
            draw_missing_file(canvas, area, context.detail);
            return;
        };
        if let Some(preview) = context.preview
            && preview.name == main_file
        {
            self.scroll = draw_file(canvas, area, preview, context.detail, self.scroll);
            canvas.scrollbar(area, self.scroll, preview.lines.len());
        }
    }
}
