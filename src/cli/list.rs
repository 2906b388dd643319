//! The commands `list` and `search`.

use color_eyre::Result;
use color_eyre::eyre::bail;

use super::args::{KindChoice, ListArguments, ViewArguments};
use super::context::CommandContext;
use super::outcome::CommandOutcome;
use super::printer::{self, Printer};
use super::view::{CatalogView, parse_query};
use crate::catalog::{Catalog, Entry};
use crate::report::json::ListDocument;
use crate::report::listing::{self, EntryListing, ListedEntry, ListingFilter, TableOf};
use crate::search::Relevance;
use crate::skill::BodyFormat;

const NOTHING_INSTALLED: &str = "nothing of this kind is installed; \
                                 `skilltop doctor` shows where it looked, and `--demo` has samples";

pub fn run(
    mut context: CommandContext,
    printer: &Printer,
    arguments: &ListArguments,
    view: &ViewArguments,
) -> Result<CommandOutcome> {
    let query = parse_query("", view)?;
    let catalog = scan(&mut context, arguments, false)?;
    // Scripts get the entries by their own names, without a plugin's, unless they ask for an order.
    let keeps_json_order = printer.wants_json && view.sort.is_none() && !view.reverse;
    let view = CatalogView::new(&context, &catalog, &query, view);
    let mut ranking = view.rank(&query, |entry| {
        is_shown(entry, arguments, KindChoice::Skill)
    });
    if keeps_json_order {
        ranking.hits.sort_by_cached_key(|hit| {
            (
                catalog.entries[hit.position].name.to_lowercase(),
                hit.position,
            )
        });
    }
    let shown = ranking.hits.iter().map(|hit| ListedEntry {
        entry: &catalog.entries[hit.position],
        relevance: Relevance::None,
        found: None,
    });
    let listing = EntryListing {
        query: None,
        considered: of_kind_and_scope(&catalog, arguments, KindChoice::Skill),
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
    if query.has_filters() && listing.shown.is_empty() {
        return Ok(CommandOutcome::Failure);
    }
    Ok(CommandOutcome::Success)
}

fn notify_of_gaps(context: &CommandContext, catalog: &Catalog, listing: &EntryListing) {
    context.notify_of_ignored(catalog);
    if listing.considered.is_empty() && !catalog.installation.is_of_paths() {
        printer::notify(NOTHING_INSTALLED);
    }
}

/// The published procedure, with its own order and table.
pub fn search(
    mut context: CommandContext,
    printer: &Printer,
    arguments: &ListArguments,
    query: &str,
) -> Result<CommandOutcome> {
    let catalog = scan(&mut context, arguments, true)?;
    let filter = ListingFilter {
        query,
        hide_tpmn: arguments.no_tpmn,
    };
    let listing = EntryListing::new(
        of_kind_and_scope(&catalog, arguments, KindChoice::Skill),
        &filter,
    );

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

/// `has_query` says that the argument before the paths was a query.
pub fn scan(
    context: &mut CommandContext,
    arguments: &ListArguments,
    has_query: bool,
) -> Result<Catalog> {
    match context.open_paths(&arguments.paths) {
        Ok(sources) => Ok(Catalog::scan(&context.environment, &sources)),
        // In `skilltop search release notes`, the second word was taken for a path.
        Err(error) if has_query => bail!("{error}; a query of several words needs quotes"),
        Err(error) => Err(error),
    }
}

pub fn of_kind_and_scope<'a>(
    catalog: &'a Catalog,
    arguments: &ListArguments,
    usual_kind: KindChoice,
) -> Vec<&'a Entry> {
    let entries = catalog.entries.iter();
    entries
        .filter(|entry| is_considered(entry, arguments, usual_kind))
        .collect()
}

fn is_considered(entry: &Entry, arguments: &ListArguments, usual_kind: KindChoice) -> bool {
    arguments.kind.unwrap_or(usual_kind).includes(entry.kind())
        && arguments.scope.is_none_or(|scope| scope == entry.scope)
}

pub fn is_shown(entry: &Entry, arguments: &ListArguments, usual_kind: KindChoice) -> bool {
    let is_hidden = arguments.no_tpmn && entry.format() == BodyFormat::Tpmn;
    !is_hidden && is_considered(entry, arguments, usual_kind)
}
