//! Draws the editor's text with its gutter.
//!
//! The widget has no colours and no marks, so its cells are styled after it has drawn them. A *row*
//! here is a row of the screen, and a *line* is a line of the file, which may wrap over several.

use std::ops::Range;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;
use ratatui_textarea::DataCursor;

use super::hidden_characters::mark_for;
use super::state::Editor;
use crate::finding::Finding;
use crate::report::Tone;
use crate::text::{self, Position};
use crate::tui::draw::{
    Canvas, ClickTarget, GUTTER_WITHOUT_DIGITS, Theme, cells, gutter_mark, row_of,
};

const MIN_DIGITS: usize = 2;

/// The widget needs room for one wide character.
const NARROWEST_TEXT: u16 = 2;
/// Combining characters take no cell, so a row can hold more characters than it has cells.
const MAX_CHARS_PER_CELL: usize = 4;

pub fn draw_text(canvas: &mut Canvas, area: Rect, editor: &Editor) {
    let widget = editor.text.widget();
    let digits = widget.lines().len().to_string().len().max(MIN_DIGITS);
    let gutter_width = Constraint::Length(cells(digits + GUTTER_WITHOUT_DIGITS));
    let [gutter, mut text_area] =
        Layout::horizontal([gutter_width, Constraint::Fill(1)]).areas(area);
    // One cell is kept free for the cursor at the end of a full row.
    text_area.width = text_area.width.saturating_sub(1);
    if text_area.width < NARROWEST_TEXT || text_area.height == 0 {
        return;
    }
    canvas.map.page_rows = text_area.height.into();
    canvas.map.add_target(text_area, ClickTarget::EditorText);
    widget.render(text_area, canvas.buffer);

    let findings: Vec<_> = editor.own_findings().map(|(_, finding)| finding).collect();
    let top = usize::from(widget.scroll_offset().0);
    for index in 0..usize::from(text_area.height) {
        // For a row past the end of the text, the widget gives the last row again.
        let row = top + index;
        if index > 0 && widget.screen_to_data(row, 0) == widget.screen_to_data(row - 1, 0) {
            break;
        }
        let row = TextRow::new(editor, row, text_area.width, &findings);
        row.draw_gutter(canvas, row_of(gutter, index), digits);
        row.style_cells(canvas, row_of(text_area, index));
        if editor.text.starts_with_wrapped_blank(top + index) {
            hang_leading_blank(canvas, text_area, text_area.y + cells(index));
        }
    }
}

/// Moves the row at `y` one cell to the left. Its blank, which may have the cursor on it, goes into
/// the free cell at the end of the row above.
fn hang_leading_blank(canvas: &mut Canvas, area: Rect, y: u16) {
    let first = canvas.buffer.index_of(area.x, y);
    canvas.buffer.content[first..=first + usize::from(area.width)].rotate_left(1);
    if y > area.y {
        let above = canvas.buffer.index_of(area.right(), y - 1);
        canvas
            .buffer
            .content
            .swap(above, first + usize::from(area.width));
    }
}

/// One row of the screen, and what is known about the text on it.
struct TextRow<'a> {
    editor: &'a Editor,
    /// Counted from the top of the text, not from that of the view.
    row: usize,
    /// The position of its first character.
    start: Position,
    /// The offset in the file of each of its characters.
    offsets: Vec<usize>,
    /// The matches of the find bar, as offsets in the file.
    matches: Vec<Range<usize>>,
    /// The findings that begin on its line, worst first.
    findings: Vec<&'a Finding>,
}

impl<'a> TextRow<'a> {
    fn new(editor: &'a Editor, row: usize, width: u16, findings: &[&'a Finding]) -> Self {
        let source = &editor.parsed.document.source;
        let DataCursor(line_index, column_index) = editor.text.widget().screen_to_data(row, 0);
        let start = Position {
            line: line_index + 1,
            column: column_index + 1,
        };
        let first = source.offset(start);
        let rest_of_line = &source.text[first..source.line_range(line_index).end];
        let shown = text::first_chars(rest_of_line, usize::from(width) * MAX_CHARS_PER_CELL);
        let matches = editor.find_bar.highlights(shown).into_iter();
        let on_line = findings
            .iter()
            .filter(|finding| finding.line() == Some(start.line));
        Self {
            editor,
            row,
            start,
            offsets: shown
                .char_indices()
                .map(|(offset, _)| first + offset)
                .collect(),
            matches: matches
                .map(|found| first + found.start..first + found.end)
                .collect(),
            findings: on_line.copied().collect(),
        }
    }

    /// Only the first row of a line has a number.
    fn draw_gutter(&self, canvas: &mut Canvas, area: Rect, digits: usize) {
        if self.start.column > 1 {
            return;
        }
        let has_cursor = self.start.line == self.editor.text.position().line;
        let tone = if has_cursor { Tone::Strong } else { Tone::Dim };
        let mark = gutter_mark(self.findings.first().copied());
        canvas.line(
            area,
            &mark.then(format!(" {:>digits$}", self.start.line), tone),
        );
    }

    fn style_cells(&self, canvas: &mut Canvas, area: Rect) {
        for x in 0..area.width {
            let DataCursor(_, column_index) =
                self.editor.text.widget().screen_to_data(self.row, x.into());
            let column = column_index + 1;
            let Some(offset) = self.offset_of(column) else {
                continue;
            };
            let Some(cell) = canvas.buffer.cell_mut((area.x + x, area.y)) else {
                continue;
            };
            if let Some(mark) = mark_for(cell.symbol()) {
                cell.set_char(mark);
                cell.set_style(canvas.theme.style(Tone::Error).reversed());
            } else if cell.symbol() != " " {
                cell.set_style(self.style_at(column, offset, canvas.theme));
            }
        }
    }

    fn offset_of(&self, column: usize) -> Option<usize> {
        self.offsets
            .get(column.checked_sub(self.start.column)?)
            .copied()
    }

    /// A match shows over a finding, and a finding over the syntax colours.
    fn style_at(&self, column: usize, offset: usize, theme: Theme) -> Style {
        if self.matches.iter().any(|found| found.contains(&offset)) {
            return theme.style(Tone::Match);
        }
        let position = Position {
            column,
            ..self.start
        };
        if let Some(finding) = self
            .findings
            .iter()
            .find(|finding| underlines(finding, position))
        {
            return theme.style(finding.severity.into()).underlined();
        }
        let tone = self.editor.parsed.tones.get(offset);
        theme.style(tone.copied().unwrap_or_default())
    }
}

fn underlines(finding: &Finding, position: Position) -> bool {
    let Some(span) = finding.span else {
        return false;
    };
    finding.needs_attention() && (span.start..span.end).contains(&position)
}
