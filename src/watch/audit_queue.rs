//! The skills that are waiting for an audit, and the first-stage analyses of those that had one.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::update::SkillTally;
use crate::audit::{Auditor, SkillAnalysis};
use crate::catalog::{Catalog, Entry, Kind};

/// The cost of auditing a skill whose analysis is kept.
const REPEAT_AUDIT_COST: usize = 1;
/// The cost of auditing a skill that must be read and analysed first.
const FULL_AUDIT_COST: usize = 16;
/// What one batch may cost. It is small, so that a change never waits long behind a batch.
const BATCH_COST: usize = 16 * FULL_AUDIT_COST;

/// Audits skills a batch at a time, and analyses each only once until it is forgotten.
#[derive(Default)]
pub struct AuditQueue {
    waiting: VecDeque<Arc<Path>>,
    /// They are boxed, because a map has up to twice as many places as entries.
    analyses: FxHashMap<Arc<Path>, Box<SkillAnalysis>>,
}

impl AuditQueue {
    /// Whether no skill is waiting.
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Queues every skill, in the catalog's order, in place of those that were waiting.
    pub fn queue_all(&mut self, catalog: &Catalog) {
        let skills = catalog.of_kind(Kind::Skill);
        self.waiting = skills.iter().map(|entry| entry.path.clone()).collect();
    }

    /// Puts those of `paths` that have not been analysed at the front, in the order given.
    pub fn queue_first(&mut self, paths: &[Arc<Path>]) {
        for path in paths.iter().rev() {
            if !self.analyses.contains_key(path) {
                self.waiting.push_front(path.clone());
            }
        }
    }

    /// Drops a skill's analysis, so that its next audit reads it again.
    pub fn forget(&mut self, path: &Path) {
        self.analyses.remove(path);
    }

    /// Drops the analyses of the skills that `catalog` does not hold.
    pub fn forget_all_but(&mut self, catalog: &Catalog) {
        self.analyses
            .retain(|path, _| catalog.skill_at(path).is_some());
    }

    /// The skills that looked for a path outside themselves, and would now get another answer.
    pub fn skills_with_changed_surroundings(&self) -> Vec<Arc<Path>> {
        self.analyses
            .par_iter()
            .filter(|(_, analysis)| analysis.surroundings_changed())
            .map(|(path, _)| path.clone())
            .collect()
    }

    /// The paths outside their own folders that the analysed skills link to.
    pub fn outside_links(&self) -> impl Iterator<Item = &PathBuf> {
        self.analyses
            .values()
            .flat_map(|analysis| &analysis.outside_links)
    }

    /// The paths that the analysed skills looked for on the disk.
    pub fn paths_looked_for(&self) -> impl Iterator<Item = &Path> {
        self.analyses
            .values()
            .flat_map(|analysis| analysis.paths_sought())
    }

    /// The paths that one skill looked for or links to, if it has been analysed.
    pub fn paths_sought_by(&self, skill: &Path) -> impl Iterator<Item = &Path> + use<'_> {
        self.analyses
            .get(skill)
            .into_iter()
            .flat_map(|analysis| analysis.paths_sought())
    }

    /// Takes a few skills from the front of the queue and audits them.
    pub fn audit_next_batch(&mut self, catalog: &Catalog, auditor: &Auditor) -> Vec<SkillTally> {
        let size = self.next_batch_size();
        let entries: Vec<&Entry> = self
            .waiting
            .drain(..size)
            .filter_map(|path| catalog.skill_at(&path))
            .collect();
        self.audit(&entries, auditor)
    }

    fn next_batch_size(&self) -> usize {
        let mut cost = 0;
        for (index, path) in self.waiting.iter().enumerate() {
            cost += if self.analyses.contains_key(path) {
                REPEAT_AUDIT_COST
            } else {
                FULL_AUDIT_COST
            };
            if cost > BATCH_COST {
                return index;
            }
        }
        self.waiting.len()
    }

    /// Audits `entries` now, in parallel, and keeps their analyses.
    pub fn audit(&mut self, entries: &[&Entry], auditor: &Auditor) -> Vec<SkillTally> {
        let (tallies, analyses): (Vec<_>, Vec<_>) = entries
            .par_iter()
            .map(|entry| self.audit_one(entry, auditor))
            .unzip();
        for (entry, analysis) in entries.iter().zip(analyses) {
            self.analyses.insert(entry.path.clone(), Box::new(analysis));
        }
        tallies
    }

    fn audit_one(&self, entry: &Entry, auditor: &Auditor) -> (SkillTally, SkillAnalysis) {
        let analysis = match self.analyses.get(&entry.path) {
            Some(kept) => SkillAnalysis::clone(kept),
            None => analyse_for_tally(entry, auditor),
        };
        let tally = SkillTally {
            path: entry.path.clone(),
            tally: auditor.complete(entry, analysis.clone()).tally(),
        };
        (tally, analysis)
    }
}

/// Thousands of analyses are kept, so each is cut down to what a tally needs. A note is kept if the
/// user has set its rule's level, because it may then count.
fn analyse_for_tally(entry: &Entry, auditor: &Auditor) -> SkillAnalysis {
    let config = &auditor.policy.config;
    SkillAnalysis::of(entry, auditor.policy.idle_rules()).reduce_for_tally(|rule| {
        config
            .rules_for(&entry.path)
            .any(|rules| rules.levels.contains_key(&rule))
    })
}
