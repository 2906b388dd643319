//! Parses a Markdown document once, for the rules, the scores and the highlighter.

mod blocks;
mod document;
mod inline;
mod lines;
mod markers;
mod outline;

pub use document::{Document, is_markdown};
pub use inline::Link;
pub use lines::{Fence, LineKind};
pub use markers::{ListItem, ListMarker};
pub use outline::{Heading, Outline};
