//! Estimates the listing of skills that a host puts into every conversation, against the room that
//! the host has for it.

use std::cmp::Reverse;

use super::verdict::{LoadVerdict, verdict};
use crate::catalog::{Catalog, Entry, Kind};
use crate::hosts::{Host, ListingLimits, Switch, SwitchEffect, adapter_of};

/// The characters of the `- `, `: ` and line break around each name in a listing.
const CHARS_AROUND_NAME: usize = 5;
/// How many of the largest entries a budget names.
const MAX_LARGE_ENTRIES_KEPT: usize = 5;

/// The size of one host's listing.
#[derive(Clone, Debug)]
pub struct Budget {
    pub host: &'static Host,
    pub installed: bool,
    /// How many skills the host loads, whether or not it lists them.
    pub loaded: usize,
    pub listing_chars: usize,
    /// The room for the listing, which for most hosts is not known.
    pub budget_chars: Option<usize>,
    largest: Vec<ListingCost>,
}

/// The room that one skill or command takes in a listing.
#[derive(Clone, Debug)]
pub struct ListingCost {
    pub name: String,
    pub chars: usize,
}

impl Budget {
    pub fn of(catalog: &Catalog, host: &'static Host) -> Self {
        let limits = limits_in_force(catalog, host);
        let skills = catalog.of_kind(Kind::Skill);
        let commands = catalog.of_kind(Kind::Command);

        let mut loaded = 0;
        let mut costs = Vec::new();
        for entry in skills.iter().chain(commands) {
            let LoadVerdict::Loads(loading) = verdict(catalog, entry, host) else {
                continue;
            };
            if entry.kind() == Kind::Skill {
                loaded += 1;
            }
            if let Some(description) = listed_description_chars(entry, host, loading.switch) {
                let description = description.min(limits.description.unwrap_or(usize::MAX));
                costs.push(ListingCost::new(entry, description));
            }
        }

        let listing_chars = costs.iter().map(|cost| cost.chars).sum();
        costs.sort_by_key(|cost| Reverse(cost.chars));
        costs.truncate(MAX_LARGE_ENTRIES_KEPT);
        Self {
            host,
            installed: catalog.installation.is_installed(host),
            loaded,
            listing_chars,
            budget_chars: limits.budget,
            largest: costs,
        }
    }

    /// The few entries that take the most room, largest first.
    pub fn largest(&self) -> &[ListingCost] {
        &self.largest
    }

    pub fn is_over(&self) -> bool {
        self.budget_chars
            .is_some_and(|budget| self.listing_chars > budget)
    }
}

impl ListingCost {
    fn new(entry: &Entry, description_chars: usize) -> Self {
        let name = entry.full_name().into_owned();
        let chars = name.chars().count() + description_chars + CHARS_AROUND_NAME;
        Self { name, chars }
    }
}

/// The limits that the user has set, and for the rest the host's own.
fn limits_in_force(catalog: &Catalog, host: &Host) -> ListingLimits {
    match catalog.installation.settings_of(host.id) {
        Some(settings) => settings.listing.or(host.listing),
        None => host.listing,
    }
}

/// How many characters of the entry's description are listed, or `None` if the entry is not.
fn listed_description_chars(entry: &Entry, host: &Host, switch: Option<&Switch>) -> Option<usize> {
    let chars = adapter_of(host.id).listed_description_chars(&entry.summary)?;
    match switch.map(|switch| switch.effect) {
        Some(SwitchEffect::UserOnly) => None,
        Some(SwitchEffect::NameOnly) => Some(0),
        _ => Some(chars),
    }
}
