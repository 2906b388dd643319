//! Works out which bundled files a reader of SKILL.md can come to, by following links and names
//! from file to file.

mod conventional;
mod name_index;
mod occurrence;
mod tracer;

pub use tracer::{Reach, Search, trace};
