//! The search box on the list's upper border.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;

use crate::catalog::Catalog;
use crate::report::{Line, Tone};
use crate::search::{self, Query};
use crate::text;
use crate::tui::draw::{Canvas, ClickTarget};
use crate::tui::focus::Focus;
use crate::tui::keys::{BrowserAction, KeyHint, Keymap, TextField};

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
    input: TextField,
    query: Query,
    /// What the filter at the end of the text may still lack.
    completions: Vec<String>,
}

impl SearchBox {
    pub fn new(query: &str) -> Self {
        let mut search = Self::default();
        search.input.insert(&text::one_line(query));
        search.query = Query::parse(search.text());
        search
    }

    pub fn text(&self) -> &str {
        self.input.text()
    }

    pub fn query(&self) -> &Query {
        &self.query
    }

    pub fn hints(&self) -> Vec<KeyHint> {
        if !self.completions.is_empty() {
            return vec![
                KeyHint::new("Tab", "complete"),
                KeyHint::new("Esc", "clear"),
            ];
        }
        vec![
            KeyHint::new("↑↓", "move"),
            KeyHint::new("is: in: from: rule:", "filter"),
            KeyHint::new("Enter", "keep"),
            KeyHint::new("Esc", "clear"),
        ]
    }

    /// The values that the last filter may become, or else what is wrong with a filter.
    pub fn advice(&self) -> Option<Line> {
        if self.completions.is_empty() {
            let error = self.query.error.as_ref()?;
            return Some(Line::new(format!("{error} "), Tone::Warning));
        }
        let (_, begun) = self.last_word().split_once(':')?;
        let values = self
            .completions
            .iter()
            .map(|ending| format!("{begun}{ending} "));
        Some(Line::new(values.collect::<String>(), Tone::Accent))
    }

    fn last_word(&self) -> &str {
        self.text().rsplit(' ').next().unwrap_or_default()
    }

    pub fn paste(&mut self, pasted: &str, catalog: &Catalog) {
        self.input.paste(pasted);
        self.read_text(catalog);
    }

    fn read_text(&mut self, catalog: &Catalog) {
        self.query = Query::parse(self.text());
        self.completions = search::completions(self.last_word(), catalog);
    }

    /// Reacts to a key. The keymap is not consulted, since most of its keys are text here.
    pub fn on_key(&mut self, key: KeyEvent, catalog: &Catalog) -> SearchResponse {
        use SearchResponse::{MoveFocus, Perform};

        let with_control = key.modifiers.contains(KeyModifiers::CONTROL);
        let is_at_end = self.input.before_cursor() == self.text();
        let has_changed = match (key.code, with_control) {
            (KeyCode::Tab | KeyCode::Right, false) if is_at_end && !self.completions.is_empty() => {
                self.input.insert(&format!("{} ", self.completions[0]));
                true
            }
            (KeyCode::Enter, _) | (KeyCode::Char('j' | 'm'), true) => {
                return MoveFocus(Focus::List);
            }
            (KeyCode::Tab, _) => return MoveFocus(Focus::Detail),
            (KeyCode::Esc, _) => return Perform(BrowserAction::Back),
            (KeyCode::Down, _) | (KeyCode::Char('n'), true) => return Perform(BrowserAction::Down),
            (KeyCode::Up, _) | (KeyCode::Char('p'), true) => return Perform(BrowserAction::Up),
            (KeyCode::PageDown, _) => return Perform(BrowserAction::PageDown),
            (KeyCode::PageUp, _) => return Perform(BrowserAction::PageUp),
            (KeyCode::Char('c'), true) => return Perform(BrowserAction::Quit),
            (KeyCode::Char('z'), true) => return Perform(BrowserAction::Suspend),
            _ => self.input.on_key(key),
        };
        if !has_changed {
            return SearchResponse::QueryUnchanged;
        }
        self.read_text(catalog);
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
        let before_cursor = self.input.before_cursor();
        let start = start_of_tail(before_cursor, room);
        let ending = match self.completions.first() {
            Some(ending) if focus == Focus::Search => ending.as_str(),
            _ => "",
        };
        let shown = Line::new(&query[start..], Tone::Strong)
            .then(ending, Tone::Dim)
            .fit(room + 1);
        let line = Line::new(PROMPT, Tone::Heading)
            .join(shown)
            .then(" ", Tone::Plain);
        canvas.title(area, &line);

        if focus == Focus::Search {
            canvas.place_text_cursor(area, PROMPT.len() + text::width(&before_cursor[start..]));
        }
    }
}

/// The offset of the longest end of `text` that fits into `room` cells.
fn start_of_tail(text: &str, room: usize) -> usize {
    let mut start = text.len();
    for (offset, _) in text.char_indices().rev() {
        if text::width(&text[offset..]) > room {
            break;
        }
        start = offset;
    }
    start
}
