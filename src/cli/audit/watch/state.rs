//! The audits that `audit --watch` shows, and how they are kept current.

use std::collections::BTreeMap;
use std::mem;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::changes::{self, AuditChange};
use crate::audit::{Audit, Auditor, ProjectBaseline};
use crate::catalog::{Catalog, Entry};
use crate::cli::selection::SkillSelection;
use crate::finding::Narrowing;
use crate::watch::{ScanUpdate, WatchState};

/// The selected skills, as they were when the files last settled.
pub struct WatchedSkills<'a> {
    /// By the path of each SKILL.md.
    pub by_path: BTreeMap<Arc<Path>, WatchedSkill>,
    /// What was done by the last save that made any difference.
    pub last_changes: Vec<AuditChange>,
    pub watch_state: WatchState,
    /// The skill whose audit changed last.
    last_changed: Option<Arc<Path>>,
    /// The skills that must be audited again.
    stale: FxHashSet<Arc<Path>>,
    selection: &'a SkillSelection,
    baseline: Option<ProjectBaseline>,
    narrowing: Narrowing,
    /// `None` until the watcher has sent one, like `auditor`.
    catalog: Option<Arc<Catalog>>,
    auditor: Option<Auditor>,
}

/// One skill's name, and its audit without the findings that the baseline accepts.
pub struct WatchedSkill {
    pub name: String,
    pub audit: Audit,
}

impl<'a> WatchedSkills<'a> {
    pub fn new(
        selection: &'a SkillSelection,
        baseline: Option<ProjectBaseline>,
        narrowing: Narrowing,
    ) -> Self {
        Self {
            by_path: BTreeMap::new(),
            last_changes: Vec::new(),
            watch_state: WatchState::Watching,
            last_changed: None,
            stale: FxHashSet::default(),
            selection,
            baseline,
            narrowing,
            catalog: None,
            auditor: None,
        }
    }

    /// Takes note of an update. The audits stay as they are until [`WatchedSkills::refresh`].
    pub fn record(&mut self, update: ScanUpdate) {
        match update {
            ScanUpdate::Catalog(snapshot) => self.catalog = Some(snapshot.catalog),
            ScanUpdate::Auditor { auditor, .. } => {
                self.auditor = Some(auditor);
                // What the skills know of each other has changed, which may affect any of them.
                self.stale.extend(self.by_path.keys().cloned());
            }
            ScanUpdate::Changed(changed) => self
                .stale
                .extend(changed.into_iter().map(|skill| skill.path)),
            ScanUpdate::Watch(state) => self.watch_state = state,
            ScanUpdate::Audited(_) | ScanUpdate::Indexed(_) | ScanUpdate::Settled => {}
        }
    }

    /// Whether the watcher has sent all that an audit needs.
    pub fn is_ready(&self) -> bool {
        self.catalog.is_some() && self.auditor.is_some()
    }

    /// Says what git's ignore rules keep from being audited, if anything.
    pub fn ignored_notice(&self) -> Option<String> {
        self.catalog.as_ref()?.ignored_notice()
    }

    /// Audits the skills that are new or stale, and forgets those that have gone.
    pub fn refresh(&mut self) {
        let (Some(catalog), Some(auditor)) = (self.catalog.clone(), self.auditor.clone()) else {
            return;
        };
        let mut previous = mem::take(&mut self.by_path);
        let mut changes = Vec::new();
        for entry in self.selection.entries(&catalog) {
            let audit = match previous.remove(&entry.path) {
                None => self.audit(entry, &auditor),
                Some(old) if !self.stale.contains(&entry.path) => old.audit,
                Some(old) => {
                    let new = self.audit(entry, &auditor);
                    let own_changes = changes::between(&old.audit, &new);
                    if !own_changes.is_empty() {
                        self.last_changed = Some(Arc::clone(&entry.path));
                    }
                    changes.extend(own_changes);
                    new
                }
            };
            let name = entry.full_name().into_owned();
            self.by_path
                .insert(Arc::clone(&entry.path), WatchedSkill { name, audit });
        }
        for skill in previous.into_values() {
            changes.push(AuditChange::Gone(skill.name));
        }

        self.stale.clear();
        if !changes.is_empty() {
            self.last_changes = changes;
        }
    }

    /// The skill that the user is working on: the only one, or else the one that changed last.
    pub fn focused(&self) -> Option<&WatchedSkill> {
        if self.by_path.len() == 1 {
            return self.by_path.values().next();
        }
        self.by_path.get(self.last_changed.as_ref()?)
    }

    fn audit(&self, entry: &Entry, auditor: &Auditor) -> Audit {
        let mut audit = auditor.audit(entry);
        if let Some(baseline) = &self.baseline {
            baseline.hide(entry, &mut audit.findings);
        }
        audit
            .findings
            .retain(|finding| self.narrowing.keeps(finding));
        audit
    }
}
