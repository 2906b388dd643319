//! Which rows the catalog pane shows, in which order, and which is selected.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ratatui_textarea::{CursorMove, TextArea};
use strum::VariantArray;

use crate::catalog::{Catalog, Entry, EntryId, Kind, Provenance, Scope};
use crate::search::{Facts, Query, SearchIndex};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Sort {
    Name,
    Status,
    Source,
    Tokens,
    Template,
    Library,
    #[strum(to_string = "last use")]
    LastUse,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    /// Its position in the catalog.
    Entry(usize),
    Group {
        title: String,
        count: usize,
        is_folded: bool,
    },
}

/// The selection by identity, which outlasts a change of rows.
#[derive(Clone, Debug, PartialEq)]
enum Anchor {
    Entry(EntryId),
    Group(String),
}

pub struct List {
    pub kind: Kind,
    pub sort: Sort,
    pub search: TextArea<'static>,
    pub query: Query,
    pub rows: Vec<Row>,
    pub matches: usize,
    pub selected: usize,
    pub offset: usize,
    pub widest_name: usize,
    /// When nothing of this kind matches: another kind in which something does, and how much.
    pub elsewhere: Option<(Kind, usize)>,
    /// The rows must be worked out again.
    pub is_stale: bool,
    folded: BTreeSet<String>,
    /// `None` means the first row, whatever that becomes.
    anchor: Option<Anchor>,
}

impl List {
    pub fn new(query: &str) -> Self {
        let mut list = Self {
            kind: Kind::Skill,
            sort: Sort::Name,
            search: TextArea::default(),
            query: Query::default(),
            rows: Vec::new(),
            matches: 0,
            selected: 0,
            offset: 0,
            widest_name: 0,
            elsewhere: None,
            is_stale: true,
            folded: BTreeSet::new(),
            anchor: None,
        };
        list.search.insert_str(text::one_line(query));
        list.search.move_cursor(CursorMove::End);
        list.query_changed();
        list
    }

    pub fn query_text(&self) -> &str {
        self.search.lines().first().map_or("", String::as_str)
    }

    pub fn query_changed(&mut self) {
        self.query = Query::parse(self.query_text());
        self.restart();
    }

    /// The entry that was found stays selected among all the others.
    pub fn clear_query(&mut self, catalog: &Catalog) {
        self.hold(catalog);
        (self.search, self.query, self.is_stale) = (TextArea::default(), Query::default(), true);
    }

    /// Selects an entry, whatever hides it now.
    pub fn reveal(&mut self, entry: &Entry) {
        (self.search, self.query, self.is_stale) = (TextArea::default(), Query::default(), true);
        (self.kind, self.anchor) = (entry.kind(), Some(Anchor::Entry(entry.id())));
        self.folded.clear();
    }

    /// Goes to the top of new rows.
    pub fn restart(&mut self) {
        (self.anchor, self.selected, self.offset, self.is_stale) = (None, 0, 0, true);
    }

    pub fn selected_position(&self) -> Option<usize> {
        if let Some(Row::Entry(position)) = self.rows.get(self.selected) {
            Some(*position)
        } else {
            None
        }
    }

    pub fn select(&mut self, row: usize, catalog: &Catalog) {
        self.selected = row.min(self.rows.len().saturating_sub(1));
        self.anchor = self.rows.get(self.selected).and_then(|row| match row {
            Row::Entry(position) => Some(Anchor::Entry(catalog.entries.get(*position)?.id())),
            Row::Group { title, .. } => Some(Anchor::Group(title.clone())),
        });
    }

    /// Keeps the selected row selected, whatever changes next.
    pub fn hold(&mut self, catalog: &Catalog) {
        if self.anchor.is_none() {
            self.select(self.selected, catalog);
        }
    }

    pub fn toggle_fold(&mut self, catalog: &Catalog) {
        self.hold(catalog);
        if let Some(Row::Group { title, .. }) = self.rows.get(self.selected) {
            if !self.folded.remove(title) {
                self.folded.insert(title.clone());
            }
            self.is_stale = true;
        }
    }

    /// Whether new audits or usage can change the rows.
    pub fn depends_on_results(&self) -> bool {
        self.query.has_filters() || !matches!(self.sort, Sort::Name | Sort::Source | Sort::Tokens)
    }

