//! The document of `list`, `search` and `find`.

use std::borrow::Cow;

use jiff::Timestamp;
use serde::Serialize;

use super::entry::{JsonEntry, ignored_paths};
use crate::catalog::Catalog;
use crate::report::listing::EntryListing;
use crate::skill::{self, BodyFormat};

/// The listed entries and their totals.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ListDocument<'a> {
    project_slug: String,
    searched_at: String,
    query: Option<&'a str>,
    /// The counts are taken after `--kind` and `--scope`, and before the query and `--no-tpmn`.
    skill_count: usize,
    tpmn_count: usize,
    prose_count: usize,
    directory_count: usize,
    archived_count: usize,
    match_count: usize,
    entries: Vec<JsonEntry<'a>>,
    suggestions: Vec<String>,
    /// The files and folders below a PATH that were skipped because git ignores them.
    ignored: Vec<Cow<'a, str>>,
}

impl<'a> ListDocument<'a> {
    pub fn new(listing: &EntryListing<'a>, catalog: &'a Catalog) -> Self {
        Self {
            project_slug: skill::file_name(catalog.environment().project_root()),
            // A precision of zero leaves out the fraction of a second.
            searched_at: format!("{:.0}", Timestamp::now()),
            query: listing.query,
            skill_count: listing.considered.len(),
            tpmn_count: listing.count_of_format(BodyFormat::Tpmn),
            prose_count: listing.count_of_format(BodyFormat::Prose),
            directory_count: listing.count_of_format(BodyFormat::Directory),
            archived_count: listing.archived_count(),
            match_count: listing.match_count(),
            entries: listing.shown.iter().map(JsonEntry::listed).collect(),
            suggestions: listing.suggestions(),
            ignored: ignored_paths(catalog),
        }
    }
}
