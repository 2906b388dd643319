//! `list` and `search`.

use super::{Context, Outcome, Output, args, output};
use crate::catalog::Catalog;
use crate::report::json::ListDocument;
use crate::report::listing::Listing;

pub fn run(
    mut context: Context,
    output: &Output,
    arguments: &args::Listing,
    query: Option<&str>,
) -> Result<Outcome, String> {
    let advice = if query.is_some() {
        "; a query of several words needs quotes"
    } else {
        ""
    };
    let sources = context
        .sources(&arguments.paths)
        .map_err(|why| why + advice)?;
    let catalog = Catalog::scan(&context.environment, &sources);
    let considered = catalog.entries.iter().filter(|entry| {
        arguments.kind.includes(entry.kind())
            && arguments.scope.is_none_or(|scope| scope == entry.scope)
    });
    let listing = Listing::new(considered.collect(), query, arguments.no_tpmn);
    let mut problems = context.problems(&catalog);
    problems.extend(catalog.unsearched());
    if output.is_json {
        output.print_json(ListDocument::new(&catalog, &listing), &problems)?;
    } else {
        let mut page = output.page();
        listing.render(&mut page);
        output.print(&page, &problems)?;
        if listing.considered.is_empty() && arguments.paths.is_empty() {
            output::complain(
                "nothing of this kind is installed; `skilltop doctor` shows where it looked, and `--demo` has samples",
            );
        }
    }
    let outcome = if listing.query.is_some() && listing.shown.is_empty() {
        Outcome::Failed
    } else {
        Outcome::Fine
    };
    // The process is about to end, which frees it faster.
    std::mem::forget(catalog);
    Ok(outcome)
}
