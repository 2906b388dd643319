//! The list of entries, with its search box.

mod columns;
mod draw;
mod entry_row;
mod kind;
mod match_lines;
mod rows;
mod search_box;
mod state;

pub use kind::kind_title;
pub use search_box::SearchResponse;
pub use state::{EntryList, ListSelection};
