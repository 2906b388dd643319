//! Checks that a host's listing fits into the room that it has.

use crate::config::Environment;
use crate::finding::{CatalogFinding, Rule};
use crate::hosts::{Host, adapter_of};
use crate::inspect::budget::Budget;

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
        "{}'s listing is an estimated {} characters against a budget of {}, so some descriptions \
         are dropped; the largest are {}",
        host.name,
        budget.listing_chars,
        budget.budget_chars?,
        largest.join(", ")
    );
    // No one file is at fault, so the finding points at the host's own folder.
    let folder = host.user_path(host.installed_by.first()?, environment);
    let finding = CatalogFinding::new(Rule::ListingOverBudget, &folder, message, repair(host));
    Some(finding.about(host.id.as_str()))
}

fn repair(host: &Host) -> String {
    const IN_ANY_HOST: &str = "Shorten the largest descriptions or switch some skills off";
    match adapter_of(host.id).budget_advice() {
        Some(advice) => format!("{IN_ANY_HOST}, or {advice}."),
        None => format!("{IN_ANY_HOST}."),
    }
}
