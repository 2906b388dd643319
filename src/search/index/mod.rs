//! An inverted index that lives only in memory, and the scoring of a request against it.
//!
//! `words` turns text into terms, and `fields` says where a skill's terms count for how much. A
//! `segment` holds the terms of some documents, and never changes. A `collection` scores several
//! segments as one. The [`TextIndex`] keeps segments for a catalog, and adds one for each change.

mod collection;
mod fields;
mod initials;
mod postings;
mod request;
mod segment;
mod text_index;
mod words;

pub use collection::{Collection, FieldWeights, Scored, differ_by_one_slip};
pub use fields::{is_searched_reference, split_description};
pub use request::{Request, TermForms};
pub use segment::{Segment, SegmentBuilder};
pub use text_index::{CatalogText, TextIndex};
pub use words::{folded, term_of, terms_of, word_ranges};
