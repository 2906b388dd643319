//! One host's listing, against the room that the host has for it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::candidates::{Candidates, fit, listing_settings};
use crate::catalog::Catalog;
use crate::hosts::{
    Fate, Host, ListedLine, ListingItem, ListingRoom, ListingSettings, RootOrigin, adapter_of,
};

/// How many of the largest entries [`Budget::largest`] names.
const MAX_LARGEST: usize = 5;

/// The size of one host's listing, and what its limit does to each item.
#[derive(Clone, Debug)]
pub struct Budget {
    pub host: &'static Host,
    pub installed: bool,
    /// How many skills the host loads, whether or not it lists them.
    pub loaded: usize,
    pub room: ListingRoom,
    pub rows: Vec<BudgetRow>,
    /// The characters that belong to no row.
    frame_chars: usize,
}

/// One skill or command in a listing.
#[derive(Clone, Debug)]
pub struct BudgetRow {
    /// Its entry's position in the catalog. A skill that is part of the host may have none.
    pub position: Option<usize>,
    /// The name by which the host calls it.
    pub name: String,
    pub source: ListingSource,
    /// Whether the host means to list a description. A setting may say otherwise.
    pub has_description: bool,
    pub line: ListedLine,
}

/// Whose an item of a listing is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ListingSource {
    BuiltIn,
    Managed,
    User,
    Project,
    /// A folder that a setting adds.
    Added,
    Synced,
    #[strum(to_string = "plugin {0}")]
    Plugin(String),
}

/// The room that one skill, or all of one source, would take whole.
#[derive(Clone, Debug)]
pub struct ListingCost {
    pub name: String,
    pub chars: usize,
}

impl Budget {
    pub fn of(catalog: &Catalog, host: &'static Host) -> Self {
        let settings = listing_settings(catalog, host);
        Self::of_candidates(
            catalog,
            host,
            &Candidates::of(catalog, host, &settings),
            &settings,
        )
    }

    pub(super) fn of_candidates(
        catalog: &Catalog,
        host: &'static Host,
        candidates: &Candidates,
        settings: &ListingSettings,
    ) -> Self {
        let listing = fit(host, &candidates.items, settings);
        let mut rows = Vec::new();
        for (index, item) in candidates.items.iter().enumerate() {
            rows.push(BudgetRow {
                position: candidates.positions[index],
                name: item.name.to_string(),
                source: ListingSource::of(item),
                has_description: !item.description.is_empty(),
                line: listing.lines[index],
            });
        }
        Self {
            host,
            installed: catalog.installation.is_installed(host),
            loaded: candidates.loaded,
            room: settings.room.clone(),
            rows,
            frame_chars: listing.frame_chars,
        }
    }

    /// Whether the host was seen to list skills in this way. If not, the sizes are a rough guess.
    pub fn is_observed(&self) -> bool {
        adapter_of(self.host.id).lister().is_some()
    }

    /// The characters that the host sends.
    pub fn listing_chars(&self) -> usize {
        self.frame_chars + self.rows.iter().map(|row| row.line.chars).sum::<usize>()
    }

    /// The room that the rows would take if none were cut, as the host counts it.
    pub fn wanted_chars(&self) -> usize {
        self.rows.iter().map(|row| row.line.wanted).sum()
    }

    /// The rows that the limit costs some or all of their description, or their place.
    pub fn losers(&self) -> impl Iterator<Item = &BudgetRow> {
        self.rows.iter().filter(|row| row.line.fate != Fate::Whole)
    }

    pub fn is_over(&self) -> bool {
        self.losers().next().is_some()
    }

    /// The rows of the skills and commands that are not part of the host.
    pub fn own_rows(&self) -> impl Iterator<Item = &BudgetRow> {
        let rows = self.rows.iter();
        rows.filter(|row| row.source != ListingSource::BuiltIn)
    }

    /// The few of the user's rows that take the most room, largest first.
    pub fn largest(&self) -> Vec<ListingCost> {
        let mut rows: Vec<&BudgetRow> = self.own_rows().collect();
        rows.sort_by_key(|row| Reverse(row.line.wanted));
        rows.iter()
            .take(MAX_LARGEST)
            .map(|row| row.cost())
            .collect()
    }

    /// The room that each source would take, with the host's own share first and then by size.
    pub fn sources(&self) -> Vec<(&ListingSource, usize)> {
        let mut by_source: BTreeMap<&ListingSource, usize> = BTreeMap::new();
        for row in &self.rows {
            *by_source.entry(&row.source).or_default() += row.line.wanted;
        }
        let mut sources: Vec<_> = by_source.into_iter().collect();
        sources
            .sort_by_key(|(source, chars)| (**source != ListingSource::BuiltIn, Reverse(*chars)));
        sources
    }
}

impl BudgetRow {
    fn cost(&self) -> ListingCost {
        ListingCost {
            name: self.name.clone(),
            chars: self.line.wanted,
        }
    }
}

impl ListingSource {
    fn of(item: &ListingItem) -> Self {
        match item.origin {
            RootOrigin::Bundled => Self::BuiltIn,
            RootOrigin::Managed => Self::Managed,
            RootOrigin::User => Self::User,
            RootOrigin::Project | RootOrigin::ParentProject | RootOrigin::Subfolder => {
                Self::Project
            }
            RootOrigin::Added => Self::Added,
            RootOrigin::Synced => Self::Synced,
            RootOrigin::Plugin => Self::Plugin(item.plugin.unwrap_or_default().to_owned()),
        }
    }
}
