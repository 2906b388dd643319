//! What every dialog must provide.

use std::any::Any;

use crossterm::event::KeyEvent;

use super::answer::{DialogAnswer, DialogResponse};
use super::choice::Choice;
use crate::report::{Line, Page, Tone};
use crate::text;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::jobs::BackgroundJob;
use crate::tui::keys::{BrowserAction, KeyHint, Keymap, TextField};

/// How many unchanged lines a diff in a dialog shows on each side of a change.
pub const DIFF_CONTEXT_LINES: usize = 2;

/// The content and the keys of one dialog.
///
/// [`super::OpenDialog`] adds what they all share: the box, scrolling, and the keys that close it.
/// A method has a default only if few dialogs need it, so the compiler lists what a new one lacks.
pub trait Dialog: Any {
    fn title(&self) -> &'static str;

    fn width(&self) -> DialogWidth;

    /// Writes everything below the title.
    fn write(&self, content: &mut ItemPage, context: &AppContext);

    /// How many items [`Self::write`] adds. With none, the arrow keys only scroll.
    fn item_count(&self) -> usize;

    /// The keys to tell the user about.
    fn keys(&self, keymap: &Keymap) -> DialogKeys;

    /// The letters of the answers that give up text, which a paste must never pick.
    fn discarding_letters(&self) -> &'static [char] {
        &[]
    }

    /// The line in which the user types, which gets letters and pastes before anything else does.
    fn text_field(&mut self) -> Option<&mut TextField> {
        None
    }

    /// Work that it needs done since it was last asked. This is called before each frame.
    fn wanted_job(&mut self, _context: &AppContext) -> Option<BackgroundJob> {
        None
    }

    /// Reacts to a key before the shared keys are tried.
    fn on_key(&mut self, input: DialogInput, context: &AppContext) -> DialogResponse;

    /// What follows when it is closed without an answer.
    fn on_dismiss(&self) -> Option<DialogAnswer> {
        None
    }
}

/// How wide a dialog is on a screen that has the room.
#[derive(Clone, Copy)]
pub enum DialogWidth {
    /// For a question of a few sentences.
    Narrow,
    /// For a page of prose.
    Medium,
    /// For diffs and tables.
    Wide,
}

impl DialogWidth {
    pub fn columns(self) -> u16 {
        match self {
            Self::Narrow => 68,
            Self::Medium => 90,
            Self::Wide => 116,
        }
    }
}

/// The keys that a dialog offers.
pub enum DialogKeys {
    /// It is only there to be read.
    ScrollOnly,
    /// It asks a question. The answers are shown below its text as well as in the hint bar.
    Choices(&'static [Choice]),
    /// It has keys of its own, with these hints.
    Custom(Vec<KeyHint>),
}

/// A key that was pressed in a dialog.
#[derive(Clone, Copy)]
pub struct DialogInput {
    pub key: KeyEvent,
    /// What the key is bound to in the browser.
    pub action: Option<BrowserAction>,
    /// The index of the selected item.
    pub cursor: usize,
}

/// Writes as much of a unified diff as anyone would read, since it is wrapped for every frame.
pub fn write_diff(page: &mut Page, diff: &str) {
    const MAX_CHARS: usize = 200_000;

    page.gap();
    page.diff(text::first_chars(diff, MAX_CHARS));
}

/// Writes a text field with a bar for its cursor, or the `placeholder` while it is empty.
pub fn write_prompt(page: &mut Page, field: &TextField, placeholder: &str) {
    let (before, after) = field.text().split_at(field.before_cursor().len());
    let mut line = Line::new(before, Tone::Strong)
        .then("▏", Tone::Accent)
        .then(after, Tone::Strong);
    if field.text().is_empty() {
        line = line.then(placeholder, Tone::Dim);
    }
    page.hang(Line::new("> ", Tone::Heading), line);
}
