//! The table of entries that `list` and `search` print.

use rayon::prelude::*;

use super::line::Line;
use super::page::Page;
use super::tone::Tone;
use crate::catalog::Entry;
use crate::search::{self, MatchLine, Query, Relevance};
use crate::skill::BodyFormat;
use crate::text;

/// A listing shows no more of a description than this.
pub(super) const MAX_DESCRIPTION_CHARS: usize = 200;

const LOCATION_WIDTH: usize = 8;
const FORMAT_WIDTH: usize = 9;
const RELEVANCE_WIDTH: usize = 9;
const COLUMN_GAP: usize = 2;

/// The cells from the end of the name to the start of the description.
const MIDDLE_WIDTH: usize = LOCATION_WIDTH + FORMAT_WIDTH + RELEVANCE_WIDTH + 4 * COLUMN_GAP;

/// The entries that answer a `list`, `search` or `find` command.
pub struct EntryListing<'a> {
    /// The query, unless it is blank.
    pub query: Option<&'a str>,
    /// The entries of the chosen kind and scope. The totals count these.
    pub considered: Vec<&'a Entry>,
    /// Those of them that get a row, in the order of the rows.
    pub shown: Vec<ListedEntry<'a>>,
}

/// One row of a listing.
pub struct ListedEntry<'a> {
    pub entry: &'a Entry,
    pub relevance: Relevance,
    /// It is set by `find`.
    pub found: Option<Found>,
}

/// How well and where an entry matches.
pub struct Found {
    pub score: f32,
    pub line: MatchLine,
}

impl<'a> EntryListing<'a> {
    /// The entries that match `query`, or all if it is blank. `considered` must be in the catalog's
    /// order.
    pub fn search(considered: Vec<&'a Entry>, query: &'a str) -> Self {
        let query = Some(query).filter(|query| !query.trim().is_empty());
        let relevance_of = |entry: &&Entry| match query {
            Some(query) => search::relevance(entry, query),
            None => Relevance::None,
        };
        let relevances: Vec<_> = considered.par_iter().map(relevance_of).collect();
        let mut shown = Vec::new();
        for (&entry, relevance) in considered.iter().zip(relevances) {
            if query.is_none() || relevance != Relevance::None {
                shown.push(ListedEntry {
                    entry,
                    relevance,
                    found: None,
                });
            }
        }

        // The catalog is sorted by kind and then by name, so one kind is in order already.
        if has_several_kinds(&shown) {
            shown.sort_by_cached_key(|listed| listed.entry.name.to_lowercase());
        }
        shown.sort_by_key(|listed| listed.relevance);
        Self {
            query,
            considered,
            shown,
        }
    }

    pub fn count_of_format(&self, format: BodyFormat) -> usize {
        let entries = self.considered.iter();
        entries.filter(|entry| entry.format() == format).count()
    }

    pub fn archived_count(&self) -> usize {
        let entries = self.considered.iter();
        entries.filter(|entry| entry.is_archived()).count()
    }

    /// How many entries match the query. Without a query, none does.
    pub fn match_count(&self) -> usize {
        match self.query {
            Some(_) => self.shown.len(),
            None => 0,
        }
    }

    /// The query, if there is one and nothing matches it.
    pub fn unmatched_query(&self) -> Option<&'a str> {
        if self.shown.is_empty() {
            self.query
        } else {
            None
        }
    }

    /// Names that the user may have meant, if nothing matches the query.
    pub fn suggestions(&self) -> Vec<String> {
        match self.unmatched_query() {
            Some(query) => search::suggest(self.considered.iter().copied(), query),
            None => Vec::new(),
        }
    }
}

fn has_several_kinds(sorted_by_kind: &[ListedEntry]) -> bool {
    match sorted_by_kind {
        [first, .., last] => first.entry.kind() != last.entry.kind(),
        _ => false,
    }
}

/// The command that a table is for. Only that of `search` has the column of relevance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableOf {
    List,
    Search,
}

/// Writes the table, or why it is empty, and then the totals.
pub fn render(page: &mut Page, listing: &EntryListing, table: TableOf) {
    render_table(page, &listing.shown, table);
    if let Some(query) = listing.unmatched_query() {
        page.plain(no_match_message(query, &listing.suggestions()));
        if Query::parse(query).has_filters() {
            let query = text::shell_quote(query);
            page.plain(format!(
                "Filters work in the browser and in: skilltop find {query}"
            ));
        }
    }
    page.gap();
    page.plain(match table {
        TableOf::List => count_shown(listing),
        TableOf::Search => totals(listing),
    });
}

