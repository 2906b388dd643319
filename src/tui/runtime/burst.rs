//! Tells a paste from typing, in a terminal that does not mark its pastes.
//!
//! Such a terminal sends the text as keys. Taken one by one they would be slow, a tab would become
//! spaces, and what follows a line break in the search box would run as commands.

use std::collections::BTreeSet;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::tui::keys::KeyTarget;

/// Nobody types this many characters ahead, so they are a paste wherever they go.
const LONG_RUN: usize = 100;

/// A query, Enter and a command or two can be typed ahead in fewer keys than this.
const LONG_RUN_IN_SEARCH: usize = 24;

/// A slow connection can deliver a long run of held keys at once, but of no more kinds than this.
const MAX_HELD_KEYS: usize = 4;

/// Events that arrived together, with each stretch of text gathered into one part.
#[derive(Default)]
pub struct Burst {
    parts: Vec<BurstPart>,
    /// Whether the last key was a carriage return, which a line feed would only complete.
    follows_return: bool,
}

/// A stretch of text, or one event that is not text.
pub enum BurstPart {
    Text(TextRun),
    Other(Event),
}

/// Keys that each stand for a character, with the text that they spell.
#[derive(Default)]
pub struct TextRun {
    keys: Vec<KeyEvent>,
    text: String,
}

impl Burst {
    pub fn push(&mut self, event: Event) {
        let Event::Key(key) = event else {
            self.parts.push(BurstPart::Other(event));
            return;
        };
        if key.kind == KeyEventKind::Release {
            return;
        }
        let completes_return = self.follows_return && is_line_feed(key);
        self.follows_return = key.code == KeyCode::Enter && !is_line_feed(key);
        if completes_return {
            return;
        }
        match character_of(key) {
            Some(character) => self.push_character(key, character),
            None => self.parts.push(BurstPart::Other(event)),
        }
        self.join_alt_arrow();
    }

    /// Whether the burst ends in what is surely a paste, of which more may be on its way.
    pub fn ends_in_paste(&self) -> bool {
        matches!(self.parts.last(), Some(BurstPart::Text(run)) if run.keys.len() >= LONG_RUN)
    }

    /// Takes what has been gathered, and begins the next burst.
    pub fn take(&mut self) -> Vec<BurstPart> {
        // A paste can be cut between CR and LF, but Ctrl-J after a typed Enter is a key of its own.
        self.follows_return &= self.ends_in_paste();
        std::mem::take(&mut self.parts)
    }

    fn push_character(&mut self, key: KeyEvent, character: char) {
        if !matches!(self.parts.last(), Some(BurstPart::Text(_))) {
            self.parts.push(BurstPart::Text(TextRun::default()));
        }
        if let Some(BurstPart::Text(run)) = self.parts.last_mut() {
            run.keys.push(key);
            run.text.push(character);
        }
    }

    /// Some terminals send Alt with an arrow as `ESC ESC [ D`, which crossterm reads as three keys.
    fn join_alt_arrow(&mut self) {
        let [
            ..,
            BurstPart::Other(Event::Key(first)),
            BurstPart::Text(run),
        ] = &self.parts[..]
        else {
            return;
        };
        let arrow = match (first.code, run.text.as_str()) {
            (KeyCode::Esc, "[A") => KeyCode::Up,
            (KeyCode::Esc, "[B") => KeyCode::Down,
            (KeyCode::Esc, "[C") => KeyCode::Right,
            (KeyCode::Esc, "[D") => KeyCode::Left,
            _ => return,
        };
        self.parts.truncate(self.parts.len() - 2);
        let key = KeyEvent::new(arrow, KeyModifiers::ALT);
        self.parts.push(BurstPart::Other(Event::Key(key)));
    }
}

impl BurstPart {
    /// The events that this part stands for when the keys go to `target`.
    pub fn into_events(self, target: KeyTarget) -> Vec<Event> {
        match self {
            Self::Text(run) if run.is_paste(target) => vec![Event::Paste(run.text)],
            Self::Text(run) => run.keys.into_iter().map(Event::Key).collect(),
            Self::Other(event) => vec![event],
        }
    }
}

