//! One line of text that the user types.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::TextArea;

use super::text_key::move_in_line;
use crate::text;

const MAX_PASTED_CHARS: usize = 500;

/// The text and the cursor of a search box, a find bar or a prompt.
#[derive(Default)]
pub struct TextField(TextArea<'static>);

impl TextField {
    pub fn text(&self) -> &str {
        self.0.lines().first().map_or("", String::as_str)
    }

    pub fn before_cursor(&self) -> &str {
        text::first_chars(self.text(), self.0.cursor().1)
    }

    pub fn insert(&mut self, text: &str) {
        self.0.insert_str(text);
    }

    pub fn paste(&mut self, pasted: &str) {
        let line = text::one_line(text::first_chars(pasted, MAX_PASTED_CHARS));
        self.insert(&text::visible(&line));
    }

    /// Moves the cursor or edits. Returns whether the text has changed.
    pub fn on_key(&mut self, key: KeyEvent) -> bool {
        if let Some(step) = move_in_line(key) {
            self.0.move_cursor(step);
            return false;
        }
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Enter | KeyCode::Tab, _) | (KeyCode::Char('j' | 'm'), true) => false,
            (KeyCode::Char('u'), true) => self.0.delete_line_by_head(),
            _ => self.0.input(key),
        }
    }
}

/// Whether `key` is for a text field, in a dialog that also has a list to move in.
pub fn is_for_typing(key: KeyEvent) -> bool {
    match key.code {
        KeyCode::Char('c' | 'z') => !key.modifiers.contains(KeyModifiers::CONTROL),
        KeyCode::Char(_) | KeyCode::Backspace | KeyCode::Delete => true,
        _ => move_in_line(key).is_some(),
    }
}
