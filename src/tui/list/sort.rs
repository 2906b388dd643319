//! The orders that the list can be in.

use std::cmp::Reverse;

use strum::VariantArray;

use crate::catalog::Entry;
use crate::tui::context::ScanResults;

/// What the rows are sorted by. The sort key steps through these in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum SortOrder {
    Name,
    Status,
    /// This one puts the rows in groups.
    Source,
    Tokens,
    #[strum(to_string = "always-on cost")]
    AlwaysOn,
    Template,
    Library,
    #[strum(to_string = "last use")]
    LastUse,
}

impl SortOrder {
    pub fn next(self) -> Self {
        Self::VARIANTS[(self as usize + 1) % Self::VARIANTS.len()]
    }

    /// Whether a new audit or new records of use can change the order.
    pub fn depends_on_results(self) -> bool {
        match self {
            Self::Name | Self::Source | Self::Tokens | Self::AlwaysOn => false,
            Self::Status | Self::Template | Self::Library | Self::LastUse => true,
        }
    }

    /// Sorts positions in the catalog so that what most needs attention comes first. Ties keep the
    /// order that the search gave them.
    pub fn sort(self, positions: &mut [usize], scan: &ScanResults) {
        match self {
            Self::Name | Self::Source => {}
            Self::Status => sort_by(positions, scan, |entry| {
                let tally = scan.tallies.get(&entry.path);
                Reverse(tally.map(|tally| (tally.counts.errors, tally.counts.warnings)))
            }),
            Self::Tokens => sort_by(positions, scan, |entry| Reverse(entry.tokens_on_use())),
            Self::AlwaysOn => sort_by(positions, scan, |entry| Reverse(entry.tokens_always())),
            Self::Template => sort_by(positions, scan, |entry| {
                let tally = scan.tallies.get(&entry.path);
                tally.map_or(u8::MAX, |tally| tally.template_score)
            }),
            Self::Library => sort_by(positions, scan, |entry| {
                let tally = scan.tallies.get(&entry.path);
                tally.map_or(u8::MAX, |tally| tally.library_score)
            }),
            Self::LastUse => sort_by(positions, scan, |entry| {
                Reverse(scan.usage.of(&scan.catalog, entry).map(|used| used.last))
            }),
        }
    }
}

fn sort_by<K: Ord>(positions: &mut [usize], scan: &ScanResults, key: impl Fn(&Entry) -> K) {
    positions.sort_by_cached_key(|&position| key(&scan.catalog.entries[position]));
}
