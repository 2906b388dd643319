//! Holds the catalog and the audits that the front end has been given, and tells it of new ones.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::audit_queue::AuditQueue;
use super::indexer::TextIndexer;
use super::inputs::reported_paths;
use super::request::AuditCoverage;
use super::scan::Reread;
use super::update::{CatalogSnapshot, Publish, ScanUpdate};
use crate::audit::{Auditor, Policy};
use crate::catalog::{Catalog, Entry, FolderContent, FolderTree, Kind, NodeKey};

/// Of the folders that a change touches, this many are audited before the new catalog is made.
const MAX_SKILLS_AUDITED_EARLY: usize = 8;
/// When more skills than this change at once, they are left to the background audit.
const MAX_SKILLS_SHOWN_AS_CHANGED: usize = 64;

/// Turns each new catalog into updates, auditing again only what it must.
pub struct ScanPublisher {
    catalog: Arc<Catalog>,
    neighbours: Option<Arc<Catalog>>,
    auditor: Auditor,
    audits: AuditQueue,
    coverage: AuditCoverage,
    /// Only a front end that wants every skill audited searches their text.
    indexer: Option<TextIndexer>,
    /// False during start-up, when folders are read again as a precaution and must not be shown as
    /// changed.
    publishes_changes: bool,
    /// Whether the next catalog comes from a rescan.
    is_starting_over: bool,
    publish: Publish,
}

impl ScanPublisher {
    /// Publishes the first complete catalog, and then its auditor.
    pub fn start(
        catalog: Catalog,
        policy: Policy,
        coverage: AuditCoverage,
        publish: Publish,
    ) -> Self {
        let snapshot = CatalogSnapshot::complete(catalog);
        let catalog = snapshot.catalog.clone();
        publish(ScanUpdate::Catalog(snapshot));
        let neighbours = catalog.neighbours().map(Arc::new);
        let mut publisher = Self {
            auditor: Auditor::new(&catalog, neighbours.as_deref(), policy),
            catalog,
            neighbours,
            audits: AuditQueue::default(),
            coverage,
            indexer: (coverage == AuditCoverage::AllSkills)
                .then(|| TextIndexer::start(publish.clone())),
            publishes_changes: false,
            is_starting_over: false,
            publish,
        };
        publisher.invalidate_all_audits();
        publisher.index_again([]);
        publisher
    }

    pub fn publish(&self, update: ScanUpdate) {
        (self.publish)(update);
    }

    /// From now on, a skill that is read again is published as changed.
    pub fn start_publishing_changes(&mut self) {
        self.publishes_changes = true;
    }

    pub fn set_policy(&mut self, policy: Policy) {
        self.auditor.set_policy(policy);
        self.invalidate_all_audits();
    }

    /// Forgets every audit and reads the neighbours again, as a rescan needs. The next catalog gets
    /// a new auditor, with `new_policy` if there is one.
    pub fn start_over(&mut self, new_policy: Option<Policy>) {
        if let Some(policy) = new_policy {
            self.auditor.set_policy(policy);
        }
        self.is_starting_over = true;
        self.audits = AuditQueue::default();
        self.neighbours = self.catalog.neighbours().map(Arc::new);
    }

    pub fn has_queued_audits(&self) -> bool {
        !self.audits.is_empty()
    }

    pub fn audit_first(&mut self, paths: &[Arc<Path>]) {
        self.audits.queue_first(paths);
    }

    /// Audits and publishes a few of the queued skills, if there are any.
    pub fn audit_next_batch(&mut self) {
        if self.has_queued_audits() {
            let tallies = self.audits.audit_next_batch(&self.catalog, &self.auditor);
            self.publish(ScanUpdate::Audited(tallies));
        }
    }

    /// The paths outside their own folders that the audited skills link to, as a watcher names them.
    pub fn outside_links(&self) -> Vec<PathBuf> {
        let links: FxHashSet<&PathBuf> = self.audits.outside_links().collect();
        links.iter().flat_map(|path| reported_paths(path)).collect()
    }

    /// The paths that the audited skills looked for on the disk.
    pub fn paths_looked_for(&self) -> impl Iterator<Item = &Path> {
        self.audits.paths_looked_for()
    }

    /// The paths on the disk that the last audits of these `skills` asked about or link to.
    pub fn paths_sought_by(&self, skills: &FxHashSet<Arc<Path>>) -> FxHashSet<PathBuf> {
        let sought = skills
            .iter()
            .flat_map(|skill| self.audits.paths_sought_by(skill));
        sought.map(Path::to_owned).collect()
    }

    /// The skills that looked for a path outside themselves, and would now get another answer.
    pub fn skills_with_changed_surroundings(&self) -> Vec<Arc<Path>> {
        self.audits.skills_with_changed_surroundings()
    }

