//! The way in to the history, for the commands and the browser.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::index::Index;
use super::installed::{Installed, as_text};
use super::pending::HistoryStatus;
use super::pruning::{self, MAX_VERSIONS};
use super::recorder::{Access, Outcome, Recorder};
use super::store::{HistoryError, Store};
use super::subject::Subject;
use super::version::{ContentHash, OwnSave, VersionId};
use crate::catalog::{Catalog, Entry};
use crate::config::{Config, Environment};
use crate::finding::Problem;
use crate::text::{self, MIB};

#[derive(Clone, Debug)]
pub struct History {
    pub folder: PathBuf,
    cap_bytes: u64,
}

impl History {
    /// Returns `None` if the settings turn the history off.
    pub fn of(environment: &Environment, config: &Config) -> Option<Self> {
        config.history.enabled.then(|| Self {
            folder: folder_in(environment),
            cap_bytes: config.history.max_mib.saturating_mul(MIB),
        })
    }

    /// Records what has changed in the `installed` catalog. If the store cannot be written, the
    /// changes are still found.
    pub fn record(&self, installed: &Catalog, own_saves: &[OwnSave]) -> HistoryStatus {
        let store = self.store();
        let problems = match store.lock() {
            Ok(_lock) => match self.look(&store, installed, Access::Write, own_saves) {
                status if status.is_incomplete => status.problems,
                status => return status,
            },
            Err(error) => vec![Problem::new(&self.folder, error)],
        };
        HistoryStatus {
            is_incomplete: true,
            problems,
            ..self.peek(installed)
        }
    }

    /// Finds what has changed in the `installed` catalog, and writes nothing.
    pub fn peek(&self, installed: &Catalog) -> HistoryStatus {
        if !self.folder.exists() || installed.installation.is_of_paths() {
            return HistoryStatus::default();
        }
        self.look(&self.store(), installed, Access::ReadOnly, &[])
    }

    /// Marks each version as seen, together with all before it.
    pub fn accept(&self, versions: &[VersionId]) -> Result<(), HistoryError> {
        let store = self.store();
        let _lock = store.lock()?;
        for id in versions {
            store.mark(&mut id.clone())?;
        }
        Ok(())
    }

    /// The bytes of a file of an old version, if they are still kept.
    pub fn kept_bytes(environment: &Environment, hash: ContentHash) -> Option<Vec<u8>> {
        Store::new(folder_in(environment)).content(hash)
    }

    /// The subjects of installed `entries`, and then those of their plugins.
    pub fn subjects_of(&self, catalog: &Catalog, entries: &[&Entry]) -> Vec<Subject> {
        let index = self.index();
        let skills = entries
            .iter()
            .filter_map(|entry| Installed::of_skill(entry, catalog, &index));
        let plugins = entries
            .iter()
            .filter_map(|entry| Some(Installed::of_plugin(entry.plugin()?, catalog)));
        let mut subjects = Vec::new();
        for installed in skills.chain(plugins) {
            if index.rows.contains_key(&installed.subject.key)
                && !subjects.contains(&installed.subject)
            {
                subjects.push(installed.subject);
            }
        }
        subjects
    }

    /// The subjects with this name, removed ones too, and the skills of a plugin with this name.
    pub fn subjects_named(&self, name: &str, environment: &Environment) -> Vec<Subject> {
        let subjects = self.index().rows.into_values().map(|row| row.subject);
        let is_in_plugin = |subject: &Subject| {
            subject
                .name
                .split_once(':')
                .is_some_and(|(plugin, _)| plugin == name)
        };
        subjects
            .filter(|subject| subject.applies_in(&environment.start))
            .filter(|subject| subject.answers_to(name) || is_in_plugin(subject))
            .collect()
    }

    pub(super) fn store(&self) -> Store {
        Store::new(self.folder.clone())
    }

    /// Whatever is wrong with it has been reported by the last look.
    fn index(&self) -> Index {
        Index::read(&self.store(), &mut Vec::new()).unwrap_or_default()
    }

