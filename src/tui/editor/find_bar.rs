//! Searching the editor's text. The case of ASCII letters is ignored.

use std::ops::Range;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;

use crate::report::{Line, Tone};
use crate::tui::draw::Canvas;
use crate::tui::keys::{EditorAction, KeyHint, TextField, move_in_line};

/// Where a search begins.
#[derive(Clone, Copy)]
pub enum FindFrom {
    /// A match at the cursor counts, so the cursor stays on it while more letters are typed.
    Cursor,
    AfterCursor,
}

/// The input on the editor's lower border. It keeps its text when closed, to find the next match.
#[derive(Default)]
pub struct FindBar {
    input: TextField,
    is_open: bool,
}

impl FindBar {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Opens the bar with no text in it.
    pub fn open(&mut self) {
        self.input = TextField::default();
        self.is_open = true;
    }

    pub fn hints(&self) -> Vec<KeyHint> {
        vec![
            KeyHint::new("Enter", "next match"),
            KeyHint::new("Esc", "done"),
        ]
    }

    pub fn paste(&mut self, pasted: &str) {
        self.input.paste(pasted);
    }

    /// Reacts to a key, and returns the search that it calls for.
    pub fn on_key(&mut self, key: KeyEvent, action: Option<EditorAction>) -> Option<FindFrom> {
        match (key.code, action) {
            (KeyCode::Up | KeyCode::Tab, _)
            | (_, Some(EditorAction::Leave | EditorAction::Copy)) => {
                self.is_open = false;
                None
            }
            (KeyCode::Enter | KeyCode::Down, _)
            | (_, Some(EditorAction::Find | EditorAction::FindNext)) => Some(FindFrom::AfterCursor),
            _ => {
                // Keys with Ctrl are the editor's commands, unless they only move along the line.
                let is_move = action.is_none() && move_in_line(key).is_some();
                if key.modifiers.contains(KeyModifiers::CONTROL) && !is_move {
                    return None;
                }
                let has_changed = self.input.on_key(key);
                has_changed.then_some(FindFrom::Cursor)
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.input.text().is_empty()
    }

    /// The offset of the next match in `text`, going on from its start after its end.
    pub fn next_match(&self, text: &str, cursor: usize, from: FindFrom) -> Option<usize> {
        let wanted = self.input.text().to_ascii_lowercase();
        let text = text.to_ascii_lowercase();
        let start = match from {
            FindFrom::Cursor => text.ceil_char_boundary(cursor),
            FindFrom::AfterCursor => text.ceil_char_boundary(cursor + 1),
        };
        match text[start..].find(&wanted) {
            Some(offset) => Some(start + offset),
            None => text.find(&wanted),
        }
    }

    /// The matches to highlight in `text`. There are none while the bar is closed.
    pub fn highlights(&self, text: &str) -> Vec<Range<usize>> {
        if !self.is_open || self.is_empty() {
            return Vec::new();
        }
        let wanted = self.input.text().to_ascii_lowercase();
        text.to_ascii_lowercase()
            .match_indices(&wanted)
            .map(|(start, found)| start..start + found.len())
            .collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let line_with = |shown: &str| Line::new(" Find: ", Tone::Heading).then(shown, Tone::Strong);
        canvas.title(area, &line_with(self.input.text()).then("  ", Tone::Plain));
        canvas.place_text_cursor(area, line_with(self.input.before_cursor()).width());
    }
}
