//! The rows of the list, and how entries are grouped by where they came from.

use std::collections::{BTreeMap, BTreeSet};

use crate::catalog::{Catalog, Entry, Provenance, Scope};
use crate::report::cells::opened_plugin_folder;
use crate::search::Sorting;

/// One row of the list.
#[derive(Clone, Debug, PartialEq)]
pub enum ListRow {
    /// The entry at this position in the catalog.
    Entry(usize),
    /// The heading of a group of entries.
    Group {
        title: String,
        count: usize,
        is_folded: bool,
    },
}

impl ListRow {
    pub fn position(&self) -> Option<usize> {
        match self {
            Self::Entry(position) => Some(*position),
            Self::Group { .. } => None,
        }
    }

    pub fn entry<'a>(&self, catalog: &'a Catalog) -> Option<&'a Entry> {
        catalog.entries.get(self.position()?)
    }
}

/// The rows for `positions` under a heading for each source. A folded group has only its heading.
pub fn grouped_rows(
    positions: Vec<usize>,
    sorting: Sorting,
    folded: &BTreeSet<String>,
    catalog: &Catalog,
) -> Vec<ListRow> {
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for position in positions {
        let title = group_title(&catalog.entries[position], catalog);
        groups.entry(title).or_default().push(position);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    if sorting.is_reversed {
        groups.reverse();
    }
    let mut rows = Vec::new();
    for (title, members) in groups {
        let is_folded = folded.contains(&title);
        rows.push(ListRow::Group {
            title,
            count: members.len(),
            is_folded,
        });
        if !is_folded {
            rows.extend(members.into_iter().map(ListRow::Entry));
        }
    }
    rows
}

fn group_title(entry: &Entry, catalog: &Catalog) -> String {
    match &entry.provenance {
        Provenance::Plugin(plugin) => return format!("plugin {}", plugin.id),
        Provenance::Gstack(_) => return "pack gstack".to_owned(),
        Provenance::Locked(lock) => return format!("npx {}", lock.source),
        _ => {}
    }
    if let Some(pack) = entry.pack() {
        format!("pack {pack}")
    } else if entry.scope == Scope::Path {
        match opened_plugin_folder(entry) {
            Some(folder) => catalog.environment().shorten(folder),
            None => entry.library_id.title(catalog.environment()),
        }
    } else {
        entry.source_word().to_owned()
    }
}
