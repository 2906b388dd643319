//! For tests: a front end that compares what a live catalog publishes with a fresh scan.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::folder_watcher::WatchState;
use super::live_catalog::LiveCatalog;
use super::request::{AuditCoverage, ScanRequest};
use super::update::ScanUpdate;
use crate::audit::{Auditor, Policy, Tallies};
use crate::catalog::{Catalog, Entry, Kind, Sources};
use crate::config::{Config, Environment, WatchMode};

/// How long the live catalog may stay silent while it is still wrong.
const PATIENCE: Duration = Duration::from_secs(20);
/// This much silence means that the worker has finished.
const REST: Duration = Duration::from_secs(3);

/// All that is compared about each skill, by its path.
pub type SkillRows = BTreeMap<PathBuf, String>;

fn rows_of(catalog: &Catalog, tallies: &Tallies) -> SkillRows {
    let skills = catalog.of_kind(Kind::Skill).iter();
    skills
        .map(|entry| (entry.path.to_path_buf(), describe(entry, tallies)))
        .collect()
}

fn describe(entry: &Entry, tallies: &Tallies) -> String {
    let routes: Vec<_> = entry.routes.iter().map(|route| &route.path).collect();
    format!(
        "{} {} {} {routes:?} {:?}",
        entry.name,
        entry.summary.description,
        entry.source_word(),
        tallies.get(&entry.path)
    )
}

pub fn rows_of_fresh_scan(environment: &Environment) -> SkillRows {
    let catalog = Catalog::scan(environment, &Sources::Installed(Vec::new()));
    let auditor = Auditor::new(&catalog, None, Policy::default());
    let skills = catalog.of_kind(Kind::Skill).iter();
    let tallies = skills
        .map(|entry| (entry.path.clone(), auditor.audit(entry).tally()))
        .collect();
    rows_of(&catalog, &tallies)
}

fn rows_only_in(rows: &SkillRows, others: &SkillRows) -> SkillRows {
    let mut differing = rows.clone();
    differing.retain(|path, row| others.get(path) != Some(row));
    differing
}

pub fn policy_with(watch: WatchMode) -> Policy {
    let config = Config {
        watch,
        ..Config::default()
    };
    Policy {
        config: Arc::new(config),
        ..Policy::default()
    }
}

/// How many updates of each kind have been published.
#[derive(Debug, Default, PartialEq)]
pub struct UpdateCounts {
    pub catalogs: usize,
    /// One for each skill that was published as changed.
    pub changes: usize,
    pub rests: usize,
}

/// Stands in for a front end: it knows only what the live catalog has published.
pub struct Subscriber {
    pub live_catalog: LiveCatalog,
    pub updates: Receiver<ScanUpdate>,
    catalog: Option<Arc<Catalog>>,
    tallies: Tallies,
    pub counts: UpdateCounts,
    pub watch_state: Option<WatchState>,
}

impl Subscriber {
    pub fn start(environment: &Environment, watch: WatchMode) -> Self {
        let request = ScanRequest {
            environment: environment.clone(),
            sources: Sources::Installed(Vec::new()),
            policy: policy_with(watch),
            coverage: AuditCoverage::AllSkills,
        };
        let (sender, updates) = mpsc::channel();
        let live_catalog = LiveCatalog::start(request, move |update| {
            sender.send(update).ok();
        });
        Self {
            live_catalog,
            updates,
            catalog: None,
            tallies: Tallies::default(),
            counts: UpdateCounts::default(),
            watch_state: None,
        }
    }

    pub fn rows(&self) -> SkillRows {
        match &self.catalog {
            Some(catalog) => rows_of(catalog, &self.tallies),
            None => SkillRows::new(),
        }
    }

    pub fn wait_for(&mut self, expected: &SkillRows) {
        while self.rows() != *expected {
            let Ok(update) = self.updates.recv_timeout(PATIENCE) else {
                panic!(
                    "live: {:#?}\nfresh: {:#?}",
                    rows_only_in(&self.rows(), expected),
                    rows_only_in(expected, &self.rows())
                );
            };
            self.apply(update);
        }
    }

    fn apply(&mut self, update: ScanUpdate) {
        match &update {
            ScanUpdate::Catalog(_) => self.counts.catalogs += 1,
            ScanUpdate::Changed(skills) => self.counts.changes += skills.len(),
            ScanUpdate::Settled => self.counts.rests += 1,
            _ => {}
        }
        match update {
            ScanUpdate::Catalog(snapshot) => self.catalog = Some(snapshot.catalog),
            ScanUpdate::Audited(skills) | ScanUpdate::Changed(skills) => {
                for skill in skills {
                    self.tallies.insert(skill.path, skill.tally);
                }
            }
            ScanUpdate::Watch(state) => self.watch_state = Some(state),
            ScanUpdate::Auditor { .. } | ScanUpdate::Indexed(_) | ScanUpdate::Settled => {}
        }
    }

    /// Waits until the worker has settled, and then counts from nothing.
    pub fn wait_until_settled(&mut self) {
        while self.counts.rests == 0 {
            self.apply(self.updates.recv_timeout(PATIENCE).unwrap());
        }
        self.counts = UpdateCounts::default();
    }

    /// Waits for another catalog, and for the work that follows from it.
    pub fn wait_for_catalog(&mut self) {
        self.counts = UpdateCounts::default();
        while self.counts.catalogs == 0 {
            self.apply(self.updates.recv_timeout(PATIENCE).unwrap());
        }
        self.counts = UpdateCounts::default();
        self.wait_until_settled();
    }

    pub fn wait_for_rest(&mut self) {
        while let Ok(update) = self.updates.recv_timeout(REST) {
            self.apply(update);
        }
    }
}
