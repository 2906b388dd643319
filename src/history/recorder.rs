//! Compares what is installed with the history, and adds a version wherever they differ.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::OnceLock;

use jiff::Timestamp;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::index::{Index, Row};
use super::installed::{Installed, as_text, list_skill};
use super::snapshot;
use super::store::{HistoryError, Store};
use super::subject::{Subject, SubjectKind};
use super::version::{Cause, Files, Origin, OwnSave, Version, VersionId};
use super::versions::Versions;
use crate::catalog::{Catalog, Installation};
use crate::finding::Problem;
use crate::hosts::Package;
use crate::skill::{self, BundleListing};

/// First versions may fill this share of the cap, in percent. The rest is room for changes.
const FIRST_VERSIONS_PERCENT: u64 = 80;

/// Whether what is found is written to the store.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Write,
    ReadOnly,
}

/// One look at one catalog.
pub struct Recorder<'a> {
    pub store: &'a Store,
    pub index: &'a Index,
    pub catalog: &'a Catalog,
    pub access: Access,
    pub cap_bytes: u64,
    pub own_saves: &'a [OwnSave],
    pub version_ids: OnceLock<Vec<VersionId>>,
    pub is_catalog_current: OnceLock<bool>,
}

/// What became of one subject that may have changed.
#[derive(Default)]
pub struct Outcome {
    pub row: Option<Box<Row>>,
    pub version_count: usize,
    pub problems: Vec<Problem>,
    pub has_failed: bool,
}