    /// Audits edited skills against the catalog as it was, so that a save shows as soon in a large
    /// catalog as in a small one. Returns the paths of the skills that were audited.
    pub fn audit_and_publish_edits(
        &mut self,
        tree: &FolderTree,
        reread: &Reread,
    ) -> FxHashSet<Arc<Path>> {
        let first_nodes = reread.nodes.iter().take(MAX_SKILLS_AUDITED_EARLY);
        let edited: Vec<Entry> = first_nodes
            .filter_map(|key| self.edited_entry(tree, key))
            .collect();
        for entry in &edited {
            self.audits.forget(&entry.path);
        }
        self.audit_and_publish_changed(&edited.iter().collect::<Vec<_>>());
        self.index_again(edited.iter().map(|entry| &entry.path));
        edited.into_iter().map(|entry| entry.path).collect()
    }

    /// The catalog's entry for the skill at `key`, with the summary that has just been read.
    fn edited_entry(&self, tree: &FolderTree, key: &NodeKey) -> Option<Entry> {
        let node = tree.node(key)?;
        let FolderContent::Skill { real, summary, .. } = &node.content else {
            return None;
        };
        let mut entry = self.catalog.skill_at(real)?.clone();
        entry.summary = summary.clone();
        entry.ignored = node.ignored.as_slice().into();
        Some(entry)
    }

    /// Publishes `catalog`. The `stale` skills are audited again, with any that are new or moved.
    pub fn replace_catalog(&mut self, catalog: Catalog, mut stale: FxHashSet<Arc<Path>>) {
        let snapshot = CatalogSnapshot::complete(catalog);
        let catalog = snapshot.catalog.clone();
        let old_catalog = std::mem::replace(&mut self.catalog, catalog.clone());
        self.publish(ScanUpdate::Catalog(snapshot));

        for entry in catalog.of_kind(Kind::Skill) {
            if is_new_or_moved(entry, &old_catalog) {
                stale.insert(entry.path.clone());
            }
        }
        self.audits.forget_all_but(&catalog);
        let is_from_rescan = std::mem::take(&mut self.is_starting_over);
        if is_from_rescan || !gives_same_auditor(&old_catalog, &catalog) {
            let policy = self.auditor.policy.clone();
            self.auditor = Auditor::new(&catalog, self.neighbours.as_deref(), policy);
            self.invalidate_all_audits();
        }
        // A rescan reads every skill, which does not make each of them a changed one.
        if is_from_rescan {
            self.index_again(catalog.entries.iter().map(|entry| &entry.path));
        } else {
            self.audit_again(&stale);
        }
    }

    fn index_again<'a>(&self, changed: impl IntoIterator<Item = &'a Arc<Path>>) {
        if let Some(indexer) = &self.indexer {
            indexer.update(&self.catalog, changed);
        }
    }

    /// Reads and audits the `stale` skills again: at once if they are few, or else in the background.
    pub fn audit_again(&mut self, stale: &FxHashSet<Arc<Path>>) {
        for path in stale {
            self.audits.forget(path);
        }
        let catalog = self.catalog.clone();
        let changed: Vec<&Entry> = stale
            .iter()
            .filter_map(|path| catalog.skill_at(path))
            .collect();
        if self.publishes_changes && changed.len() <= MAX_SKILLS_SHOWN_AS_CHANGED {
            self.audit_and_publish_changed(&changed);
        } else {
            self.invalidate_all_audits();
        }
        self.index_again(stale);
    }

    fn audit_and_publish_changed(&mut self, entries: &[&Entry]) {
        if !entries.is_empty() {
            let tallies = self.audits.audit(entries, &self.auditor);
            self.publish(ScanUpdate::Changed(tallies));
        }
    }

    /// Publishes the auditor, which tells the front end that any audit may be out of date.
    fn invalidate_all_audits(&mut self) {
        self.publish(ScanUpdate::Auditor {
            auditor: self.auditor.clone(),
            neighbours: self.neighbours.clone(),
        });
        if self.coverage == AuditCoverage::AllSkills {
            self.audits.queue_all(&self.catalog);
        }
    }
}

fn is_new_or_moved(entry: &Entry, old_catalog: &Catalog) -> bool {
    let Some(old) = old_catalog.get(&entry.id()) else {
        return true;
    };
    // A broken row has no file whose change could be noticed, so its cause is compared.
    old.why_broken() != entry.why_broken() || !old.is_placed_like(entry)
}

/// Whether the two catalogs agree in all that an auditor compares skills by.
fn gives_same_auditor(old: &Catalog, new: &Catalog) -> bool {
    let mut pairs = old.entries.iter().zip(&new.entries);
    old.entries.len() == new.entries.len()
        && old.other_names == new.other_names
        && pairs.all(|(old_entry, new_entry)| compares_alike(old_entry, new_entry))
}

fn compares_alike(old: &Entry, new: &Entry) -> bool {
    old.is_placed_like(new)
        && old.summary.description == new.summary.description
        && old.summary.conventions == new.summary.conventions
        && old.summary.user_only == new.summary.user_only
        && old.summary.model_only == new.summary.model_only
}
