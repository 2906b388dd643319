//! Finding entries: fuzzily with filters in the browser, and by plain relevance on the command line.

mod filter;
mod fuzzy;
mod relevance;

pub use filter::FilterContext;
pub use fuzzy::{Query, SearchIndex};
pub use relevance::{Relevance, relevance, suggest};

// SHIM
#[deprecated(note = "use FilterContext")]
pub type Facts<'a> = FilterContext<'a>;