fn render_table(page: &mut Page, shown: &[ListedEntry], table: TableOf) {
    if shown.is_empty() {
        return;
    }
    let name_width = name_column_width(shown, page.width);
    let full_width = name_width + MIDDLE_WIDTH + MAX_DESCRIPTION_CHARS;
    let row_width = page.width.min(full_width);
    page.push(header_row(name_width, table).fit(row_width));
    for listed in shown {
        page.push(entry_row(listed, name_width, table).fit(row_width));
    }
}

/// As wide as the longest name, but at most half of a page that is not very narrow.
pub(super) fn name_column_width(shown: &[ListedEntry], page_width: usize) -> usize {
    const ALWAYS_ALLOWED: usize = 24;

    let widths = shown
        .iter()
        .map(|listed| text::width(&text::visible(&listed.entry.full_name())));
    let limit = (page_width / 2).max(ALWAYS_ALLOWED);
    widths.max().unwrap_or(0).clamp("NAME".len(), limit)
}

fn header_row(name_width: usize, table: TableOf) -> Line {
    Line::default()
        .join(cell("NAME", name_width, Tone::Heading))
        .join(cell("LOCATION", LOCATION_WIDTH, Tone::Heading))
        .join(cell("FORMAT", FORMAT_WIDTH, Tone::Heading))
        .join(relevance_cell("RELEVANCE", Tone::Heading, table))
        .then("DESCRIPTION", Tone::Heading)
}

fn entry_row(listed: &ListedEntry, name_width: usize, table: TableOf) -> Line {
    let ListedEntry {
        entry, relevance, ..
    } = listed;
    let name_tone = if entry.enabled {
        Tone::Strong
    } else {
        Tone::Dim
    };
    Line::default()
        .join(cell(&entry.full_name(), name_width, name_tone))
        .join(cell(location_label(entry), LOCATION_WIDTH, Tone::Dim))
        .join(cell(&entry.format().to_string(), FORMAT_WIDTH, Tone::Dim))
        .join(relevance_cell(&relevance.to_string(), Tone::Dim, table))
        .then(text::one_line(short_description(entry)), Tone::Plain)
}

fn relevance_cell(text: &str, tone: Tone, table: TableOf) -> Line {
    match table {
        TableOf::List => Line::default(),
        TableOf::Search => cell(text, RELEVANCE_WIDTH, tone),
    }
}

/// A column's text, and the gap that follows it.
fn cell(text: &str, width: usize, tone: Tone) -> Line {
    Line::default()
        .column(text, width, tone)
        .join(Line::indent(COLUMN_GAP))
}

fn count_shown(listing: &EntryListing) -> String {
    let all = text::count(listing.considered.len(), "item");
    if listing.shown.len() == listing.considered.len() {
        format!("{all}.")
    } else {
        format!("{} of {all}.", listing.shown.len())
    }
}

/// The last line of the published report.
fn totals(listing: &EntryListing) -> String {
    format!(
        "{} items ({} archived, {} TPMN, {} prose, {} dirs), {} matching query.",
        listing.considered.len(),
        listing.archived_count(),
        listing.count_of_format(BodyFormat::Tpmn),
        listing.count_of_format(BodyFormat::Prose),
        listing.count_of_format(BodyFormat::Directory),
        listing.match_count()
    )
}

/// As much of the description as a listing shows.
pub(super) fn short_description(entry: &Entry) -> &str {
    text::first_chars(&entry.summary.description, MAX_DESCRIPTION_CHARS)
}

/// What the column "LOCATION" says.
pub(super) fn location_label(entry: &Entry) -> &'static str {
    if entry.is_archived() {
        "archived"
    } else {
        "active"
    }
}

/// Says that nothing matches `query`, and what the user may have meant.
pub fn no_match_message(query: &str, suggestions: &[String]) -> String {
    let mut message = format!("Nothing matches \"{query}\".");
    if !suggestions.is_empty() {
        message += &format!(" Did you mean: {}?", suggestions.join(", "));
    }
    message
}
