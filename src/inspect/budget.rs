//! An estimate of the listing that a host puts into every conversation, against the room that it has.

use super::verdict::{Verdict, verdict};
use crate::catalog::{CLAUDE_CODE, Catalog, Effect, Host, Kind};

/// The `- `, `: ` and newline around each name.
const ENTRY_OVERHEAD: usize = 5;
/// Claude Code's fraction is of a 200,000-token window, at four characters to a token.
const WINDOW_CHARS: f64 = 800_000.0;

#[derive(Clone, Debug)]
pub struct Budget {
    pub host: &'static Host,
    pub installed: bool,
    pub loaded: usize,
    pub listing_chars: usize,
    /// Unknown for most hosts.
    pub budget_chars: Option<usize>,
    /// The five costliest names and their characters.
    #[deprecated(note = "use Budget::largest()")]
    pub largest: Vec<(String, usize)>,
    costs: Vec<ListingCost>,
}

impl Budget {
    pub fn of(catalog: &Catalog, host: &'static Host) -> Self {
        let is_claude = host.id.as_str() == CLAUDE_CODE;
        let own = Some(catalog.installation.claude_listing)
            .filter(|_| is_claude)
            .unwrap_or_default();
        let cap = own
            .description
            .or(host.listing.map(|listing| listing.description))
            .unwrap_or(usize::MAX);
        let mut costs = Vec::new();
        let mut loaded = 0;
        for entry in catalog
            .of_kind(Kind::Skill)
            .iter()
            .chain(catalog.of_kind(Kind::Command))
        {
            let Verdict::Loads(_, _, switch) = verdict(catalog, entry, host) else {
                continue;
            };
            loaded += usize::from(entry.kind() == Kind::Skill);
            let summary = &entry.summary;
            let description = match switch.map(|switch| switch.effect) {
                Some(Effect::UserOnly) => continue,
                _ if is_claude && summary.user_only => continue,
                Some(Effect::NameOnly) => 0,
                _ => {
                    summary.description.chars().count()
                        + if is_claude {
                            summary.when_to_use_chars
                        } else {
                            0
                        }
                }
            };
            costs.push((
                entry,
                entry.full_name().chars().count() + description.min(cap) + ENTRY_OVERHEAD,
            ));
        }
        costs.sort_by_key(|(_, chars)| std::cmp::Reverse(*chars));
        let by_fraction = own
            .fraction
            .map(|fraction| (fraction * WINDOW_CHARS).round() as usize);
        Self {
            host,
            installed: catalog.installation.is_installed(host),
            loaded,
            listing_chars: costs.iter().map(|(_, chars)| chars).sum(),
            budget_chars: own
                .budget
                .or(by_fraction)
                .or(host.listing.map(|listing| listing.budget)),
            costs: costs
                .iter()
                .take(5)
                .map(|(entry, chars)| ListingCost {
                    name: entry.full_name().into_owned(),
                    chars: *chars,
                })
                .collect(),
            largest: costs
                .iter()
                .take(5)
                .map(|(entry, chars)| (entry.full_name().into_owned(), *chars))
                .collect(),
        }
    }

    /// The entries that take the most room, largest first.
    pub fn largest(&self) -> &[ListingCost] {
        &self.costs
    }

    pub fn is_over(&self) -> bool {
        self.budget_chars
            .is_some_and(|budget| self.listing_chars > budget)
    }
}

/// The room that one entry takes in a listing.
#[derive(Clone, Debug)]
pub struct ListingCost {
    pub name: String,
    pub chars: usize,
}
