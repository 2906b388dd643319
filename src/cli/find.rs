//! The `find` command, which ranks the catalog as the browser's search does.

use std::num::NonZeroUsize;

use color_eyre::Result;
use color_eyre::eyre::bail;
use rayon::prelude::*;

use super::args::{FindArguments, KindChoice};
use super::context::CommandContext;
use super::entry_choice::{EntryChoice, scan_after_query};
use super::outcome::CommandOutcome;
use super::printer::Printer;
use super::view::{CatalogView, parse_query};
use crate::catalog::Catalog;
use crate::report::found;
use crate::report::listing::{EntryListing, Found, ListedEntry};
use crate::search::{self, MatchLine, MatchLineFinder, Query, Ranking};

pub fn run(
    mut context: CommandContext,
    printer: &Printer,
    arguments: &FindArguments,
) -> Result<CommandOutcome> {
    let query = parse_query(&arguments.request, &arguments.view)?;
    if !query.has_words() && !query.has_filters() {
        bail!("say what to find, or use `skilltop list` for everything");
    }
    let catalog = scan_after_query(&mut context, &arguments.list)?;
    let choice = EntryChoice::new(&arguments.list, KindChoice::All);
    let view = CatalogView::new(&context, &catalog, &query, &arguments.view);
    let mut ranking = view.rank(&query, &choice);

    let limit = arguments.limit.map_or(usize::MAX, NonZeroUsize::get);
    // A hit may turn out to lack a phrase, so with phrases the limit can only be applied later.
    if !query.has_phrases() {
        ranking.hits.truncate(limit);
    }
    let mut shown = with_match_lines(&catalog, &query, &ranking);
    shown.truncate(limit);
    let listing = EntryListing {
        query: Some(&arguments.request),
        considered: choice.considered(&catalog),
        shown,
    };

    let mut problems = context.problems(&catalog);
    problems.extend(catalog.unsearched());
    view.print(printer, &listing, &problems, found::render)?;
    if !printer.wants_json {
        context.notify_of_ignored(&catalog);
    }
    if listing.shown.is_empty() {
        return Ok(CommandOutcome::Failure);
    }
    Ok(CommandOutcome::Success)
}

/// Finds the line that shows why each hit matches, and drops the hits that lack a quoted phrase.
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
