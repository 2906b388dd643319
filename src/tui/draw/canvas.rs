//! The surface that every part draws on.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::area::{cells, padded, right_end, row_of};
use super::screen_map::ScreenMap;
use super::theme::Theme;
use crate::report::{Line, Tone};

/// Whether a border or a cursor belongs to the part that takes the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Focused,
    Unfocused,
}

impl Emphasis {
    fn tone(self) -> Tone {
        match self {
            Self::Focused => Tone::Accent,
            Self::Unfocused => Tone::Dim,
        }
    }
}

/// The places in a box that has been drawn.
pub struct BoxAreas {
    pub inside: Rect,
    /// The upper border, without its corners.
    pub title: Rect,
}

/// One frame's cells, and the record of what was put where.
pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    pub map: ScreenMap,
    /// Where the terminal's own cursor is shown, if anywhere.
    pub text_cursor: Option<Position>,
}

impl Canvas<'_> {
    /// Lets `draw` fill `frame`, and returns where it put things.
    pub fn fill(frame: &mut Frame, theme: Theme, draw: impl FnOnce(&mut Canvas)) -> ScreenMap {
        let mut canvas = Canvas {
            buffer: frame.buffer_mut(),
            theme,
            map: ScreenMap::default(),
            text_cursor: None,
        };
        draw(&mut canvas);
        let Canvas {
            map, text_cursor, ..
        } = canvas;
        if let Some(position) = text_cursor {
            frame.set_cursor_position(position);
        }
        map
    }

    /// Draws `line` on the first row of `area`.
    pub fn line(&mut self, area: Rect, line: &Line) {
        self.theme.styled(line).render(row_of(area, 0), self.buffer);
    }

    /// Draws `line` at the right end of the first row of `area`.
    pub fn line_right(&mut self, area: Rect, line: &Line) {
        self.line(right_end(area, line.width()), line);
    }

    /// Draws as many of `lines` as fit.
    pub fn lines(&mut self, area: Rect, lines: &[Line]) {
        for (index, line) in lines.iter().take(area.height.into()).enumerate() {
            self.line(row_of(area, index), line);
        }
    }

    /// Clears `area` and draws a border round it.
    pub fn bordered_box(&mut self, area: Rect, emphasis: Emphasis) -> BoxAreas {
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.style(emphasis.tone()));
        let inside = block.inner(area);
        Clear.render(area, self.buffer);
        block.render(area, self.buffer);
        BoxAreas {
            inside,
            title: padded(row_of(area, 0)),
        }
    }

    /// Draws `line` on a border. The cells are cleared first, so that it keeps its own style.
    pub fn title(&mut self, area: Rect, line: &Line) {
        let covered = Rect {
            width: cells(line.width()).min(area.width),
            ..row_of(area, 0)
        };
        Clear.render(covered, self.buffer);
        self.line(area, line);
    }

    /// Like [`Self::title`], at the right end of the border.
    pub fn title_right(&mut self, area: Rect, line: &Line) {
        self.title(right_end(area, line.width()), line);
    }

    /// Shows the terminal's cursor `column` cells into the first row of `area`, or at its end.
    pub fn place_text_cursor(&mut self, area: Rect, column: usize) {
        if !area.is_empty() {
            let x = area.x + cells(column).min(area.width);
            self.text_cursor = Some(Position::new(x, area.y));
        }
    }

    /// Draws a thumb on the border to the right of `inside`, if `length` lines do not fit there.
    pub fn scrollbar(&mut self, inside: Rect, scroll: usize, length: usize) {
        let height = usize::from(inside.height);
        if length <= height || height <= 1 {
            return;
        }
        let thumb = (height * height / length).max(1);
        let travel = height - thumb;
        let start = (scroll * travel).div_ceil(length - height).min(travel);
        let border = Rect {
            x: inside.right(),
            width: 1,
            ..inside
        };
        let border = border.intersection(self.buffer.area);
        for index in start..start + thumb {
            self.line(row_of(border, index), &Line::plain("┃"));
        }
    }

    /// Marks `row`, which has been drawn, as the one under the cursor.
    pub fn highlight_row(&mut self, row: Rect, emphasis: Emphasis) {
        self.buffer.set_style(row, self.theme.selected());
        self.cursor_bar(row, emphasis);
    }

    /// Draws the bar that stands to the left of what is selected.
    pub fn cursor_bar(&mut self, row: Rect, emphasis: Emphasis) {
        self.line(row, &Line::new("▌", emphasis.tone()));
    }
}
