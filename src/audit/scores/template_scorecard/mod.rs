//! The template scorecard, T01 to T14: how closely a skill follows the shape of a long, stepwise
//! procedure.

mod bootstrap;
mod frontmatter;
mod length;
mod outside_world;
mod procedure;
mod rows;

pub use bootstrap::BOOTSTRAP_SKILL;
pub use length::{STUB_LINES, counted_lines};
pub use rows::criteria;
