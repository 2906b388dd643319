//! Undo and redo. Typing is undone a word at a time, and a paste or a fix all at once.

use super::buffer::EditBuffer;

/// The oldest steps are dropped once the steps hold about this many bytes.
const MEMORY_LIMIT: usize = 64 * 1024 * 1024;
/// Roughly what a step takes besides its text.
const STEP_OVERHEAD: usize = 64;

/// The kind of a change, which decides whether it is undone together with the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    /// Typing a character of a word.
    TypeCharacter,
    /// Typing a space, a tab or a line break, which is undone with the word before it.
    TypeWhitespace,
    /// Deleting one character.
    DeleteCharacter,
    /// A change that is a step of its own, such as a paste, a cut or a fix.
    Standalone,
}

impl EditKind {
    fn continues(self, previous: Self) -> bool {
        match self {
            Self::TypeCharacter | Self::DeleteCharacter => previous == self,
            Self::TypeWhitespace => matches!(previous, Self::TypeCharacter | Self::TypeWhitespace),
            Self::Standalone => false,
        }
    }
}

/// Where the cursor is. Both numbers count from 0, and the column counts characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CursorPosition {
    pub row: usize,
    pub column: usize,
}

/// A state of the editor that undo or redo can return to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UndoStep {
    pub buffer: EditBuffer,
    pub cursor: CursorPosition,
}

/// The states before and after the editor's present one.
#[derive(Debug, Default)]
pub struct UndoHistory {
    past: Vec<UndoStep>,
    future: Vec<UndoStep>,
    /// The last change, for as long as the next one may join it.
    last_edit: Option<EditKind>,
}

impl UndoHistory {
    /// Notes a change. `before` is the state that it started from.
    pub fn record(&mut self, before: UndoStep, kind: EditKind) {
        let joins_last = self.last_edit.is_some_and(|last| kind.continues(last));
        self.last_edit = Some(kind);
        self.future.clear();
        if !joins_last {
            self.make_room_for(&before);
            self.past.push(before);
        }
    }

    /// Makes the next change a step of its own, as after the cursor has moved.
    pub fn end_step(&mut self) {
        self.last_edit = None;
    }

    /// Returns the state before `present`, if there is one.
    pub fn undo(&mut self, present: UndoStep) -> Option<UndoStep> {
        self.end_step();
        let earlier = self.past.pop()?;
        self.future.push(present);
        Some(earlier)
    }

    /// Returns the state that was last undone, if nothing has been changed since.
    pub fn redo(&mut self, present: UndoStep) -> Option<UndoStep> {
        self.end_step();
        let later = self.future.pop()?;
        self.past.push(present);
        Some(later)
    }

    /// Drops the oldest steps, taking each to be about as large as `step`.
    fn make_room_for(&mut self, step: &UndoStep) {
        let most_steps = (MEMORY_LIMIT / (step.buffer.text.len() + STEP_OVERHEAD)).max(1);
        let excess = (self.past.len() + 1).saturating_sub(most_steps);
        self.past.drain(..excess);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn step(text: &str) -> UndoStep {
        UndoStep {
            buffer: EditBuffer::new(text),
            cursor: CursorPosition::default(),
        }
    }

    #[test]
    fn a_word_and_the_space_after_it_are_one_step() {
        let mut history = UndoHistory::default();
        history.record(step(""), EditKind::TypeCharacter);
        history.record(step("a"), EditKind::TypeCharacter);
        history.record(step("ab"), EditKind::TypeWhitespace);
        history.record(step("ab "), EditKind::TypeCharacter);

        assert_eq!(history.undo(step("ab c")), Some(step("ab ")));
        assert_eq!(history.undo(step("ab ")), Some(step("")));
        assert_eq!(history.undo(step("")), None);
        assert_eq!(history.redo(step("")), Some(step("ab ")));
    }

    #[test]
    fn a_change_leaves_nothing_to_redo() {
        let mut history = UndoHistory::default();
        history.record(step(""), EditKind::Standalone);
        history.undo(step("pasted"));
        history.record(step(""), EditKind::TypeCharacter);

        assert_eq!(history.redo(step("a")), None);
    }
}
