//! Finding entries: fuzzily with filters in the browser, and by plain relevance on the command line.

mod filter;
mod fuzzy;
mod relevance;

pub use filter::Facts;
pub use fuzzy::{Query, SearchIndex};
pub use relevance::{Relevance, relevance, suggest};
