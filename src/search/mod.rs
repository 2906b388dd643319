//! Finds entries in the catalog, and works out which of them compete for a request.
//!
//! The browser and `find` rank a [`Query`] against the names and a [`TextIndex`]. `search` keeps
//! its published order, by plain [`Relevance`]. The trigger test in `triggers` ranks with the same
//! scoring, but sees only what a host lists.

mod copies;
mod filter;
mod filter_words;
mod index;
mod match_line;
mod names;
mod query;
mod ranking;
mod relevance;
mod sort;
mod suggestions;
pub mod triggers;

pub use filter::{FilterContext, FilterNeeds};
pub use filter_words::completions;
pub use index::{CatalogText, TextIndex};
pub use match_line::{MatchField, MatchLine, MatchLineFinder};
pub use names::{NameIndex, fuzzy_score, name_highlighter};
pub use query::Query;
pub use ranking::{Ranking, rank};
pub use relevance::{Relevance, relevance};
pub use sort::{SortOrder, Sorting};
pub use suggestions::suggest;
