//! Editing that loses nothing: saves that change only what the user changed, undo, and drafts.

mod buffer;
mod draft;
mod draft_store;
mod file;
mod identity;
mod line_endings;
mod location;
#[cfg(test)]
mod tests;
mod undo;

pub use buffer::{EditBuffer, SaveEncoding};
pub use draft::Draft;
pub use draft_store::{DraftError, DraftListing, DraftSlot, DraftStore, StoredDraft};
pub use file::{ReadOnlyReason, SaveError, SaveTarget, TextFile};
pub use location::{Displacement, Location};
pub use undo::{CursorPosition, EditKind, UndoHistory, UndoStep};
