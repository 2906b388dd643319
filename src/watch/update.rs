//! What the worker publishes.

use std::path::Path;
use std::sync::Arc;

use super::folder_watcher::WatchState;
use crate::audit::{Auditor, Tally};
use crate::catalog::Catalog;
use crate::search::{NameIndex, TextIndex};

/// Hands an update to the front end.
pub type Publish = Arc<dyn Fn(ScanUpdate) + Send + Sync>;

/// One piece of news from the worker thread.
pub enum ScanUpdate {
    /// This catalog replaces the one before.
    Catalog(CatalogSnapshot),
    /// This auditor replaces the one before, and any skill's audit may now come out differently.
    Auditor {
        auditor: Auditor,
        /// For a catalog of paths, the skills around them.
        neighbours: Option<Arc<Catalog>>,
    },
    /// The background audit has reached these skills.
    Audited(Vec<SkillTally>),
    /// These skills were audited again because their files changed. This may come before the new
    /// catalog, which takes longer to make.
    Changed(Vec<SkillTally>),
    /// This index of the text replaces the one before. It comes from a thread of its own.
    Indexed(TextIndex),
    /// The way in which changes are noticed is now this one.
    Watch(WatchState),
    /// There is nothing left to do until something changes.
    Settled,
}

/// A catalog with its indexes built, so that the thread that draws never has to build them.
#[derive(Clone)]
pub struct CatalogSnapshot {
    pub catalog: Arc<Catalog>,
    pub names: Arc<NameIndex>,
    /// False while the first scan is still adding rows.
    pub is_complete: bool,
}

impl CatalogSnapshot {
    /// The snapshot of a scan that has ended.
    pub fn complete(catalog: Catalog) -> Self {
        catalog.build_indexes();
        Self {
            names: Arc::new(NameIndex::of(&catalog)),
            catalog: Arc::new(catalog),
            is_complete: true,
        }
    }

    /// The snapshot of a scan that is still going on.
    pub fn partial(catalog: Catalog) -> Self {
        Self {
            is_complete: false,
            ..Self::complete(catalog)
        }
    }
}

/// The outcome of one skill's audit, in numbers.
pub struct SkillTally {
    /// The path of the skill's entry in the catalog.
    pub path: Arc<Path>,
    pub tally: Tally,
}