    fn look(
        &self,
        store: &Store,
        catalog: &Catalog,
        access: Access,
        own_saves: &[OwnSave],
    ) -> HistoryStatus {
        let mut status = HistoryStatus::default();
        let mut index = match Index::read(store, &mut status.problems) {
            Ok(index) => index,
            Err(problem) => return HistoryStatus::failed(problem),
        };
        status.is_first_run = index.starts.is_empty() && index.rows.is_empty();
        let installed = Installed::all(catalog, &index);
        let recorder = Recorder {
            store,
            index: &index,
            catalog,
            access,
            cap_bytes: self.cap_bytes,
            own_saves,
            version_ids: OnceLock::new(),
            is_catalog_current: OnceLock::new(),
        };
        let outcomes = recorder.run(&installed);
        let has_surplus = outcomes
            .iter()
            .any(|outcome| outcome.version_count > MAX_VERSIONS);
        let mut is_changed = apply(outcomes, &mut index, &mut status);
        if access == Access::Write {
            // What a failed first run missed must not count as added in the next.
            if !status.is_incomplete {
                is_changed |= index.starts.insert(as_text(&catalog.environment().start));
            }
            index.used_bytes += store.added_bytes();
            if has_surplus || index.used_bytes > self.cap_bytes {
                is_changed |= self.prune(store, &mut index, &mut status);
            }
            if is_changed && let Err(error) = index.write(store) {
                status
                    .problems
                    .push(Problem::new(&self.folder, HistoryError::from(error)));
            }
        }
        status.problems.dedup();
        list_pending(&mut status, &index, &installed, catalog.environment());
        status
    }

    /// Returns whether anything was freed.
    fn prune(&self, store: &Store, index: &mut Index, status: &mut HistoryStatus) -> bool {
        let pruned = pruning::prune(store, self.cap_bytes);
        if pruned.has_dropped_wanted {
            let cap = text::format_size(self.cap_bytes);
            let message = format!(
                "the history is at its cap of {cap}, so some text is not kept; `history.max_mib` raises it"
            );
            status.problems.push(Problem::new(&self.folder, message));
        }
        std::mem::replace(&mut index.used_bytes, pruned.used_bytes) != pruned.used_bytes
    }
}

fn folder_in(environment: &Environment) -> PathBuf {
    environment.state_folder().join("history")
}

/// Puts the new rows into the index, and returns whether any differs from the old one.
fn apply(outcomes: Vec<Outcome>, index: &mut Index, status: &mut HistoryStatus) -> bool {
    let mut is_changed = false;
    for outcome in outcomes {
        status.problems.extend(outcome.problems);
        status.is_incomplete |= outcome.has_failed;
        if let Some(row) = outcome.row
            && index.rows.get(&row.subject.key) != Some(&row)
        {
            index.rows.insert(row.subject.key.clone(), row);
            is_changed = true;
        }
    }
    is_changed
}

fn list_pending(
    status: &mut HistoryStatus,
    index: &Index,
    installed: &[Installed],
    environment: &Environment,
) {
    let pending_of = |key: &String| index.rows.get(key)?.pending;
    for Installed { subject, entry, .. } in installed {
        let own = pending_of(&subject.key);
        if own.is_some() {
            status.pending.push(subject.clone());
        }
        if let Some(entry) = entry {
            status.skill_count += 1;
            if let Some(note) = own.or_else(|| pending_of(subject.plugin.as_ref()?)) {
                status.notes.insert(entry.path.clone(), note);
            }
        }
    }
    for row in index.rows.values() {
        if row.is_gone
            && row.subject.applies_in(&environment.start)
            && !status.pending.contains(&row.subject)
        {
            match row.pending {
                Some(_) => status.pending.push(row.subject.clone()),
                None => status.removed_earlier.push(row.subject.clone()),
            }
        }
    }
}
