//! The rows of the list, and how entries are grouped by where they came from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::catalog::{Catalog, Entry, Provenance, Scope};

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
        match self {
            Self::Entry(position) => catalog.entries.get(*position),
            Self::Group { .. } => None,
        }
    }
}

/// The rows for `positions` under a heading for each source. A folded group has only its heading.
pub fn grouped_rows(
    positions: Vec<usize>,
    folded: &BTreeSet<String>,
    catalog: &Catalog,
) -> Vec<ListRow> {
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for position in positions {
        let title = group_title(&catalog.entries[position], catalog);
        groups.entry(title).or_default().push(position);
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
        match plugin_folder(entry) {
            Some(folder) => catalog.environment().shorten(folder),
            None => entry.library_id.title(catalog.environment()),
        }
    } else {
        entry.source_word().to_owned()
    }
}

/// The folder of the plugin that an entry was found in, when it was opened by its path.
pub fn plugin_folder(entry: &Entry) -> Option<&Path> {
    entry.routes.first()?.plugin_folder.as_deref()
}
