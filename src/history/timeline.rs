//! Reads the history for people: the pending changes, and all the versions of one subject.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rayon::prelude::*;

use super::contents::VersionFacts;
use super::difference::{Difference, NoDiff};
use super::handle::History;
use super::pending::ChangeNote;
use super::store::Store;
use super::subject::Subject;
use super::version::{Cause, ContentHash, FileKind, Files, Origin, Version, VersionId};
use super::versions::Versions;
use crate::audit::Auditor;
use crate::catalog::{Catalog, Entry};
use crate::finding::Problem;
use crate::skill::{self, SKILL_FILE};
use crate::text;

/// How much of a version's SKILL.md can be read in the browser.
const MAX_TEXT_CHARS: usize = 200_000;

/// All that has happened to one subject since it was last accepted.
#[derive(Clone, Debug)]
pub struct PendingChange {
    pub subject: Subject,
    pub folder: PathBuf,
    pub note: ChangeNote,
    /// The plugin's version before and after, if it has changed.
    pub releases: Option<(String, String)>,
    pub difference: Difference,
    /// Accepting this accepts the whole change.
    pub newest: VersionId,
}

/// Every kept version of one subject, with the oldest first.
#[derive(Clone, Debug)]
pub struct Timeline {
    pub subject: Subject,
    pub folder: PathBuf,
    pub versions: Vec<VersionView>,
    pub is_pending: bool,
}

#[derive(Clone, Debug)]
pub struct VersionView {
    pub id: VersionId,
    pub seen: Timestamp,
    pub cause: Cause,
    /// The version of its plugin with which it came.
    pub release: Option<String>,
    pub is_accepted: bool,
    /// From the version before. It is empty for the oldest, unless that was added.
    pub difference: Difference,
    /// Its SKILL.md, with secrets masked.
    pub text: Option<String>,
    /// Its text files that are not the same today.
    pub old_files: Vec<OldFile>,
}

#[derive(Clone, Debug)]
pub struct OldFile {
    pub name: String,
    pub hash: ContentHash,
}

/// Compares stored versions, with the rules and the readers of this release.
pub struct Historian<'a> {
    store: Store,
    version_ids: Vec<VersionId>,
    catalog: &'a Catalog,
    auditor: &'a Auditor,
}

impl<'a> Historian<'a> {
    pub fn new(history: &History, catalog: &'a Catalog, auditor: &'a Auditor) -> Self {
        let store = history.store();
        Self {
            version_ids: store.version_ids(),
            store,
            catalog,
            auditor,
        }
    }

    /// The changes of `subjects`, with those that most need a look first.
    pub fn pending_changes(&self, subjects: &[Subject]) -> Vec<PendingChange> {
        let mut changes: Vec<PendingChange> = subjects
            .par_iter()
            .filter_map(|subject| self.pending_change(subject))
            .collect();
        changes.sort_by_cached_key(|change| {
            let difference = &change.difference;
            let broadest = difference.new_powers.first().map(|power| power.breadth);
            (
                (broadest.is_none(), broadest),
                change.note.cause != Cause::ReplacedEdit,
                difference.new_errors.is_empty(),
                difference.descriptions.is_none(),
                change.subject.name.clone(),
            )
        });
        changes
    }

    fn pending_change(&self, subject: &Subject) -> Option<PendingChange> {
        let versions = Versions::read(&self.store, &self.version_ids, &subject.id()).ok()?;
        let note = versions.pending()?;
        let (id, newest) = versions.list.last()?;
        let entry = self.entry_for(newest);
        let baseline = versions.baseline();
        let none = Files::new();
        let old_facts = baseline
            .filter(|_| !newest.is_gone())
            .map(|old| self.facts(old, &entry));
        let old = (
            baseline.map_or(&none, |old| &old.files),
            &old_facts.unwrap_or_default(),
        );
        let releases = baseline
            .and_then(|old| release_of(old.origin.as_ref()))
            .zip(release_of(newest.origin.as_ref()));
        Some(PendingChange {
            subject: newest.subject.clone(),
            folder: newest.folder.clone().into(),
            note,
            releases: releases.filter(|(old, new)| old != new),
            difference: Difference::between(
                &self.store,
                old,
                (&newest.files, &self.facts(newest, &entry)),
            ),
            newest: id.clone(),
        })
    }

