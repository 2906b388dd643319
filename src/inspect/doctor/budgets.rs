//! Checks that a host's listing fits into the room that it has.

use crate::config::Environment;
use crate::finding::{CatalogFinding, Rule};
use crate::hosts::{Host, adapter_of};
use crate::inspect::listing::Budget;
use crate::text;

/// How many of the largest entries the message names.
const MAX_LARGE_SKILLS_NAMED: usize = 3;

pub fn check(budget: &Budget, environment: &Environment) -> Option<CatalogFinding> {
    if !budget.installed || !budget.is_over() {
        return None;
    }
    let host = budget.host;
    let largest: Vec<String> = budget
        .largest()
        .iter()
        .take(MAX_LARGE_SKILLS_NAMED)
        .map(|cost| format!("{} ({})", cost.name, cost.chars))
        .collect();
    let message = format!(
        "{}'s listing needs about {} characters and has {}, so it shortens or drops the description of {}; the largest are {}",
        host.name,
        text::with_commas(budget.wanted_chars()),
        text::with_commas(budget.room.chars()?),
        text::count(budget.losers().count(), "skill"),
        largest.join(", ")
    );
    // No one file is at fault, so the finding points at the host's own folder.
    let folder = host.user_path(host.installed_by.first()?, environment);
    let finding = CatalogFinding::new(Rule::ListingOverBudget, &folder, message, repair(host));
    Some(finding.about(host.id.as_str()))
}

fn repair(host: &Host) -> String {
    let command = format!("skilltop budget --host {}", host.short_name());
    match adapter_of(host.id)
        .lister()
        .and_then(|lister| lister.advice())
    {
        Some(advice) => format!("Make the cuts that `{command}` suggests, or {advice}."),
        None => format!("Make the cuts that `{command}` suggests."),
    }
}
