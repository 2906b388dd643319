//! The orders that the list can be in, in the browser and on the command line.

use std::cmp::Reverse;

use super::filter::{FilterContext, FilterNeeds};
use crate::catalog::Entry;

/// What the rows are sorted by.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::Display, clap::ValueEnum,
)]
#[strum(serialize_all = "lowercase")]
pub enum SortOrder {
    // Under a query, this leaves the best match first.
    #[default]
    Name,
    Status,
    Source,
    Tokens,
    #[strum(to_string = "always-on cost")]
    AlwaysOn,
    Template,
    Library,
    #[strum(to_string = "last use")]
    LastUse,
}

/// An order and its direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sorting {
    pub order: SortOrder,
    pub is_reversed: bool,
}

impl Sorting {
    pub fn needs(self) -> FilterNeeds {
        match self.order {
            SortOrder::Name | SortOrder::Source | SortOrder::Tokens | SortOrder::AlwaysOn => {
                FilterNeeds::Nothing
            }
            SortOrder::Status | SortOrder::Template | SortOrder::Library => FilterNeeds::Audits,
            SortOrder::LastUse => FilterNeeds::Usage,
        }
    }

    /// What comes first, in words.
    pub fn direction(self) -> &'static str {
        let (usual, reversed) = match self.order {
            SortOrder::Name | SortOrder::Source => ("A to Z", "Z to A"),
            SortOrder::Status => ("worst first", "best first"),
            SortOrder::Tokens | SortOrder::AlwaysOn => ("largest first", "smallest first"),
            SortOrder::Template | SortOrder::Library => ("lowest first", "highest first"),
            SortOrder::LastUse => ("latest first", "oldest first"),
        };
        if self.is_reversed { reversed } else { usual }
    }

    /// Sorts positions in the catalog. Ties keep the order that the search gave them.
    pub fn sort(self, positions: &mut [usize], context: FilterContext) {
        let entries = &context.catalog.entries;
        let tally = |entry: &Entry| context.tallies.get(&entry.path);
        match self.order {
            SortOrder::Name if self.is_reversed => positions.reverse(),
            SortOrder::Name => {}
            SortOrder::Source => {
                self.sort_by(positions, entries, |entry| entry.source_word().to_owned())
            }
            SortOrder::Status => self.sort_by(positions, entries, |entry| {
                Reverse(tally(entry).map(|tally| (tally.counts.errors, tally.counts.warnings)))
            }),
            SortOrder::Tokens => {
                self.sort_by(positions, entries, |entry| Reverse(entry.tokens_on_use()))
            }
            SortOrder::AlwaysOn => {
                self.sort_by(positions, entries, |entry| Reverse(entry.tokens_always()))
            }
            SortOrder::Template => {
                self.sort_by(positions, entries, |entry| {
                    tally(entry).map_or(u8::MAX, |tally| tally.template_score)
                });
            }
            SortOrder::Library => {
                self.sort_by(positions, entries, |entry| {
                    tally(entry).map_or(u8::MAX, |tally| tally.library_score)
                });
            }
            SortOrder::LastUse => self.sort_by(positions, entries, |entry| {
                Reverse(
                    context
                        .usage
                        .of(context.catalog, entry)
                        .map(|used| used.last),
                )
            }),
        }
    }

    fn sort_by<K: Ord>(
        self,
        positions: &mut [usize],
        entries: &[Entry],
        key: impl Fn(&Entry) -> K,
    ) {
        if self.is_reversed {
            positions.sort_by_cached_key(|&position| Reverse(key(&entries[position])));
        } else {
            positions.sort_by_cached_key(|&position| key(&entries[position]));
        }
    }
}
