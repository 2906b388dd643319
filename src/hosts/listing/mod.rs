//! A listing: the names and descriptions of skills that a host puts into every conversation.
//!
//! Each host that was run has a [`Lister`], which lays a listing out and cuts it as the host does.

mod cuts;
mod item;
mod lister;
mod settings;
mod xml;

pub use cuts::{Cut, CutTarget, Snippet, json_snippet, name_list_snippets, names_by_file};
pub use item::{BundledKind, BundledSkill, Fate, FittedListing, ListedLine, ListingItem};
pub use lister::Lister;
pub use settings::{ContextWindow, ListingRoom, ListingSettings};
pub use xml::fit_unlimited_xml;