impl TextRun {
    fn is_paste(&self, target: KeyTarget) -> bool {
        let is_long = self.keys.len() >= LONG_RUN;
        match target {
            KeyTarget::Commands => is_long && !self.is_held_keys(),
            KeyTarget::Dialog(discarding) => {
                self.is_paste(KeyTarget::Commands) || self.would_discard_by_accident(discarding)
            }
            KeyTarget::SearchBox => is_long || self.runs_past_search_box(),
            KeyTarget::Editor => is_long || self.has_tab_among_words(),
        }
    }

    /// Whether one of the `discarding` letters is part of some text, and not an answer typed ahead.
    fn would_discard_by_accident(&self, discarding: &[char]) -> bool {
        let is_typed_ahead = match self.keys.len() {
            // An answer with one key before or after it, as in `nD` and `dq`.
            ..=2 => true,
            3 => self.text.starts_with(discarding) && !self.text.contains(char::is_whitespace),
            _ => false,
        };
        self.text.contains(discarding) && !is_typed_ahead
    }

    fn is_held_keys(&self) -> bool {
        let different: BTreeSet<char> = self.text.chars().collect();
        different.len() <= MAX_HELD_KEYS
    }

    /// Enter and Tab leave the search box, so the keys after them would be commands.
    fn runs_past_search_box(&self) -> bool {
        self.keys.len() >= LONG_RUN_IN_SEARCH && self.text.trim_end().contains(['\n', '\t'])
    }

    fn has_tab_among_words(&self) -> bool {
        self.text.contains('\t') && !self.text.trim().is_empty()
    }
}

/// The character that a paste would hold where the terminal sends `key`.
fn character_of(key: KeyEvent) -> Option<char> {
    if is_line_feed(key) {
        return Some('\n');
    }
    let modifiers = key.modifiers - KeyModifiers::SHIFT;
    // Windows reports AltGr, which types characters, as Ctrl and Alt together.
    let is_alt_gr = cfg!(windows) && modifiers == KeyModifiers::CONTROL | KeyModifiers::ALT;
    if !modifiers.is_empty() && !is_alt_gr {
        return None;
    }
    match key.code {
        KeyCode::Char(character) => Some(character),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}

/// A line feed is reported as Ctrl-J, and on Windows as Ctrl-Enter.
fn is_line_feed(key: KeyEvent) -> bool {
    key.modifiers == KeyModifiers::CONTROL
        && matches!(key.code, KeyCode::Char('j') | KeyCode::Enter)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key_for(character: char) -> Event {
        Event::Key(match character {
            '\r' => KeyCode::Enter.into(),
            '\n' => KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL),
            '\t' => KeyCode::Tab.into(),
            _ => KeyCode::Char(character).into(),
        })
    }

    fn events_for(burst: &mut Burst, sent: &str, target: KeyTarget) -> Vec<Event> {
        for character in sent.chars() {
            burst.push(key_for(character));
        }
        let parts = burst.take().into_iter();
        parts.flat_map(|part| part.into_events(target)).collect()
    }

    #[test]
    fn what_can_be_typed_ahead_stays_keys() {
        let held = "j".repeat(300) + &"k".repeat(200);
        let cases = [
            ("/kettle\r2\t", KeyTarget::Commands),
            (&held, KeyTarget::Commands),
            ("dq", KeyTarget::Dialog(&['d'])),
            ("djq", KeyTarget::Dialog(&['d'])),
            ("nD", KeyTarget::Dialog(&['D'])),
            ("rmore words", KeyTarget::Dialog(&['D'])),
            ("kettle\re", KeyTarget::SearchBox),
            ("is:error in:codex from:plugin\r", KeyTarget::SearchBox),
            ("two words\r", KeyTarget::Editor),
            ("\r\t", KeyTarget::Editor),
        ];
        for (sent, target) in cases {
            let keys: Vec<Event> = sent.chars().map(key_for).collect();
            assert_eq!(events_for(&mut Burst::default(), sent, target), keys);
        }
    }

    #[test]
    fn a_line_feed_completes_a_pasted_return_but_not_a_typed_one() {
        let mut burst = Burst::default();
        let mut send = |sent: &str| events_for(&mut burst, sent, KeyTarget::Editor);
        let line = "x".repeat(LONG_RUN);
        let pasted = Event::Paste(format!("{line}\n"));
        assert_eq!(send(&format!("{line}\r")), [pasted]);
        assert_eq!(send("\n"), []);

        assert_eq!(send("\r"), [key_for('\r')]);
        assert_eq!(send("\n"), [key_for('\n')]);
    }
}
