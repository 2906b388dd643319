//! What the background threads have found so far.

use std::mem;
use std::sync::Arc;

use crate::audit::{Auditor, Tallies};
use crate::catalog::{Catalog, FolderTree, IgnoreMode, Installation, Kind, Sources};
use crate::config::Environment;
use crate::inspect::Usage;
use crate::search::{FilterContext, SearchIndex};
use crate::watch::{CatalogSnapshot, WatchState};

/// The newest catalog, and what has been worked out from it.
pub struct ScanResults {
    pub catalog: Arc<Catalog>,
    pub search_index: Arc<SearchIndex>,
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
        Self {
            catalog: Arc::new(Catalog::assemble(Arc::new(nothing), &FolderTree::default())),
            search_index: Arc::default(),
            is_complete: false,
            has_had_skills: false,
            auditor: None,
            neighbours: None,
            tallies: Tallies::default(),
            usage: Arc::default(),
            watch: None,
        }
    }

    /// Takes in a newer catalog, and returns the one before.
    pub fn replace_catalog(&mut self, new: CatalogSnapshot) -> CatalogSnapshot {
        if !new.catalog.of_kind(Kind::Skill).is_empty() {
            self.has_had_skills = true;
        }
        CatalogSnapshot {
            catalog: mem::replace(&mut self.catalog, new.catalog),
            search_index: mem::replace(&mut self.search_index, new.search_index),
            is_complete: mem::replace(&mut self.is_complete, new.is_complete),
        }
    }

    /// Whether the hosts' folders have been searched to the end, and hold no skill.
    pub fn found_nothing_installed(&self) -> bool {
        let has_skills = !self.catalog.of_kind(Kind::Skill).is_empty();
        self.is_complete && !self.catalog.installation.is_of_paths() && !has_skills
    }

    /// What the filters of a search look at.
    pub fn for_filters(&self) -> FilterContext<'_> {
        FilterContext {
            catalog: &self.catalog,
            tallies: &self.tallies,
            usage: &self.usage,
        }
    }
}
