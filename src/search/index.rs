//! What the browser's search reads of each entry, prepared once so that a keystroke only matches.

use nucleo::Utf32String;

use crate::catalog::{Catalog, Entry};
use crate::text;

/// One item for each entry of a catalog, at the same position.
#[derive(Debug, Default)]
pub struct SearchIndex {
    items: Vec<SearchItem>,
}

/// One entry, in the forms that matching needs.
#[derive(Debug)]
pub(super) struct SearchItem {
    /// The name as it is shown, with its plugin's prefix.
    pub full_name: Utf32String,
    /// The width of the full name, in terminal cells.
    full_name_width: usize,
    /// The description, in lower case.
    pub description: String,
}

impl SearchIndex {
    pub fn of(catalog: &Catalog) -> Self {
        let items = catalog.entries.iter().map(SearchItem::of);
        Self {
            items: items.collect(),
        }
    }

    /// The width in cells of the widest full name among the entries at `positions`.
    pub fn widest_name(&self, positions: &[usize]) -> usize {
        let items = positions.iter().filter_map(|position| self.get(*position));
        items.map(|item| item.full_name_width).max().unwrap_or(0)
    }

    pub(super) fn get(&self, position: usize) -> Option<&SearchItem> {
        self.items.get(position)
    }
}

impl SearchItem {
    fn of(entry: &Entry) -> Self {
        let full_name = entry.full_name();
        let shown = text::visible(&full_name);
        Self {
            full_name: Utf32String::from(&*shown),
            full_name_width: text::width(&shown),
            description: entry.own_description().to_lowercase(),
        }
    }
}
