//! The commands `list` and `search`. A search is a list with a query.

use color_eyre::Result;
use color_eyre::eyre::bail;

use super::args::{KindChoice, ListArguments};
use super::context::CommandContext;
use super::outcome::CommandOutcome;
use super::printer::{self, Printer};
use crate::catalog::{Catalog, Entry};
use crate::report::json::ListDocument;
use crate::report::listing::{self, EntryListing, ListingFilter};

const NOTHING_INSTALLED: &str = "nothing of this kind is installed; \
                                 `skilltop doctor` shows where it looked, and `--demo` has samples";

pub fn run(
    mut context: CommandContext,
    printer: &Printer,
    arguments: &ListArguments,
    query: Option<&str>,
) -> Result<CommandOutcome> {
    let catalog = scan(&mut context, arguments, query.is_some())?;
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
        listing::render(&mut page, &listing);
        printer.print_page(&page, &problems)?;
        context.notify_of_ignored(&catalog);
        if listing.considered.is_empty() && arguments.paths.is_empty() {
            printer::notify(NOTHING_INSTALLED);
        }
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
    catalog
        .entries
        .iter()
        .filter(|entry| arguments.kind.unwrap_or(usual_kind).includes(entry.kind()))
        .filter(|entry| arguments.scope.is_none_or(|scope| scope == entry.scope))
        .collect()
}
