//! The few things that every pane draws.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::widgets::{Block, BorderType, Clear};

use crate::report::{Line, Page, Tone};
use crate::tui::state::{Layout, Target};
use crate::tui::theme::Theme;

pub struct Canvas<'a, 'b> {
    pub frame: &'a mut Frame<'b>,
    pub theme: Theme,
    pub layout: Layout,
}

/// A page in which some stretches of lines can be selected.
pub struct Items {
    pub page: Page,
    pub ranges: Vec<Range<usize>>,
}

impl Items {
    pub fn new(width: u16) -> Self {
        Self {
            page: Page::new(width.into()),
            ranges: Vec::new(),
        }
    }

    pub fn add(&mut self, write: impl FnOnce(&mut Page)) {
        let start = self.page.lines.len();
        write(&mut self.page);
        self.ranges.push(start..self.page.lines.len());
    }
}

/// The least scrolling from `scroll` that shows `wanted`, within `length` lines.
pub fn scrolled(
    scroll: usize,
    wanted: Option<&Range<usize>>,
    length: usize,
    height: usize,
) -> usize {
    let scroll = wanted.map_or(scroll, |wanted| {
        scroll
            .max(wanted.end.saturating_sub(height))
            .min(wanted.start)
    });
    scroll.min(length.saturating_sub(height))
}

pub fn row_of(area: Rect, index: usize) -> Rect {
    Rect {
        y: area.y.saturating_add(index.min(u16::MAX.into()) as u16),
        height: 1,
        ..area
    }
    .intersection(area)
}

/// Without a cell of padding on each side.
pub fn padded(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

impl Canvas<'_, '_> {
    pub fn line(&mut self, area: Rect, line: &Line) {
        self.frame
            .render_widget(self.theme.line(line), row_of(area, 0));
    }

    pub fn lines(&mut self, area: Rect, lines: &[Line]) {
        lines
            .iter()
            .take(area.height.into())
            .enumerate()
            .for_each(|(index, line)| self.line(row_of(area, index), line));
    }

    pub fn right(&mut self, area: Rect, line: &Line) {
        let width = (line.width().min(area.width.into())) as u16;
        self.line(
            Rect {
                x: area.right() - width,
                width,
                ..area
            },
            line,
        );
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.layout.targets.push((area, target));
    }

    /// Clears `area`, draws a border round it, and returns the inside and the place for a title.
    pub fn frame(&mut self, area: Rect, is_focused: bool) -> (Rect, Rect) {
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(
                self.theme
                    .style(if is_focused { Tone::Accent } else { Tone::Dim }),
            );
        let inside = block.inner(area);
        self.frame.render_widget(Clear, area);
        self.frame.render_widget(block, area);
        (inside, padded(row_of(area, 0)))
    }

    /// Text on a border, which must not take on the border's style.
    pub fn title(&mut self, area: Rect, line: &Line) {
        self.frame.render_widget(
            Clear,
            Rect {
                width: line.width().min(area.width.into()) as u16,
                ..row_of(area, 0)
            },
        );
        self.line(area, line);
    }

    pub fn title_right(&mut self, area: Rect, line: &Line) {
        let width = line.width().min(area.width.into()) as u16;
        self.title(
            Rect {
                x: area.right() - width,
                width,
                ..area
            },
            line,
        );
    }

    /// A thumb on the border to the right of `inside`, if there is more than fits.
    pub fn scrollbar(&mut self, inside: Rect, scroll: usize, length: usize) {
        let height = usize::from(inside.height);
        if length > height && height > 1 {
            let thumb = (height * height / length).max(1);
            let start = (scroll * (height - thumb))
                .div_ceil(length - height)
                .min(height - thumb);
            let border = Rect {
                x: inside.right(),
                width: 1,
                ..inside
            }
            .intersection(self.frame.area());
            (start..start + thumb)
                .for_each(|index| self.line(row_of(border, index), &Line::plain("┃")));
        }
    }

    pub fn select(&mut self, row: Rect, is_focused: bool) {
        self.frame
            .buffer_mut()
            .set_style(row, self.theme.selected());
        self.line(
            row,
            &Line::new("▌", if is_focused { Tone::Accent } else { Tone::Dim }),
        );
    }

    /// Draws the page from `scroll` with the item at `cursor` marked, and makes each item a `target`.
    pub fn items(
        &mut self,
        inside: Rect,
        items: &Items,
        scroll: usize,
        cursor: Option<(usize, bool)>,
        target: fn(usize) -> Target,
    ) {
        self.lines(
            padded(inside),
            items.page.lines.get(scroll..).unwrap_or_default(),
        );
        let shown = scroll..scroll + usize::from(inside.height);
        for (index, range) in items.ranges.iter().enumerate() {
            for line in range.start.max(shown.start)..range.end.min(shown.end) {
                let row = row_of(inside, line - scroll);
                self.target(row, target(index));
                match cursor.filter(|(cursor, _)| *cursor == index) {
                    Some((_, is_focused)) if line == range.start => self.select(row, is_focused),
                    Some((_, is_focused)) => self.line(
                        row,
                        &Line::new("▌", if is_focused { Tone::Accent } else { Tone::Dim }),
                    ),
                    None => {}
                }
            }
        }
        self.scrollbar(inside, scroll, items.page.lines.len());
    }
}
