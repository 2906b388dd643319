//! The `find` command, which ranks the catalog as the browser's search does.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use color_eyre::Result;
use color_eyre::eyre::bail;
use rayon::prelude::*;

use super::args::{FindArguments, KindChoice};
use super::context::CommandContext;
use super::list::{of_kind_and_scope, scan};
use super::outcome::CommandOutcome;
use super::printer::Printer;
use crate::audit::{Auditor, Tallies};
use crate::catalog::{Catalog, Entry, Kind};
use crate::inspect::Usage;
use crate::report::found;
use crate::report::json::ListDocument;
use crate::report::listing::{EntryListing, Found, ListedEntry};
use crate::search::{
    self, FilterContext, FilterNeeds, MatchLine, MatchLineFinder, NameIndex, Query, Ranking,
    TextIndex,
};
use crate::skill::BodyFormat;

pub fn run(
    mut context: CommandContext,
    printer: &Printer,
    arguments: &FindArguments,
) -> Result<CommandOutcome> {
    let query = Query::parse(&arguments.request);
    if let Some(error) = &query.error {
        bail!("{error}");
    }
    if !query.has_words() && !query.has_filters() {
        bail!("say what to find, or use `skilltop list` for everything");
    }
    let catalog = scan(&mut context, &arguments.list, true)?;
    let considered = of_kind_and_scope(&catalog, &arguments.list, KindChoice::All);
    let shown = considered
        .iter()
        .filter(|entry| !arguments.list.no_tpmn || entry.format() != BodyFormat::Tpmn);
    let mut ranking = rank(&context, &catalog, &query, shown.copied());

    let limit = arguments.limit.map_or(usize::MAX, NonZeroUsize::get);
    if !query.has_phrases() {
        ranking.hits.truncate(limit);
    }
    let mut shown = with_match_lines(&catalog, &query, &ranking);
    shown.truncate(limit);
    let listing = EntryListing {
        query: Some(&arguments.request),
        considered,
        shown,
    };

    let mut problems = context.problems(&catalog);
    problems.extend(catalog.unsearched());
    if printer.wants_json {
        printer.print_json(&ListDocument::new(&listing, &catalog), &problems)?;
    } else {
        let mut page = printer.new_page();
        found::render(&mut page, &listing);
        printer.print_page(&page, &problems)?;
        context.notify_of_ignored(&catalog);
    }
    if listing.shown.is_empty() {
        return Ok(CommandOutcome::Failure);
    }
    Ok(CommandOutcome::Success)
}

/// Ranks `entries`. Audits, records of use and bodies are read only if the query needs them.
pub fn rank<'a>(
    context: &CommandContext,
    catalog: &'a Catalog,
    query: &Query,
    entries: impl Iterator<Item = &'a Entry>,
) -> Ranking {
    let needs = |need| query.needs().any(|own| own == need);
    let mut tallies = Tallies::default();
    if needs(FilterNeeds::Audits) {
        let auditor = Auditor::new(catalog, catalog.neighbours().as_ref(), context.policy());
        let skills = catalog.of_kind(Kind::Skill).par_iter();
        tallies = skills
            .map(|entry| (entry.path.clone(), auditor.audit(entry).tally()))
            .collect();
    }
    let mut usage = Usage::default();
    if needs(FilterNeeds::Usage) {
        usage = Usage::read(&context.environment);
    }
    let mut text_index = TextIndex::default();
    if query.has_words() || needs(FilterNeeds::Text) {
        text_index = query.index(catalog);
    }
    let for_filters = FilterContext {
        catalog,
        tallies: &tallies,
        usage: &usage,
        text_index: &text_index,
        catalog_text: &OnceLock::new(),
    };
    let positions = entries.filter_map(|entry| catalog.position(&entry.id()));
    search::rank(query, &NameIndex::of(catalog), for_filters, positions)
}

/// The hits with the line that shows each, less those that lack a phrase of the query.
fn with_match_lines<'a>(
    catalog: &'a Catalog,
    query: &Query,
    ranking: &Ranking,
) -> Vec<ListedEntry<'a>> {
    let hits = ranking.hits.par_iter();
    let listed = hits.map_with(MatchLineFinder::new(query, ranking), |finder, hit| {
        let entry = &catalog.entries[hit.position];
        let line = if hit.is_by_name {
            None
        } else {
            finder.find(entry)
        };
        if line.is_none() && query.has_phrases() {
            return None;
        }
        Some(ListedEntry {
            entry,
            relevance: search::relevance(entry, &query.words),
            found: Some(Found {
                score: hit.score,
                line: line.unwrap_or_else(|| MatchLine::of_name(entry)),
            }),
        })
    });
    listed.flatten().collect()
}
