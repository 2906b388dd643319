//! A scrolling page in which some runs of lines are items that can be selected.

use std::ops::Range;

use ratatui::layout::Rect;

use super::area::{padded, row_of};
use super::canvas::{Canvas, Emphasis};
use super::screen_map::ClickTarget;
use crate::report::Page;

/// The selected item of an [`ItemPage`].
#[derive(Clone, Copy)]
pub struct ItemCursor {
    pub index: usize,
    pub emphasis: Emphasis,
}

/// A page of text with selectable items. Lines written straight to `page` belong to no item.
pub struct ItemPage {
    pub page: Page,
    /// Lines that a dialog keeps in view above the page.
    pub header: Page,
    items: Vec<Range<usize>>,
}

impl ItemPage {
    pub fn new(width: u16) -> Self {
        Self {
            page: Page::new(width.into()),
            header: Page::new(width.into()),
            items: Vec::new(),
        }
    }

    /// Makes an item of the lines that `write` adds.
    pub fn add_item(&mut self, write: impl FnOnce(&mut Page)) {
        let start = self.line_count();
        write(&mut self.page);
        self.items.push(start..self.line_count());
    }

    pub fn line_count(&self) -> usize {
        self.page.lines.len()
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// The lines of one item.
    pub fn item_lines(&self, index: usize) -> Option<Range<usize>> {
        self.items.get(index).cloned()
    }

    /// Like [`Self::item_lines`], but the first item takes the text above it along, which the
    /// cursor could not reach otherwise.
    pub fn item_lines_with_preface(&self, index: usize) -> Option<Range<usize>> {
        let lines = self.item_lines(index)?;
        Some(if index == 0 { 0..lines.end } else { lines })
    }

    /// The scroll position nearest to `scroll` at which `area` shows the lines `wanted`.
    pub fn scroll_for(&self, area: Rect, scroll: usize, wanted: Option<Range<usize>>) -> usize {
        scroll_to_show(wanted, scroll, self.line_count(), area.height.into())
    }

    /// Draws the page from the line `scroll`. `target` says what a click on an item means.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        scroll: usize,
        cursor: Option<ItemCursor>,
        target: fn(usize) -> ClickTarget,
    ) {
        let shown = self.page.lines.get(scroll..).unwrap_or_default();
        canvas.lines(padded(area), shown);
        let end_of_view = scroll + usize::from(area.height);
        for (index, lines) in self.items.iter().enumerate() {
            for line in lines.start.max(scroll)..lines.end.min(end_of_view) {
                let row = row_of(area, line - scroll);
                canvas.map.add_target(row, target(index));
                if let Some(cursor) = cursor
                    && cursor.index == index
                {
                    if line == lines.start {
                        canvas.highlight_row(row, cursor.emphasis);
                    } else {
                        canvas.cursor_bar(row, cursor.emphasis);
                    }
                }
            }
        }
        canvas.scrollbar(area, scroll, self.line_count());
    }
}

/// The scroll position nearest to `scroll` that shows the lines `wanted`, when `height` of `length`
/// lines are in view. It never leaves empty rows below the last line.
pub fn scroll_to_show(
    wanted: Option<Range<usize>>,
    mut scroll: usize,
    length: usize,
    height: usize,
) -> usize {
    if let Some(wanted) = wanted {
        // If not all of it fits, its start wins.
        scroll = scroll.max(wanted.end.saturating_sub(height));
        scroll = scroll.min(wanted.start);
    }
    scroll.min(length.saturating_sub(height))
}
