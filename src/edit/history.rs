//! Undo by word, and one step for each paste or fix.

use super::Buffer;

/// Older steps are dropped once they hold this much text.
const MEMORY_LIMIT: usize = 64 * 1024 * 1024;

/// What kind of change was made, which decides whether it joins the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Letter,
    /// Ends a word, and is undone with it.
    Blank,
    Erase,
    Whole,
}

/// The buffer and the cursor's row and column.
type Step = (Buffer, (usize, usize));

#[derive(Debug, Default)]
pub struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    last: Option<Stroke>,
}

impl History {
    /// Call with the state before a change.
    pub fn record(&mut self, before: Step, stroke: Stroke) {
        use Stroke::{Blank, Erase, Letter};
        let joins = matches!(
            (self.last.replace(stroke), stroke),
            (Some(Letter), Letter | Blank) | (Some(Blank), Blank) | (Some(Erase), Erase)
        );
        self.redo.clear();
        if !joins {
            let most = (MEMORY_LIMIT / (before.0.text.len() + 64)).max(1);
            self.undo
                .drain(..(self.undo.len() + 1).saturating_sub(most));
            self.undo.push(before);
        }
    }

    /// The next change starts a step of its own.
    pub fn pause(&mut self) {
        self.last = None;
    }

    pub fn undo(&mut self, now: Step) -> Option<Step> {
        self.pause();
        self.undo.pop().inspect(|_| self.redo.push(now))
    }

    pub fn redo(&mut self, now: Step) -> Option<Step> {
        self.pause();
        self.redo.pop().inspect(|_| self.undo.push(now))
    }
}
