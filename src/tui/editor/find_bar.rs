//! Searching the editor's text. The case of ASCII letters is ignored.

use std::ops::Range;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Position, Rect};
use ratatui_textarea::TextArea;

use crate::report::{Line, Tone};
use crate::text;
use crate::tui::draw::{Canvas, cells};
use crate::tui::keys::{EditorAction, KeyHint, move_in_line};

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
    input: TextArea<'static>,
    is_open: bool,
}

impl FindBar {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Opens the bar with no text in it.
    pub fn open(&mut self) {
        self.input = TextArea::default();
        self.is_open = true;
    }

    pub fn hints(&self) -> Vec<KeyHint> {
        vec![
            KeyHint::new("Enter", "next match"),
            KeyHint::new("Esc", "done"),
        ]
    }

    pub fn paste(&mut self, pasted: &str) {
        self.input
            .insert_str(text::visible(&text::one_line(pasted)));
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
            (_, None) if let Some(step) = move_in_line(key) => {
                self.input.move_cursor(step);
                None
            }
            _ => self.type_key(key),
        }
    }

    fn type_key(&mut self, key: KeyEvent) -> Option<FindFrom> {
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            return None;
        }
        let has_changed = self.input.input(key);
        has_changed.then_some(FindFrom::Cursor)
    }

    pub fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    /// The offset of the next match in `text`, going on from its start after its end.
    pub fn next_match(&self, text: &str, cursor: usize, from: FindFrom) -> Option<usize> {
        let wanted = self.text().to_ascii_lowercase();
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
        let wanted = self.text().to_ascii_lowercase();
        text.to_ascii_lowercase()
            .match_indices(&wanted)
            .map(|(start, found)| start..start + found.len())
            .collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let wanted = self.text();
        let line_with = |shown: &str| Line::new(" Find: ", Tone::Heading).then(shown, Tone::Strong);
        if !area.is_empty() {
            let before_cursor = line_with(text::first_chars(&wanted, self.input.cursor().1));
            let column = area.x + cells(before_cursor.width()).min(area.width);
            canvas.text_cursor = Some(Position::new(column, area.y));
        }
        canvas.title(area, &line_with(&wanted).then("  ", Tone::Plain));
    }

    fn text(&self) -> String {
        self.input.lines().concat()
    }
}
