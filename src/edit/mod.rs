//! Editing that loses nothing: faithful saves, undo and drafts.

mod draft;
mod file;
mod history;

pub use draft::{Draft, Drafts};
pub use file::{Buffer, SaveError, TextFile};
pub use history::{History, Stroke};
