//! The answers to a question, each of which has a letter.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::answer::{DialogAnswer, DialogResponse};

/// One answer to a question.
///
/// Where a question can appear in the middle of typing, an answer that would lose text has a
/// capital letter. Enter never picks one of two answers, since that would be a guess.
pub struct Choice {
    pub letter: char,
    pub meaning: &'static str,
}

impl Choice {
    pub const fn new(letter: char, meaning: &'static str) -> Self {
        Self { letter, meaning }
    }

    pub fn is_picked_by(&self, key: KeyEvent) -> bool {
        let is_command = key
            .modifiers
            .intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
        key.code == KeyCode::Char(self.letter) && !is_command
    }

    /// Reacts to `key` in a question that has no other answer. Enter picks it too, and `n` cancels.
    pub fn confirm(&self, key: KeyEvent, answer: DialogAnswer) -> DialogResponse {
        if self.is_picked_by(key) || key.code == KeyCode::Enter {
            DialogResponse::close_with(answer)
        } else if key.code == KeyCode::Char('n') {
            DialogResponse::Close(None)
        } else {
            DialogResponse::Ignored
        }
    }
}
