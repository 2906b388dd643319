//! The keys that move the cursor and change the text. An action that is bound to one of them
//! comes first.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::{CursorMove, TextArea};

use super::editable_text::{EditableText, OverLimit};
use crate::edit::EditKind;
use crate::text;
use crate::tui::keys::move_in_line;

/// A key that moves the cursor.
pub struct CursorKey {
    step: CursorMove,
    repeats: usize,
    extends_selection: bool,
}

impl CursorKey {
    /// The move that `key` makes when `page_rows` are in view, if it makes one.
    pub fn of(key: KeyEvent, page_rows: usize) -> Option<Self> {
        let is_modified = key
            .modifiers
            .intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
        let step = match key.code {
            KeyCode::Home if is_modified => CursorMove::Jump(0, 0),
            KeyCode::End if is_modified => CursorMove::Jump(u16::MAX, u16::MAX),
            KeyCode::Up | KeyCode::PageUp => CursorMove::Up,
            KeyCode::Down | KeyCode::PageDown => CursorMove::Down,
            _ => move_in_line(key)?,
        };
        let is_page = matches!(key.code, KeyCode::PageUp | KeyCode::PageDown);
        Some(Self {
            step,
            repeats: if is_page { page_rows.max(1) } else { 1 },
            extends_selection: key.modifiers.contains(KeyModifiers::SHIFT),
        })
    }

    pub fn apply(&self, widget: &mut TextArea<'static>) {
        if !self.extends_selection {
            widget.cancel_selection();
        } else if !widget.is_selecting() {
            widget.start_selection();
        }
        for _ in 0..self.repeats {
            widget.move_cursor(self.step);
        }
    }
}

/// Makes the change that `key` stands for, if it stands for one.
pub fn type_key(text: &mut EditableText, key: KeyEvent) -> Result<(), OverLimit> {
    // Windows reports AltGr, which types characters, as Ctrl and Alt together.
    let is_command =
        key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT);
    match (key.code, is_command) {
        (KeyCode::Char(character), false) => type_character(text, character),
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => {
            text.change(EditKind::TypeWhitespace, TextArea::insert_newline)
        }
        (KeyCode::Tab, _) => text.change(EditKind::TypeWhitespace, TextArea::insert_tab),
        (KeyCode::Backspace, false) | (KeyCode::Char('h'), true) => {
            text.change(EditKind::DeleteCharacter, TextArea::delete_char)
        }
        (KeyCode::Delete, false) | (KeyCode::Char('d'), true) => {
            text.change(EditKind::DeleteCharacter, TextArea::delete_next_char)
        }
        (KeyCode::Backspace | KeyCode::Char('w'), true) => {
            text.change(EditKind::Standalone, TextArea::delete_word)
        }
        (KeyCode::Delete, true) => text.change(EditKind::Standalone, TextArea::delete_next_word),
        (KeyCode::Char('k'), true) => {
            text.change(EditKind::Standalone, TextArea::delete_line_by_end)
        }
        (KeyCode::Char('u'), true) => {
            text.change(EditKind::Standalone, TextArea::delete_line_by_head)
        }
        _ => Ok(()),
    }
}

fn type_character(editable: &mut EditableText, character: char) -> Result<(), OverLimit> {
    if text::is_hidden(character) {
        return editable.insert(&character.to_string());
    }
    let kind = if character == ' ' {
        EditKind::TypeWhitespace
    } else {
        EditKind::TypeCharacter
    };
    editable.change(kind, |widget| widget.insert_char(character))
}