impl Recorder<'_> {
    /// Looks at each of the `installed` subjects, and at those that have gone.
    pub fn run(&self, installed: &[Installed]) -> Vec<Outcome> {
        let mut outcomes: Vec<Outcome> = installed
            .par_iter()
            .filter_map(|it| self.look_at(it))
            .collect();
        let present: FxHashSet<&str> = installed.iter().map(|it| it.subject.key.as_str()).collect();
        for row in self.index.rows.values() {
            let subject = &row.subject;
            if present.contains(subject.key.as_str()) {
                continue;
            }
            if (row.is_gone && row.pending.is_some()) || (!row.is_gone && self.is_removed(subject))
            {
                outcomes.push(self.update(subject, None, |versions| {
                    self.add_removal(subject, versions)
                }));
            }
        }
        outcomes
    }

    /// Returns `None` if its row in the index is right as it stands.
    fn look_at(&self, installed: &Installed) -> Option<Outcome> {
        let listing = installed.list();
        let stamp = snapshot::stamp(installed, &listing);
        let row = self.index.rows.get(&installed.subject.key);
        let is_unchanged = stamp.is_some() && row.is_some_and(|row| row.stamp == stamp);
        if is_unchanged && row?.pending.is_none() || (row.is_none() && listing.files.is_empty()) {
            return None;
        }
        Some(self.update(&installed.subject, stamp, |versions| {
            if is_unchanged && versions.newest().is_some() {
                return Ok(true);
            }
            self.add_current(installed, &listing, versions)
        }))
    }

    /// Reads the subject's versions, and lets `add` add to them. That returns whether they are
    /// then known to be up to date.
    fn update(
        &self,
        subject: &Subject,
        stamp: Option<u64>,
        add: impl FnOnce(&mut Versions) -> io::Result<bool>,
    ) -> Outcome {
        let ids = self.version_ids.get_or_init(|| self.store.version_ids());
        let mut outcome = Outcome::default();
        let mut versions = match Versions::read(self.store, ids, &subject.id()) {
            Ok(versions) => versions,
            Err(problem) => {
                return Outcome {
                    problems: vec![problem],
                    has_failed: true,
                    ..outcome
                };
            }
        };
        outcome.problems = versions.losses(&subject.name);
        let is_damaged = !outcome.problems.is_empty();
        if is_damaged && self.access == Access::Write {
            versions.drop_damaged(self.store);
        }
        let added = add(&mut versions).and_then(|is_current| {
            if !self.own_saves.is_empty() {
                versions.accept_own(self.store, self.own_saves)?;
            }
            Ok(is_current)
        });
        match added {
            Ok(is_current) => {
                let stamp = stamp.filter(|_| is_current && !is_damaged);
                outcome.row = Row::of(&versions, stamp);
            }
            Err(error) => {
                outcome
                    .problems
                    .push(Problem::new(&self.store.folder, HistoryError::from(error)));
                outcome.has_failed = true;
            }
        }
        outcome.version_count = versions.list.len();
        outcome
    }

    fn add_current(
        &self,
        installed: &Installed,
        listing: &BundleListing,
        versions: &mut Versions,
    ) -> io::Result<bool> {
        let subject = &installed.subject;
        let is_first =
            versions.has_lost_all() || (versions.newest().is_none() && !self.would_be_new(subject));
        if is_first && self.access == Access::ReadOnly {
            return Ok(false);
        }
        let folder = as_text(installed.folder);
        if versions
            .newest()
            .is_some_and(|newest| newest.folder != folder || newest.origin != installed.origin)
        {
            if !self.is_catalog_current() {
                return Ok(false);
            }
            self.add_last_edit_of_old_copy(versions, &folder)?;
        }
        let files = self.read_files(listing, is_first)?;
        let is_in_flux = subject.kind == SubjectKind::Skill && !has_main_file(&files);
        if is_in_flux {
            return Ok(false);
        }
        let cause = if is_first {
            Cause::FirstSeen
        } else {
            Cause::Added
        };
        let version = new_version(subject, cause, folder, installed.origin.clone(), files);
        self.add(version, versions)?;
        Ok(true)
    }

    fn add_removal(&self, subject: &Subject, versions: &mut Versions) -> io::Result<bool> {
        if let Some(newest) = versions.newest().filter(|newest| !newest.is_gone()) {
            let removal = new_version(
                subject,
                Cause::Removed,
                newest.folder.clone(),
                None,
                Files::new(),
            );
            self.add_last_edit_of_old_copy(versions, "")?;
            self.add(removal, versions)?;
        }
        Ok(true)
    }

    /// A host leaves the old version of a plugin in its cache for a while. An edit that was made
    /// there since skilltop last looked can still be saved.
    fn add_last_edit_of_old_copy(
        &self,
        versions: &mut Versions,
        new_folder: &str,
    ) -> io::Result<()> {
        let is_old_copy = |old: &&Version| {
            matches!(old.origin, Some(Origin::PluginVersion(_))) && old.folder != new_folder
        };
        let Some(old) = versions.newest().filter(is_old_copy) else {
            return Ok(());
        };
        let folder = Path::new(&old.folder);
        let listing = match old
            .files
            .keys()
            .find(|name| skill::is_skill_file(name.as_ref()))
        {
            Some(main_name) => list_skill(&folder.join(main_name)),
            None => Package::Plugin(folder.to_owned()).list_parts(),
        };
        let files = self.read_files(&listing, false)?;
        // With files missing, the copy is being cleared away.
        if old.files.keys().all(|name| files.contains_key(name)) {
            let version = new_version(
                &old.subject,
                Cause::Changed,
                old.folder.clone(),
                old.origin.clone(),
                files,
            );
            self.add(version, versions)?;
        }
        Ok(())
    }

    /// Adds `version` if its files are not the newest ones. Otherwise only its place is noted.
    fn add(&self, mut version: Version, versions: &mut Versions) -> io::Result<()> {
        match versions.list.as_mut_slice() {
            [earlier @ .., (_, newest)] if newest.files == version.files => {
                let is_updated = newest.origin != version.origin;
                if !is_updated && newest.folder == version.folder {
                    return Ok(());
                }
                newest.origin = version.origin;
                newest.folder = version.folder;
                // An installer writes its record after the files, which looked like an edit till now.
                if let Some((_, before)) = earlier
                    .last()
                    .filter(|_| is_updated && newest.cause == Cause::Changed)
                {
                    newest.follow(before);
                    if newest.cause != Cause::Changed {
                        newest.first_origin.clone_from(&newest.origin);
                    }
                }
            }
            list => {
                if let Some((_, newest)) = list.last() {
                    version.follow(newest);
                }
                versions.push(&version.subject.clone(), version);
            }
        }
        match self.access {
            Access::Write => versions.write_newest(self.store),
            Access::ReadOnly => Ok(()),
        }
    }

    fn read_files(&self, listing: &BundleListing, is_first: bool) -> io::Result<Files> {
        let used = self.index.used_bytes + self.store.added_bytes();
        let has_room = !is_first || used < self.cap_bytes / 100 * FIRST_VERSIONS_PERCENT;
        snapshot::read(listing, |hash, bytes| match self.access {
            Access::Write if has_room => self.store.keep_content(hash, bytes),
            _ => Ok(()),
        })
    }

    /// Whether skilltop has looked before where `subject` is, and did not find it then.
    fn would_be_new(&self, subject: &Subject) -> bool {
        match subject.project {
            Some(_) => self
                .index
                .starts
                .contains(&as_text(&self.catalog.environment().start)),
            None => !self.index.starts.is_empty(),
        }
    }

    /// A subject can be absent from a catalog and still be installed: for another project, under
    /// other settings, or in a folder that cannot be read just now.
    fn is_removed(&self, subject: &Subject) -> bool {
        if !subject.applies_in(&self.catalog.environment().start) {
            return false;
        }
        if subject.plugin.is_none() {
            let found = Path::new(&subject.key).metadata();
            return found.is_err_and(|error| {
                matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
            });
        }
        let mut caches = self.catalog.installation.plugin_caches.iter();
        let is_in_view = match &subject.cache {
            Some(own) => caches.any(|cache| cache.folder == Path::new(own)),
            None => true,
        };
        is_in_view && self.catalog.problems.is_empty() && self.is_catalog_current()
    }

    /// Another process may have recorded an update that this catalog does not show yet. Going by
    /// it would record the old version again.
    fn is_catalog_current(&self) -> bool {
        *self.is_catalog_current.get_or_init(|| {
            let own = &self.catalog.installation;
            let fresh =
                Installation::load_with(&own.environment, &own.sources, own.discoveries.clone());
            fresh.plugins == own.plugins && fresh.locks == own.locks
        })
    }
}

fn new_version(
    subject: &Subject,
    cause: Cause,
    folder: String,
    origin: Option<Origin>,
    files: Files,
) -> Version {
    Version {
        subject: subject.clone(),
        seen: Timestamp::now(),
        cause,
        folder,
        first_origin: origin.clone(),
        origin,
        edited: BTreeMap::new(),
        files,
    }
}

fn has_main_file(files: &Files) -> bool {
    files.keys().any(|name| skill::is_skill_file(name.as_ref()))
}
