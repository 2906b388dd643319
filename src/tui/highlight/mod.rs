//! Syntax colours, as one tone for each byte of a file.
//!
//! Markdown is coloured from the same parse that the audit reads. syntect colours only code.

mod code;
mod lines;
mod markdown;

pub use code::paint_code;
pub use lines::highlighted_lines;
pub use markdown::markdown_tones;
