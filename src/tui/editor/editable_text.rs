//! The text widget, kept in step with the buffer and the undo history.

use ratatui::style::Style;
use ratatui_textarea::{CursorMove, DataCursor, TextArea, WrapMode};

use super::hidden_characters::{with_placeholders, without_placeholders};
use crate::edit::{CursorPosition, EditBuffer, EditKind, SaveEncoding, UndoHistory, UndoStep};
use crate::markdown;
use crate::text::Position;
use crate::tui::draw::cells;

/// The widget counts rows and columns in 16 bits.
const WIDGET_LIMIT: usize = 65_000;
const TAB_WIDTH: u8 = 4;

/// How many rows stay in view above the place that the cursor jumps to.
const ROWS_ABOVE_JUMP: usize = 4;

/// A change was taken back, because the editor could not have shown or reopened the result.
#[derive(Debug, thiserror::Error)]
#[error(
    "Not changed: this editor takes {WIDGET_LIMIT} lines, of {WIDGET_LIMIT} bytes each; use $EDITOR"
)]
pub struct OverLimit;

/// The text being edited, with its cursor and selection.
pub struct EditableText {
    widget: TextArea<'static>,
    buffer: EditBuffer,
    history: UndoHistory,
    /// Counts the changes, so that an audit of older text can be told from a current one.
    revision: u64,
}

impl EditableText {
    pub fn new(buffer: EditBuffer, file_name: &str) -> Self {
        let lines = with_placeholders(&buffer.text)
            .split('\n')
            .map(str::to_owned)
            .collect();
        let mut widget = TextArea::new(lines);
        widget.set_wrap_mode(WrapMode::WordOrGlyph);
        // The widget's own undo goes letter by letter, and knows nothing of the encoding.
        widget.set_max_histories(0);
        widget.set_cursor_line_style(Style::new());
        widget.set_selection_style(Style::new().reversed());
        widget.set_tab_length(TAB_WIDTH);
        widget
            .set_hard_tab_indent(buffer.text.contains("\n\t") && !markdown::is_markdown(file_name));
        Self {
            widget,
            buffer,
            history: UndoHistory::default(),
            revision: 0,
        }
    }

