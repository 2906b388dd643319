//! Markdown as a person reads it, with nothing left out that a model would read.
//!
//! A document becomes [`Passage`]s once, whatever the width. Only those in view are wrapped.

mod events;
mod passage;
mod table;
#[cfg(test)]
mod tests;
mod writer;

pub use events::{numbered, rendered, write_markdown};
pub use passage::{Passage, Shape};
