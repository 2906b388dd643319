//! Applies the browser's ranking, filters, sorts and columns for `list` and `find`.

use std::io::Write;
use std::sync::OnceLock;

use color_eyre::Result;
use color_eyre::eyre::bail;
use rayon::prelude::*;

use super::args::ViewArguments;
use super::context::CommandContext;
use super::entry_choice::EntryChoice;
use super::printer::{self, Printer};
use crate::audit::{Auditor, Tallies};
use crate::catalog::{Catalog, Entry, Kind};
use crate::finding::Problem;
use crate::history::HistoryStatus;
use crate::inspect::Usage;
use crate::report::json::ListDocument;
use crate::report::listing::{EntryListing, ListedEntry};
use crate::report::{Page, long_listing};
use crate::search::{
    self, CatalogText, FilterContext, FilterNeeds, NameIndex, Query, Ranking, Sorting, TextIndex,
};

/// The query of `request` and the `--filter` flags together.
pub fn parse_query(request: &str, arguments: &ViewArguments) -> Result<Query> {
    let mut query = Query::parse(request);
    let filters = Query::parse(&arguments.filters.join(" "));
    if let Some(error) = query.error.as_ref().or(filters.error.as_ref()) {
        bail!("{error}");
    }
    if filters.has_words() {
        let words = filters.words.trim();
        bail!("{words} is no filter; a filter begins with is:, in:, from:, rule: or format:");
    }
    query.narrow(filters);
    Ok(query)
}

/// A catalog with its audits, records of use and bodies, as far as the flags need them.
pub struct CatalogView<'a> {
    catalog: &'a Catalog,
    arguments: &'a ViewArguments,
    sorting: Sorting,
    tallies: Tallies,
    usage: Usage,
    history: HistoryStatus,
    text_index: TextIndex,
    catalog_text: OnceLock<CatalogText>,
}

impl<'a> CatalogView<'a> {
    pub fn new(
        context: &CommandContext,
        catalog: &'a Catalog,
        query: &Query,
        arguments: &'a ViewArguments,
    ) -> Self {
        let sorting = Sorting {
            order: arguments.sort.unwrap_or_default(),
            is_reversed: arguments.reverse,
        };
        let needs = |need| sorting.needs() == need || query.needs().any(|own| own == need);
        let mut tallies = Tallies::default();
        if arguments.long || needs(FilterNeeds::Audits) {
            let auditor = Auditor::new(catalog, catalog.neighbours().as_ref(), context.policy());
            let skills = catalog.of_kind(Kind::Skill).par_iter();
            tallies = skills
                .map(|entry| (entry.path.clone(), auditor.audit(entry).tally()))
                .collect();
        }
        let mut usage = Usage::default();
        if arguments.long || needs(FilterNeeds::Usage) {
            usage = Usage::read(&context.environment);
        }
        let mut history = HistoryStatus::default();
        if needs(FilterNeeds::History) {
            history = context.peek_at_history(catalog);
        }
        let mut text_index = TextIndex::default();
        if query.has_words() || needs(FilterNeeds::Text) {
            text_index = query.index(catalog);
        }
        Self {
            catalog,
            arguments,
            sorting,
            tallies,
            usage,
            history,
            text_index,
            catalog_text: OnceLock::new(),
        }
    }

    fn context(&self) -> FilterContext<'_> {
        FilterContext {
            catalog: self.catalog,
            tallies: &self.tallies,
            usage: &self.usage,
            history: &self.history,
            text_index: &self.text_index,
            catalog_text: &self.catalog_text,
        }
    }

    /// The chosen entries that pass the query's filters, in the catalog's order.
    pub fn filter(&self, query: &Query, choice: &EntryChoice) -> Vec<&'a Entry> {
        let entries = self.catalog.entries.iter();
        entries
            .filter(|entry| choice.shows(entry) && query.passes_filters(entry, self.context()))
            .collect()
    }

    /// Ranks the chosen entries, and then sorts them as the flags ask.
    pub fn rank(&self, query: &Query, choice: &EntryChoice) -> Ranking {
        let entries = &self.catalog.entries;
        let positions = (0..entries.len()).filter(|position| choice.shows(&entries[*position]));
        let mut ranking = search::rank(
            query,
            &NameIndex::of(self.catalog),
            self.context(),
            positions,
        );
        let mut sorted: Vec<usize> = ranking.hits.iter().map(|hit| hit.position).collect();
        self.sorting.sort(&mut sorted, self.context());
        let mut places = vec![0; entries.len()];
        for (place, position) in sorted.into_iter().enumerate() {
            places[position] = place;
        }
        ranking.hits.sort_by_key(|hit| places[hit.position]);
        ranking
    }

    /// Prints the listing in the form that the flags ask for, or else as `render` writes it.
    pub fn print(
        &self,
        printer: &Printer,
        listing: &EntryListing,
        problems: &[Problem],
        render: impl Fn(&mut Page, &EntryListing),
    ) -> Result<()> {
        if printer.wants_json && self.arguments.only_paths {
            bail!("--json and --paths ask for different things");
        }
        if printer.wants_json {
            return printer.print_json(&ListDocument::new(listing, self.catalog), problems);
        }
        let mut page = printer.new_page();
        if self.arguments.only_paths && !printer.is_terminal {
            print_paths(&listing.shown)?;
        } else if self.arguments.only_paths {
            for entry in with_files(&listing.shown) {
                page.plain(entry.path.to_string_lossy());
            }
        } else if self.arguments.long && !listing.shown.is_empty() {
            long_listing::render(&mut page, &listing.shown, self.context());
        } else {
            render(&mut page, listing);
        }
        printer.print_page(&page, problems)
    }
}

fn with_files<'a>(shown: &[ListedEntry<'a>]) -> impl Iterator<Item = &'a Entry> {
    shown
        .iter()
        .map(|listed| listed.entry)
        .filter(|entry| entry.kind() != Kind::Builtin)
}

/// A program gets each path's own bytes. One with a line break would pass for two, and is left out.
fn print_paths(shown: &[ListedEntry]) -> Result<()> {
    printer::write_stdout(|out| {
        for entry in with_files(shown) {
            let path = entry.path.as_os_str().as_encoded_bytes();
            if path.contains(&b'\n') {
                printer::notify(&format!(
                    "left out {:?}, which has a line break; use --json",
                    entry.path
                ));
            } else {
                out.write_all(path)?;
                out.write_all(b"\n")?;
            }
        }
        Ok(())
    })
}
