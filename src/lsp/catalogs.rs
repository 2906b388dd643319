//! The live catalogs around the skills that have an open document.
//!
//! All installed skills share one catalog. A skill that is anywhere else gets one of its own.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::client;
use crate::audit::{Auditor, Policy};
use crate::catalog::{Catalog, Installation, Sources};
use crate::config::Environment;
use crate::text;
use crate::watch::{AuditCoverage, LiveCatalog, ScanRequest, ScanUpdate};

/// Names one open catalog. An id is never reused, so a late update cannot reach another catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CatalogId(usize);

/// Is called on a catalog's own thread with each of its updates.
pub type UpdateHandler = Arc<dyn Fn(CatalogId, ScanUpdate) + Send + Sync>;

/// The latest state of one live catalog.
pub struct OpenCatalog {
    pub catalog: Arc<Catalog>,
    pub auditor: Auditor,
    /// Keeps the updates coming until it is dropped.
    _worker: LiveCatalog,
}

/// Starts catalogs as they are needed, and holds them.
pub struct OpenCatalogs {
    environment: Environment,
    policy: Policy,
    on_update: UpdateHandler,
    by_id: BTreeMap<CatalogId, OpenCatalog>,
    started: usize,
}

impl OpenCatalogs {
    pub fn new(environment: Environment, policy: Policy, on_update: UpdateHandler) -> Self {
        Self {
            environment,
            policy,
            on_update,
            by_id: BTreeMap::new(),
            started: 0,
        }
    }

    pub fn get(&self, id: CatalogId) -> Option<&OpenCatalog> {
        self.by_id.get(&id)
    }

    /// The catalog for the skill in `skill_folder`, which is started if it is not open yet.
    pub fn find_or_start(&mut self, skill_folder: &Path) -> CatalogId {
        let sources = self.sources_for(skill_folder);
        for (id, open) in &self.by_id {
            if open.catalog.installation.sources == sources {
                return *id;
            }
        }
        Arc::make_mut(&mut self.policy.config).add_project(&self.environment, skill_folder);
        self.start(sources)
    }

    /// Stops every catalog that is not needed any more.
    pub fn keep_only(&mut self, is_needed: impl Fn(CatalogId) -> bool) {
        self.by_id.retain(|id, _| is_needed(*id));
    }

    pub fn apply_update(&mut self, id: CatalogId, update: ScanUpdate) {
        let Some(open) = self.by_id.get_mut(&id) else {
            return;
        };
        match update {
            ScanUpdate::Catalog(snapshot) if snapshot.is_complete => {
                open.catalog = snapshot.catalog
            }
            ScanUpdate::Auditor { auditor, .. } => open.auditor = auditor,
            _ => {}
        }
    }

    fn sources_for(&self, skill_folder: &Path) -> Sources {
        let installed = Sources::Installed(self.policy.config.roots.clone());
        if Installation::load(&self.environment, &installed).covers(skill_folder) {
            installed
        } else {
            Sources::of_paths(vec![skill_folder.to_owned()], &self.policy.config)
        }
    }

    /// Scans once on this thread, so that the very first diagnostics are already right.
    fn start(&mut self, sources: Sources) -> CatalogId {
        let catalog = Catalog::scan(&self.environment, &sources);
        report_what_is_unread(&catalog);
        let auditor = Auditor::new(&catalog, catalog.neighbours().as_ref(), self.policy.clone());
        self.started += 1;
        let id = CatalogId(self.started);
        let request = ScanRequest {
            environment: self.environment.clone(),
            sources,
            policy: self.policy.clone(),
            coverage: AuditCoverage::ChangedSkills,
        };
        let on_update = self.on_update.clone();
        let open = OpenCatalog {
            catalog: Arc::new(catalog),
            auditor,
            _worker: LiveCatalog::start(request, move |update| on_update(id, update)),
        };
        self.by_id.insert(id, open);
        id
    }
}

/// Writes to the editor's log what the scan skipped or could not read.
fn report_what_is_unread(catalog: &Catalog) {
    if let Some(notice) = catalog.ignored_notice() {
        client::log(&text::visible(&notice));
    }
    for problem in &catalog.problems {
        let message = problem.to_string();
        client::log(&text::visible(&message));
    }
}
