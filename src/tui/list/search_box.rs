//! The search box on the list's upper border.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Position, Rect};
use ratatui_textarea::TextArea;

use crate::report::{Line, Tone};
use crate::search::Query;
use crate::text;
use crate::tui::draw::{Canvas, ClickTarget, cells};
use crate::tui::focus::Focus;
use crate::tui::keys::{BrowserAction, KeyHint, Keymap, move_in_line};

const MAX_PASTED_CHARS: usize = 200;
const PROMPT: &str = " / ";

/// What became of a key that was pressed in the search box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchResponse {
    QueryChanged,
    QueryUnchanged,
    /// The query stays, and another part takes the keys.
    MoveFocus(Focus),
    Perform(BrowserAction),
}

/// One line of text, and the query that it stands for.
#[derive(Default)]
pub struct SearchBox {
    input: TextArea<'static>,
    query: Query,
}

impl SearchBox {
    pub fn new(query: &str) -> Self {
        let mut search = Self::default();
        search.insert(&text::one_line(query));
        search
    }

    pub fn text(&self) -> &str {
        self.input.lines().first().map_or("", String::as_str)
    }

    pub fn query(&self) -> &Query {
        &self.query
    }

    pub fn hints(&self) -> Vec<KeyHint> {
        vec![
            KeyHint::new("↑↓", "move"),
            KeyHint::new("is:error in:codex from:plugin", "filter"),
            KeyHint::new("Enter", "keep"),
            KeyHint::new("Esc", "clear"),
        ]
    }

    pub fn paste(&mut self, pasted: &str) {
        let line = text::one_line(text::first_chars(pasted, MAX_PASTED_CHARS));
        self.insert(&text::visible(&line));
    }

    fn insert(&mut self, text: &str) {
        self.input.insert_str(text);
        self.query = Query::parse(self.text());
    }

    /// Reacts to a key. The keymap is not consulted, since most of its keys are text here.
    pub fn on_key(&mut self, key: KeyEvent) -> SearchResponse {
        use SearchResponse::{MoveFocus, Perform};

        if let Some(step) = move_in_line(key) {
            self.input.move_cursor(step);
            return SearchResponse::QueryUnchanged;
        }
        let with_control = key.modifiers.contains(KeyModifiers::CONTROL);
        match (key.code, with_control) {
            (KeyCode::Enter, _) | (KeyCode::Char('j' | 'm'), true) => MoveFocus(Focus::List),
            (KeyCode::Tab, _) => MoveFocus(Focus::Detail),
            (KeyCode::Esc, _) => Perform(BrowserAction::Back),
            (KeyCode::Down, _) | (KeyCode::Char('n'), true) => Perform(BrowserAction::Down),
            (KeyCode::Up, _) | (KeyCode::Char('p'), true) => Perform(BrowserAction::Up),
            (KeyCode::PageDown, _) => Perform(BrowserAction::PageDown),
            (KeyCode::PageUp, _) => Perform(BrowserAction::PageUp),
            (KeyCode::Char('c'), true) => Perform(BrowserAction::Quit),
            (KeyCode::Char('z'), true) => Perform(BrowserAction::Suspend),
            (KeyCode::Char('u'), true) => self.edit(TextArea::delete_line_by_head),
            _ => self.edit(|input| input.input(key)),
        }
    }

    /// `change` returns whether it changed the text.
    fn edit(&mut self, change: impl FnOnce(&mut TextArea<'static>) -> bool) -> SearchResponse {
        let has_changed = change(&mut self.input);
        if !has_changed {
            return SearchResponse::QueryUnchanged;
        }
        self.query = Query::parse(self.text());
        SearchResponse::QueryChanged
    }

    /// Draws the query at the left of `area`, and `count` at the right.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        count: &Line,
        focus: Focus,
        keymap: &Keymap,
    ) {
        canvas.title_right(area, count);
        canvas.map.add_target(area, ClickTarget::SearchBox);
        let query = self.text();
        if query.is_empty() && focus != Focus::Search {
            let key = format!(" {} ", keymap.browser.label(BrowserAction::Search));
            canvas.title(
                area,
                &Line::new(key, Tone::Heading).then("search ", Tone::Dim),
            );
            return;
        }

        // One cell is for the cursor, and one for the blank after the query.
        let room = usize::from(area.width).saturating_sub(count.width() + PROMPT.len() + 2);
        let before_cursor = text::first_chars(query, self.input.cursor().1);
        let start = start_of_tail(before_cursor, room);
        let shown = Line::new(&query[start..], Tone::Strong).fit(room + 1);
        let line = Line::new(PROMPT, Tone::Heading)
            .join(shown)
            .then(" ", Tone::Plain);
        canvas.title(area, &line);

        if focus == Focus::Search && !area.is_empty() {
            let column = area.x + cells(PROMPT.len() + text::width(&before_cursor[start..]));
            canvas.text_cursor = Some(Position::new(column.min(area.right()), area.y));
        }
    }
}

/// The offset of the longest end of `text` that fits into `room` cells.
fn start_of_tail(text: &str, room: usize) -> usize {
    text.char_indices()
        .map(|(offset, _)| offset)
        .find(|&offset| text::width(&text[offset..]) <= room)
        .unwrap_or(text.len())
}
