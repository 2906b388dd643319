//! Finds entries in the catalog.
//!
//! The browser matches a [`Query`] of fuzzy words and filters against a [`SearchIndex`] on every
//! keystroke. The command line sorts by plain [`Relevance`], and can [`suggest`] near names.

mod filter;
mod index;
mod query;
mod relevance;
mod suggestions;

pub use filter::FilterContext;
pub use index::SearchIndex;
pub use query::Query;
pub use relevance::{Relevance, relevance};
pub use suggestions::suggest;
