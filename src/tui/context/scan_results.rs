//! What the background threads have found so far.

use std::mem;
use std::sync::{Arc, LazyLock, OnceLock};

use crate::audit::{Auditor, Tallies};
use crate::catalog::{Catalog, FolderTree, IgnoreMode, Installation, Kind, Sources};
use crate::config::Environment;
use crate::history::HistoryStatus;
use crate::inspect::Usage;
use crate::search::triggers::Listings;
use crate::search::{CatalogText, FilterContext, NameIndex, TextIndex};
use crate::watch::{CatalogSnapshot, WatchState};

/// The newest catalog, and what has been worked out from it.
pub struct ScanResults {
    pub catalog: Arc<Catalog>,
    pub names: Arc<NameIndex>,
    /// It arrives after the first scan, and then grows.
    text_index: Option<TextIndex>,
    catalog_text: OnceLock<CatalogText>,
    /// What each host shows its model, for the trigger test.
    pub listings: Arc<Listings>,
    /// Whether the first scan has ended.
    pub is_complete: bool,
    /// Whether any catalog so far has held a skill.
    pub has_had_skills: bool,
    /// It arrives after the first scan.
    pub auditor: Option<Auditor>,
    /// When the catalog is of paths that the user named: the skills that lie around them.
    pub neighbours: Option<Arc<Catalog>>,
    /// The counts and scores of the skills that have been audited.
    pub tallies: Tallies,
    pub usage: Arc<Usage>,
    /// The changes that the user has yet to accept.
    pub history: Arc<HistoryStatus>,
    /// It arrives once the watcher has started.
    pub watch: Option<WatchState>,
}

impl ScanResults {
    /// What is shown until the first rows arrive.
    pub fn empty(environment: &Environment) -> Self {
        let nothing = Installation::load(
            environment,
            &Sources::Paths(Vec::new(), IgnoreMode::ReadAll),
        );
        let catalog = Arc::new(Catalog::assemble(Arc::new(nothing), &FolderTree::default()));
        Self {
            listings: Arc::new(Listings::new(catalog.clone(), None)),
            catalog,
            names: Arc::default(),
            text_index: None,
            catalog_text: OnceLock::new(),
            is_complete: false,
            has_had_skills: false,
            auditor: None,
            neighbours: None,
            tallies: Tallies::default(),
            usage: Arc::default(),
            history: Arc::default(),
            watch: None,
        }
    }

    /// Takes in a newer catalog, and returns the one before.
    pub fn replace_catalog(&mut self, new: CatalogSnapshot) -> CatalogSnapshot {
        if !new.catalog.of_kind(Kind::Skill).is_empty() {
            self.has_had_skills = true;
        }
        self.catalog_text.take();
        self.listings = Arc::new(Listings::new(new.catalog.clone(), self.neighbours.clone()));
        CatalogSnapshot {
            catalog: mem::replace(&mut self.catalog, new.catalog),
            names: mem::replace(&mut self.names, new.names),
            is_complete: mem::replace(&mut self.is_complete, new.is_complete),
        }
    }

    pub fn set_neighbours(&mut self, neighbours: Option<Arc<Catalog>>) {
        self.listings = Arc::new(Listings::new(self.catalog.clone(), neighbours.clone()));
        self.neighbours = neighbours;
    }

    pub fn set_text_index(&mut self, index: TextIndex) {
        self.text_index = Some(index);
        self.catalog_text.take();
    }

    /// How much of the catalog's text can be searched, in percent, unless all of it can.
    pub fn indexing_progress(&self) -> Option<usize> {
        let total = self.catalog.entries.len().max(1);
        let unread = self.text_index.as_ref().map_or(total, |index| index.unread);
        (unread > 0).then(|| total.saturating_sub(unread) * 100 / total)
    }

    /// Whether the hosts' folders have been searched to the end, and hold no skill.
    pub fn found_nothing_installed(&self) -> bool {
        let has_skills = !self.catalog.of_kind(Kind::Skill).is_empty();
        self.is_complete && !self.catalog.installation.is_of_paths() && !has_skills
    }

    /// What the filters of a search look at.
    pub fn for_filters(&self) -> FilterContext<'_> {
        static NO_TEXT: LazyLock<TextIndex> = LazyLock::new(TextIndex::default);
        FilterContext {
            text_index: self.text_index.as_ref().unwrap_or(&NO_TEXT),
            catalog_text: &self.catalog_text,
            catalog: &self.catalog,
            tallies: &self.tallies,
            usage: &self.usage,
            history: &self.history,
        }
    }
}