    pub fn widget(&self) -> &TextArea<'static> {
        &self.widget
    }

    /// Whether the widget has wrapped the blank after a full row onto this row of the screen.
    pub fn starts_with_wrapped_blank(&self, row: usize) -> bool {
        let DataCursor(line, column) = self.widget.screen_to_data(row, 0);
        let text = self.widget.lines().get(line);
        column > 0 && text.is_some_and(|text| text.chars().nth(column) == Some(' '))
    }

    pub fn buffer(&self) -> &EditBuffer {
        &self.buffer
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_too_large(&self) -> bool {
        let lines = self.widget.lines();
        lines.len() > WIDGET_LIMIT || lines.iter().any(|line| line.len() > WIDGET_LIMIT)
    }

    /// Whether the file itself holds characters that would be taken for placeholders.
    pub fn clashes_with_placeholders(&self) -> bool {
        self.widget_text() != self.buffer.text
    }

    pub fn cursor(&self) -> CursorPosition {
        let DataCursor(row, column) = self.widget.cursor();
        CursorPosition { row, column }
    }

    /// The cursor as findings count, from 1.
    pub fn position(&self) -> Position {
        let CursorPosition { row, column } = self.cursor();
        Position {
            line: row + 1,
            column: column + 1,
        }
    }

    /// Lets `movement` move the cursor, the selection or the view. It must not change the text.
    pub fn navigate(&mut self, movement: impl FnOnce(&mut TextArea<'static>)) {
        movement(&mut self.widget);
        self.history.end_step();
    }

    pub fn set_cursor(&mut self, cursor: CursorPosition) {
        let jump = CursorMove::Jump(cells(cursor.row), cells(cursor.column));
        self.navigate(|widget| widget.move_cursor(jump));
    }

    /// Puts the cursor at `position`, and scrolls so that the text after it is in view too.
    pub fn jump_to(&mut self, position: Position) {
        let cursor = CursorPosition {
            row: position.line.saturating_sub(1),
            column: position.column.saturating_sub(1),
        };
        self.widget.cancel_selection();
        self.set_cursor(cursor);
        let row = self.widget.screen_cursor().row;
        let top = usize::from(self.widget.scroll_offset().0);
        let is_near_top = (top..=top + 2 * ROWS_ABOVE_JUMP).contains(&row);
        if !is_near_top {
            let rows = row.saturating_sub(ROWS_ABOVE_JUMP).cast_signed() - top.cast_signed();
            self.widget.scroll((i16::try_from(rows).unwrap_or(0), 0));
            // Scrolling may have dragged the cursor along.
            self.set_cursor(cursor);
        }
    }

    pub fn is_selecting(&self) -> bool {
        self.widget.is_selecting()
    }

    pub fn cancel_selection(&mut self) {
        self.widget.cancel_selection();
    }

    pub fn copy_selection(&mut self) {
        self.widget.copy();
    }

    /// What was last copied or cut.
    pub fn copied(&self) -> String {
        without_placeholders(&self.widget.yank_text())
    }

    /// Lets `change` edit the widget's text, and records that for undo.
    pub fn change<T>(
        &mut self,
        kind: EditKind,
        change: impl FnOnce(&mut TextArea<'static>) -> T,
    ) -> Result<(), OverLimit> {
        let cursor = self.cursor();
        // A restored draft can be too large already, and must then be open to shortening.
        let was_too_large = self.is_too_large();
        if self.widget.is_selecting() {
            self.history.end_step();
        }
        change(&mut self.widget);
        if self.is_too_large() && !was_too_large {
            self.show(&self.buffer.text.clone());
            self.set_cursor(cursor);
            return Err(OverLimit);
        }
        let changed = EditBuffer {
            text: self.widget_text(),
            encoding: self.buffer.encoding,
        };
        self.commit(changed, cursor, kind);
        Ok(())
    }

    /// Inserts text from outside, which may hold hidden characters and any line endings.
    pub fn insert(&mut self, text: &str) -> Result<(), OverLimit> {
        let text = with_placeholders(&text.replace("\r\n", "\n").replace('\r', "\n"));
        self.change(EditKind::Standalone, |widget| widget.insert_str(text))
    }

    /// Puts another buffer in place, as one step of undo.
    pub fn replace(&mut self, buffer: EditBuffer) {
        let cursor = self.cursor();
        self.show(&buffer.text);
        self.commit(buffer, cursor, EditKind::Standalone);
    }

    /// Notes that the buffer has been saved, so that its encoding is now the file's own.
    pub fn mark_saved(&mut self) {
        self.buffer.encoding = SaveEncoding::Original;
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let Some(step) = self.history.undo(self.present()) else {
            return false;
        };
        self.restore(step);
        true
    }

    /// Returns whether there was anything to redo.
    pub fn redo(&mut self) -> bool {
        let Some(step) = self.history.redo(self.present()) else {
            return false;
        };
        self.restore(step);
        true
    }

    fn widget_text(&self) -> String {
        without_placeholders(&self.widget.lines().join("\n"))
    }

    fn present(&self) -> UndoStep {
        UndoStep {
            buffer: self.buffer.clone(),
            cursor: self.cursor(),
        }
    }

    fn restore(&mut self, step: UndoStep) {
        self.show(&step.buffer.text);
        self.set_cursor(step.cursor);
        self.buffer = step.buffer;
        self.revision += 1;
    }

    /// Makes `changed` the buffer. `cursor` is where the cursor was before the change.
    fn commit(&mut self, changed: EditBuffer, cursor: CursorPosition, kind: EditKind) {
        if changed == self.buffer {
            return;
        }
        let buffer = std::mem::replace(&mut self.buffer, changed);
        self.history.record(UndoStep { buffer, cursor }, kind);
        self.revision += 1;
    }

    /// Puts `text` into the widget. Only the part that differs is replaced, so the view stays put.
    fn show(&mut self, text: &str) {
        let text = with_placeholders(text);
        let difference = TextDifference::between(&self.widget.lines().join("\n"), &text);
        // The widget takes whatever is deleted for a cut, which must not replace the user's own.
        let copied = self.widget.yank_text();
        self.widget.cancel_selection();
        if difference.start.row < WIDGET_LIMIT && difference.start.column < WIDGET_LIMIT {
            self.set_cursor(difference.start);
            self.widget.delete_str(difference.deleted_chars);
            self.widget.insert_str(difference.inserted);
        } else {
            self.widget.select_all();
            self.widget.insert_str(text);
        }
        self.widget.set_yank_text(copied);
    }
}

/// The one replacement that turns a text into another, leaving their common start and end alone.
struct TextDifference {
    start: CursorPosition,
    deleted_chars: usize,
    inserted: String,
}

impl TextDifference {
    fn between(old: &str, new: &str) -> Self {
        let old: Vec<char> = old.chars().collect();
        let new: Vec<char> = new.chars().collect();
        let prefix = common_length(old.iter(), new.iter());
        let suffix = common_length(old[prefix..].iter().rev(), new[prefix..].iter().rev());
        let before = &old[..prefix];
        Self {
            start: CursorPosition {
                row: before
                    .iter()
                    .filter(|&&character| character == '\n')
                    .count(),
                column: before
                    .iter()
                    .rev()
                    .take_while(|&&character| character != '\n')
                    .count(),
            },
            deleted_chars: old.len() - prefix - suffix,
            inserted: new[prefix..new.len() - suffix].iter().collect(),
        }
    }
}

/// How many items two sequences share before their first difference.
fn common_length<T: Eq>(left: impl Iterator<Item = T>, right: impl Iterator<Item = T>) -> usize {
    left.zip(right)
        .take_while(|(left, right)| left == right)
        .count()
}