    /// Returns `None` if no version of `subject` can be read.
    pub fn timeline(&self, subject: &Subject, problems: &mut Vec<Problem>) -> Option<Timeline> {
        let versions = Versions::read(&self.store, &self.version_ids, &subject.id());
        let versions = versions.map_err(|problem| problems.push(problem)).ok()?;
        problems.extend(versions.losses(&subject.name));
        let newest = versions.newest()?;
        let entry = self.entry_for(newest);
        let none = Files::new();
        let mut before = (&none, VersionFacts::default());
        let mut views = Vec::new();
        for (id, version) in &versions.list {
            let facts = self.facts(version, &entry);
            let mut difference = Difference::default();
            if !views.is_empty() || version.cause == Cause::Added {
                difference = Difference::between(
                    &self.store,
                    (before.0, &before.1),
                    (&version.files, &facts),
                );
            }
            problems.extend(self.lost_text_in(&difference, subject));
            views.push(VersionView {
                id: id.clone(),
                seen: version.seen,
                cause: version.cause,
                release: release_of(version.first_origin.as_ref()),
                is_accepted: versions.is_accepted(id),
                difference,
                text: self.main_text(version),
                old_files: old_files(version, newest),
            });
            before = (&version.files, facts);
        }
        problems.dedup();
        Some(Timeline {
            subject: newest.subject.clone(),
            folder: newest.folder.clone().into(),
            versions: views,
            is_pending: versions.pending().is_some(),
        })
    }

    /// The problem to report if a file's text is missing from the store.
    pub fn lost_text_in(&self, difference: &Difference, subject: &Subject) -> Option<Problem> {
        let file = difference
            .files
            .iter()
            .find(|file| file.diff == Err(NoDiff::Lost))?;
        let message = format!("{} of {}: {}", file.name, subject.name, NoDiff::Lost);
        Some(Problem::new(&self.store.folder, message))
    }

    fn facts(&self, version: &Version, entry: &Entry) -> VersionFacts {
        VersionFacts::of(version, &self.store, entry, self.auditor)
    }

    fn entry_for(&self, newest: &Version) -> Entry {
        let name = main_name(newest).unwrap_or(SKILL_FILE);
        let file = Path::new(&newest.folder).join(name);
        let installed = self.catalog.skill_at(&file.as_path().into());
        installed.cloned().unwrap_or_else(|| Entry::unsaved(&file))
    }

    fn main_text(&self, version: &Version) -> Option<String> {
        let bytes = self.store.content(version.hash_of(main_name(version)?)?)?;
        Some(text::masked_start(
            &text::decode(&bytes).text,
            MAX_TEXT_CHARS,
        ))
    }
}

fn main_name(version: &Version) -> Option<&str> {
    version
        .files
        .keys()
        .map(String::as_str)
        .find(|name| skill::is_skill_file(name.as_ref()))
}

fn release_of(origin: Option<&Origin>) -> Option<String> {
    match origin {
        Some(Origin::PluginVersion(release)) => Some(release.clone()),
        Some(Origin::LockHash(_)) | None => None,
    }
}

/// A file is left out if a link now stands on its path, since a save would go wherever that leads.
fn old_files(version: &Version, newest: &Version) -> Vec<OldFile> {
    let mut files = Vec::new();
    for (name, file) in &version.files {
        let mut on_path = Path::new(name)
            .ancestors()
            .filter_map(|part| newest.files.get(part.to_str()?));
        if file.kind == FileKind::Text
            && newest.hash_of(name) != Some(file.hash)
            && !on_path.any(|now| now.kind == FileKind::Link)
        {
            files.push(OldFile {
                name: name.clone(),
                hash: file.hash,
            });
        }
    }
    files
}
