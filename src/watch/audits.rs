//! The first-stage results of every skill, and the queue of those still to do.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::audit::{Auditor, SkillAnalysis, Tally};
use crate::catalog::{Catalog, Entry, EntryId, Kind};

#[derive(Default)]
pub struct Audits {
    examined: FxHashMap<Arc<Path>, SkillAnalysis>,
    queue: VecDeque<Arc<Path>>,
}

pub fn skill_at<'a>(catalog: &'a Catalog, path: &Arc<Path>) -> Option<&'a Entry> {
    catalog.get(&EntryId::File(Kind::Skill, path.clone()))
}

impl Audits {
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    /// Queues every skill. Those that were examined need only the second stage.
    pub fn queue_all(&mut self, catalog: &Catalog) {
        self.queue = catalog
            .of_kind(Kind::Skill)
            .iter()
            .map(|entry| entry.path.clone())
            .collect();
    }

    pub fn queue_first(&mut self, paths: Vec<Arc<Path>>) {
        paths
            .into_iter()
            .rev()
            .filter(|path| !self.examined.contains_key(path))
            .for_each(|path| self.queue.push_front(path));
    }

    pub fn forget(&mut self, path: &Path) {
        self.examined.remove(path);
    }

    pub fn keep_only(&mut self, catalog: &Catalog) {
        self.examined
            .retain(|path, _| skill_at(catalog, path).is_some());
    }

    /// The skills that looked for a path outside themselves, and would now get another answer.
    pub fn outdated_by_surroundings(&self) -> Vec<Arc<Path>> {
        let outdated = self.examined.par_iter().filter(|(_, it)| {
            it.probes
                .iter()
                .any(|(path, existed)| path.exists() != *existed)
        });
        outdated.map(|(path, _)| path.clone()).collect()
    }

    pub fn outside_links(&self) -> impl Iterator<Item = &PathBuf> {
        self.examined
            .values()
            .flat_map(|examination| &examination.outside_links)
    }

    /// A short stretch of the queue, so that a change never waits long behind it.
    pub fn next_batch(&mut self, catalog: &Catalog, auditor: &Auditor) -> Vec<(Arc<Path>, Tally)> {
        const EFFORT: usize = 16;
        const SECOND_STAGES_PER_FIRST: usize = 16;
        let mut effort = 0;
        let is_within = |path: &&Arc<Path>| {
            effort += if self.examined.contains_key(*path) {
                1
            } else {
                SECOND_STAGES_PER_FIRST
            };
            effort <= EFFORT * SECOND_STAGES_PER_FIRST
        };
        let count = self.queue.iter().take_while(is_within).count();
        let entries: Vec<_> = self
            .queue
            .drain(..count)
            .filter_map(|path| skill_at(catalog, &path))
            .collect();
        self.audit(&entries, auditor)
    }

    pub fn audit(&mut self, entries: &[&Entry], auditor: &Auditor) -> Vec<(Arc<Path>, Tally)> {
        let config = &auditor.policy.config;
        let audit = |entry: &&Entry| {
            let is_configured = |rule| {
                config
                    .rules_for(&entry.path)
                    .any(|rules| rules.levels.contains_key(&rule))
            };
            let examination = self
                .examined
                .get(&entry.path)
                .cloned()
                .unwrap_or_else(|| SkillAnalysis::of(entry).slim(is_configured));
            (
                entry.path.clone(),
                auditor.conclude(entry, examination.clone()).tally(),
                examination,
            )
        };
        let audited: Vec<_> = entries.par_iter().map(audit).collect();
        let keep = |(path, tally, examination): (Arc<Path>, Tally, SkillAnalysis)| {
            self.examined.insert(path.clone(), examination);
            (path, tally)
        };
        audited.into_iter().map(keep).collect()
    }
}
