//! The lines that show why the entries match. They are read from the disk, and so come late.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::{Catalog, Entry, EntryId};
use crate::search::{MatchLine, MatchLineFinder, Query, Ranking};
use crate::tui::context::ScanResults;
use crate::tui::jobs::{BackgroundJob, MatchLinesFound, MatchLinesWanted};

/// The outcome of reading one entry.
struct FoundLine {
    generation: u64,
    /// It is `None` if the entry turned out not to match.
    line: Option<MatchLine>,
}

/// The lines that have been found, and the record of which have been asked for.
#[derive(Default)]
pub struct MatchLines {
    /// It grows whenever the lines that have been found may have become wrong.
    generation: u64,
    /// An old line is shown until its new one comes, so that the rows do not flicker.
    lines: FxHashMap<EntryId, FoundLine>,
    finder: Option<MatchLineFinder>,
    /// The positions of the entries that matched outside their names.
    by_text: FxHashSet<usize>,
    /// The generation and the positions that were last asked for.
    requested: (u64, Vec<usize>),
}

impl MatchLines {
    /// The query or the text has changed.
    pub fn mark_outdated(&mut self) {
        self.generation += 1;
    }

    pub fn set_ranking(&mut self, query: &Query, ranking: &Ranking) {
        let by_text = ranking.hits.iter().filter(|hit| !hit.is_by_name);
        self.by_text = by_text.map(|hit| hit.position).collect();
        self.finder = Some(MatchLineFinder::new(query, ranking));
        if self.by_text.is_empty() {
            self.lines.clear();
        }
    }

    pub fn are_needed(&self) -> bool {
        !self.by_text.is_empty()
    }

    pub fn of(&self, position: usize, entry: &Entry) -> Option<&MatchLine> {
        if !self.by_text.contains(&position) {
            return None;
        }
        self.lines.get(&entry.id())?.line.as_ref()
    }

    pub fn is_awaited(&self, position: usize, catalog: &Catalog) -> bool {
        if !self.by_text.contains(&position) {
            return false;
        }
        let known = self.lines.get(&catalog.entries[position].id());
        known.is_none_or(|found| found.generation != self.generation)
    }

    pub fn is_any_awaited(&self, catalog: &Catalog) -> bool {
        self.by_text
            .iter()
            .any(|position| self.is_awaited(*position, catalog))
    }

    /// The job for those of `positions` that lack their line, unless it has been started already.
    pub fn request(
        &mut self,
        positions: impl Iterator<Item = usize>,
        scan: &ScanResults,
    ) -> Option<BackgroundJob> {
        let positions: Vec<usize> = positions
            .filter(|position| self.is_awaited(*position, &scan.catalog))
            .collect();
        let wanted = (self.generation, positions.clone());
        if positions.is_empty() || wanted == self.requested {
            return None;
        }
        self.requested = wanted;
        Some(BackgroundJob::FindMatchLines(MatchLinesWanted {
            generation: self.generation,
            finder: self.finder.clone()?,
            catalog: scan.catalog.clone(),
            positions,
        }))
    }

    pub fn text_matches(&self) -> Vec<usize> {
        let mut positions: Vec<usize> = self.by_text.iter().copied().collect();
        positions.sort_unstable();
        positions
    }

    pub fn accept(&mut self, found: MatchLinesFound) {
        let MatchLinesFound { generation, lines } = found;
        if generation == self.generation {
            for (id, line) in lines {
                self.lines.insert(id, FoundLine { generation, line });
            }
        }
    }
}
