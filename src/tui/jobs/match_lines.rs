//! Reads the files of some matches, to find the line that shows why each is one.

use std::sync::Arc;

use crate::catalog::{Catalog, EntryId};
use crate::search::{MatchLine, MatchLineFinder};

pub struct MatchLinesWanted {
    /// Tells the answer to this query from a late one to an earlier query.
    pub generation: u64,
    pub finder: MatchLineFinder,
    pub catalog: Arc<Catalog>,
    pub positions: Vec<usize>,
}

pub struct MatchLinesFound {
    pub generation: u64,
    pub lines: Vec<(EntryId, Option<MatchLine>)>,
}

impl MatchLinesWanted {
    pub fn find(mut self) -> MatchLinesFound {
        let entries = self
            .positions
            .iter()
            .map(|position| &self.catalog.entries[*position]);
        MatchLinesFound {
            generation: self.generation,
            lines: entries
                .map(|entry| (entry.id(), self.finder.find(entry)))
                .collect(),
        }
    }
}
