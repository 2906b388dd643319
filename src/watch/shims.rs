//! SHIM: earlier names, until their users have moved.
#![allow(deprecated, non_upper_case_globals)]

use std::path::Path;
use std::sync::Arc;

use super::folder_watcher::WatchState;
use super::latest_job::LatestJobWorker;
use super::live_catalog::LiveCatalog;
use super::priority::lower_thread_priority;
use super::request::{AuditCoverage, ScanRequest};
use super::update::{ScanUpdate, SkillTally};
use crate::audit::{Auditor, Policy, Tally};
use crate::catalog::{Catalog, Sources};
use crate::config::Environment;
use crate::search::SearchIndex;

#[deprecated(note = "use CatalogSnapshot")]
#[derive(Clone)]
pub struct Snapshot {
    pub catalog: Arc<Catalog>,
    pub haystack: Arc<SearchIndex>,
    pub is_complete: bool,
}

#[deprecated(note = "use ScanUpdate")]
pub enum Update {
    Catalog(Snapshot),
    Auditor(Auditor, Option<Arc<Catalog>>),
    Audited(Vec<(Arc<Path>, Tally)>),
    Changed(Vec<(Arc<Path>, Tally)>),
    Watch(WatchState),
    Settled,
}

fn old(update: ScanUpdate) -> Update {
    let pairs = |all: Vec<SkillTally>| all.into_iter().map(|one| (one.path, one.tally)).collect();
    match update {
        ScanUpdate::Catalog(new) => Update::Catalog(Snapshot {
            catalog: new.catalog,
            haystack: new.search_index,
            is_complete: new.is_complete,
        }),
        ScanUpdate::Auditor {
            auditor,
            neighbours,
        } => Update::Auditor(auditor, neighbours),
        ScanUpdate::Audited(tallies) => Update::Audited(pairs(tallies)),
        ScanUpdate::Changed(tallies) => Update::Changed(pairs(tallies)),
        ScanUpdate::Watch(state) => Update::Watch(state),
        ScanUpdate::Settled => Update::Settled,
    }
}

#[deprecated(note = "use AuditCoverage")]
pub type Coverage = AuditCoverage;

impl AuditCoverage {
    #[deprecated(note = "use AllSkills")]
    pub const Everything: Self = Self::AllSkills;
    #[deprecated(note = "use ChangedSkills")]
    pub const Changes: Self = Self::ChangedSkills;
}

#[deprecated(
    note = "use LiveCatalog::start(ScanRequest, publish); focus is audit_first, touch is report_change"
)]
pub struct Live(LiveCatalog);

impl Live {
    pub fn start(
        environment: Environment,
        sources: Sources,
        policy: Policy,
        coverage: AuditCoverage,
        publish: impl Fn(Update) + Send + 'static,
    ) -> Self {
        let request = ScanRequest {
            environment,
            sources,
            policy,
            coverage,
        };
        Self(LiveCatalog::start(request, move |update| {
            publish(old(update))
        }))
    }
    pub fn rescan(&self) {
        self.0.rescan()
    }
    pub fn focus(&self, paths: Vec<Arc<Path>>) {
        self.0.audit_first(paths)
    }
    pub fn set_policy(&self, policy: Policy) {
        self.0.set_policy(policy)
    }
    pub fn touch(&self, path: &Path) {
        self.0.report_change(path)
    }
}

#[deprecated(note = "use LatestJobWorker")]
pub type Slot = LatestJobWorker;

#[deprecated(note = "use lower_thread_priority")]
pub fn yield_to_the_user() {
    lower_thread_priority()
}
