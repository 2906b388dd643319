//! The report on each host's listing: how full it is, which skills do not fit, and what to cut.
//!
//! The browser's dialog and the doctor show some of the same parts.

mod bar;
mod sections;

pub use bar::{bar_with_figures, legend};
pub use sections::{fate_in_words, losers_line, render, render_snippet, room_in_words};
