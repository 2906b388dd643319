//! Parses a Markdown document once, for the rules, the scores and the highlighter.
//!
//! The parse is looser than CommonMark on purpose, because a skill is read by a model and not by
//! a renderer. A fence at any indentation is a fence, and Markdown inside `<tags>` is Markdown.
//!
//! It goes in stages: `lines` tells prose from fences, comments and examples, `blocks` groups the
//! prose into headings, paragraphs, items and rows, and `code_spans`, `links` and `headings` look
//! inside those blocks. An `Outline` holds the results, and a [`Document`] joins it to the text.

mod blocks;
mod code_spans;
mod delimiters;
mod document;
mod headings;
mod lines;
mod links;
mod markers;
mod outline;
mod passages;

pub use delimiters::FrontmatterBounds;
pub use document::{Document, is_markdown};
pub use headings::{Heading, has_heading};
pub use lines::{Fence, LineKind};
pub use links::Link;
pub use markers::ListItem;