    pub fn rebuild(&mut self, haystack: &SearchIndex, facts: Facts) {
        let catalog = facts.catalog;
        let search = |kind: Kind| self.query.search(haystack, facts, catalog.range_of(kind));
        let mut positions = search(self.kind);
        let others = Kind::VARIANTS
            .iter()
            .filter(|_| positions.is_empty() && self.query.has_words());
        self.elsewhere = others
            .map(|kind| (*kind, search(*kind).len()))
            .find(|(_, count)| *count > 0);
        self.order(&mut positions, facts);
        self.matches = positions.len();
        self.widest_name = haystack.widest_name(&positions);
        self.rows = if self.sort == Sort::Source {
            self.grouped(positions, catalog)
        } else {
            positions.into_iter().map(Row::Entry).collect()
        };

        let wanted = self.anchor.as_ref().and_then(|anchor| {
            if let Anchor::Entry(id) = anchor {
                catalog.position(id)
            } else {
                None
            }
        });
        let found = self.rows.iter().position(|row| match (row, &self.anchor) {
            (Row::Entry(position), _) => Some(*position) == wanted || self.anchor.is_none(),
            (Row::Group { title, .. }, anchor) => {
                matches!(anchor, Some(Anchor::Group(held)) if held == title)
            }
        });
        // The selected row stays on its line of the screen.
        let from_top = self.selected.saturating_sub(self.offset);
        self.selected = found
            .unwrap_or(self.selected)
            .min(self.rows.len().saturating_sub(1));
        self.offset = if self.anchor.is_none() {
            0
        } else {
            self.selected.saturating_sub(from_top)
        };
        self.is_stale = false;
    }

    /// What most needs attention comes first.
    fn order(&self, positions: &mut [usize], facts: Facts) {
        let entry = |position: &usize| &facts.catalog.entries[*position];
        let tally = |position: &usize| facts.tallies.get(&entry(position).path);
        match self.sort {
            Sort::Name | Sort::Source => {}
            Sort::Status => positions.sort_by_cached_key(|it| {
                Reverse(tally(it).map(|tally| (tally.counts.errors, tally.counts.warnings)))
            }),
            Sort::Tokens => positions.sort_by_cached_key(|it| Reverse(entry(it).tokens_on_use())),
            Sort::Template => {
                positions.sort_by_cached_key(|it| tally(it).map_or(u8::MAX, |tally| tally.template))
            }
            Sort::Library => {
                positions.sort_by_cached_key(|it| tally(it).map_or(u8::MAX, |tally| tally.library))
            }
            Sort::LastUse => positions.sort_by_cached_key(|it| {
                Reverse(
                    facts
                        .usage
                        .of(facts.catalog, entry(it))
                        .map(|used| used.last),
                )
            }),
        }
    }

    fn grouped(&self, positions: Vec<usize>, catalog: &Catalog) -> Vec<Row> {
        let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for position in positions {
            groups
                .entry(group_title(&catalog.entries[position], catalog))
                .or_default()
                .push(position);
        }
        let rows = |(title, members): (String, Vec<usize>)| {
            let (count, is_folded) = (members.len(), self.folded.contains(&title));
            std::iter::once(Row::Group {
                title,
                count,
                is_folded,
            })
            .chain(
                members
                    .into_iter()
                    .filter(move |_| !is_folded)
                    .map(Row::Entry),
            )
        };
        groups.into_iter().flat_map(rows).collect()
    }
}

fn group_title(entry: &Entry, catalog: &Catalog) -> String {
    match (&entry.provenance, entry.pack()) {
        (Provenance::Plugin(plugin), _) => format!("plugin {}", plugin.id),
        (Provenance::Gstack(_), _) => "pack gstack".to_owned(),
        (Provenance::Locked(lock), _) => format!("npx {}", lock.source),
        (_, Some(pack)) => format!("pack {pack}"),
        _ if entry.scope == Scope::Path => {
            let plugin = entry
                .routes
                .first()
                .and_then(|route| route.plugin_folder.as_ref());
            catalog
                .environment()
                .shorten(plugin.unwrap_or(&entry.library))
        }
        _ => entry.source_word().to_owned(),
    }
}
