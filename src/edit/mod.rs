//! Editing that loses nothing: saves that change only what the user changed, undo, and drafts.

mod buffer;
mod draft;
mod file;
mod line_endings;
#[cfg(test)]
mod tests;
mod undo;

pub use buffer::{EditBuffer, SaveEncoding};
pub use draft::{Draft, DraftError, DraftStore};
pub use file::{ReadOnlyReason, SaveError, TextFile};
pub use undo::{CursorPosition, EditKind, UndoHistory, UndoStep};
