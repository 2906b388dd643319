//! The commands `list` and `search`.

use std::mem;

use color_eyre::Result;

use super::args::{KindChoice, ListArguments, ViewArguments};
use super::context::CommandContext;
use super::entry_choice::{EntryChoice, scan, scan_after_query};
use super::outcome::CommandOutcome;
use super::printer::{self, Printer};
use super::view::{CatalogView, parse_query};
use crate::catalog::{Catalog, Entry};
use crate::report::json::ListDocument;
use crate::report::listing::{self, EntryListing, ListedEntry, TableOf};
use crate::search::Relevance;

const NOTHING_INSTALLED: &str = "nothing of this kind is installed; \
                                 `skilltop doctor` shows where it looked, and `--demo` has samples";

pub fn run(
    mut context: CommandContext,
    printer: &Printer,
    arguments: &ListArguments,
    view: &ViewArguments,
) -> Result<CommandOutcome> {
    let query = parse_query("", view)?;
    let catalog = scan(&mut context, arguments)?;
    let choice = EntryChoice::new(arguments, KindChoice::Skill);
    let has_chosen_order = view.sort.is_some() || view.reverse;
    let view = CatalogView::new(&context, &catalog, &query, view);

    let entries: Vec<&Entry> = if printer.wants_json && !has_chosen_order {
        // Scripts rely on this order, in which a plugin's name plays no part.
        let mut entries = view.filter(&query, &choice);
        entries.sort_by_cached_key(|entry| entry.name.to_lowercase());
        entries
    } else {
        let hits = view.rank(&query, &choice).hits;
        hits.iter()
            .map(|hit| &catalog.entries[hit.position])
            .collect()
    };
    let shown = entries.into_iter().map(|entry| ListedEntry {
        entry,
        relevance: Relevance::None,
        found: None,
    });
    let listing = EntryListing {
        query: None,
        considered: choice.considered(&catalog),
        shown: shown.collect(),
    };

    let mut problems = context.problems(&catalog);
    problems.extend(catalog.unsearched());
    view.print(printer, &listing, &problems, |page, listing| {
        listing::render(page, listing, TableOf::List)
    })?;
    if !printer.wants_json {
        notify_of_gaps(&context, &catalog, &listing);
    }
    let is_filtered_out = query.has_filters() && listing.shown.is_empty();
    // The process ends now, which frees this at once and not piece by piece.
    mem::forget(catalog);
    if is_filtered_out {
        return Ok(CommandOutcome::Failure);
    }
    Ok(CommandOutcome::Success)
}

/// Says on stderr why the listing may hold less than the user expects.
fn notify_of_gaps(context: &CommandContext, catalog: &Catalog, listing: &EntryListing) {
    context.notify_of_ignored(catalog);
    if listing.considered.is_empty() && !catalog.installation.is_of_paths() {
        printer::notify(NOTHING_INSTALLED);
    }
}

/// `search` follows a published procedure, so its order and its table differ from those of `find`.
pub fn search(
    mut context: CommandContext,
    printer: &Printer,
    arguments: &ListArguments,
    query: &str,
) -> Result<CommandOutcome> {
    let catalog = scan_after_query(&mut context, arguments)?;
    let choice = EntryChoice::new(arguments, KindChoice::Skill);
    let mut listing = EntryListing::search(choice.considered(&catalog), query);
    listing.shown.retain(|listed| choice.shows(listed.entry));

    let mut problems = context.problems(&catalog);
    problems.extend(catalog.unsearched());
    if printer.wants_json {
        printer.print_json(&ListDocument::new(&listing, &catalog), &problems)?;
    } else {
        let mut page = printer.new_page();
        listing::render(&mut page, &listing, TableOf::Search);
        printer.print_page(&page, &problems)?;
        notify_of_gaps(&context, &catalog, &listing);
    }

    if listing.unmatched_query().is_some() {
        return Ok(CommandOutcome::Failure);
    }
    Ok(CommandOutcome::Success)
}
