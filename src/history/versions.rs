//! All the stored versions of one subject, and which of them the user has yet to accept.

use std::fs;
use std::io;
use std::path::PathBuf;

use super::pending::ChangeNote;
use super::store::{HistoryError, Store};
use super::subject::Subject;
use super::version::{Cause, Files, OwnSave, Version, VersionId};
use crate::finding::Problem;

/// The versions that could be read, with the oldest first.
#[derive(Default)]
pub struct Versions {
    pub list: Vec<(VersionId, Version)>,
    /// The number of the newest version that is accepted, or 0.
    accepted_through: u32,
    last_number: u32,
    damaged: Vec<PathBuf>,
}

impl Versions {
    /// `all_ids` are those of the whole store, in order. A damaged version is left out. Any other
    /// failure may pass, so it stops the reading.
    pub fn read(store: &Store, all_ids: &[VersionId], subject_id: &str) -> Result<Self, Problem> {
        let start = all_ids.partition_point(|id| id.subject_id.as_str() < subject_id);
        let own = all_ids[start..]
            .iter()
            .take_while(|id| id.subject_id == subject_id);
        let mut versions = Self::default();
        for id in own {
            versions.last_number = id.number;
            if id.is_marked {
                versions.accepted_through = id.number;
            }
            let path = store.version_path(id);
            match store.read_record(&path) {
                Ok(Some(version)) => versions.list.push((id.clone(), version)),
                Ok(None) => {}
                Err(HistoryError::Damaged) => versions.damaged.push(path),
                Err(error) => return Err(Problem::new(path, error)),
            }
        }
        Ok(versions)
    }

    /// One problem for each damaged version.
    pub fn losses(&self, name: &str) -> Vec<Problem> {
        let message = format!("one version of {name} in the history is damaged, and is lost");
        self.damaged
            .iter()
            .map(|path| Problem::new(path, &message))
            .collect()
    }

    /// Deletes the damaged versions, so that each is reported only once.
    pub fn drop_damaged(&mut self, store: &Store) {
        for path in self.damaged.drain(..) {
            fs::remove_file(path).ok();
        }
        // The mark may have gone with one of them.
        if let Some(position) = self.baseline_position() {
            store.mark(&mut self.list[position].0).ok();
        }
    }

    pub fn has_lost_all(&self) -> bool {
        self.list.is_empty() && self.last_number > 0
    }

    pub fn newest(&self) -> Option<&Version> {
        Some(&self.list.last()?.1)
    }

    pub fn is_accepted(&self, id: &VersionId) -> bool {
        id.number <= self.accepted_through
    }

    pub fn baseline_position(&self) -> Option<usize> {
        self.list.iter().rposition(|(id, _)| self.is_accepted(id))
    }

    /// The newest version that is accepted.
    pub fn baseline(&self) -> Option<&Version> {
        Some(&self.list[self.baseline_position()?].1)
    }

    /// Adds `version` in memory alone. One that was merely there at the start needs no accepting.
    pub fn push(&mut self, subject: &Subject, version: Version) {
        self.last_number += 1;
        let is_marked = version.cause == Cause::FirstSeen;
        if is_marked {
            self.accepted_through = self.last_number;
        }
        let id = VersionId {
            subject_id: subject.id(),
            number: self.last_number,
            is_marked,
        };
        self.list.push((id, version));
    }

    pub fn write_newest(&self, store: &Store) -> io::Result<()> {
        match self.list.last() {
            Some((id, version)) => store.write_version(id, version),
            None => Ok(()),
        }
    }

    /// Accepts the versions that the user saved, as far as no other change comes before them.
    pub fn accept_own(&mut self, store: &Store, saves: &[OwnSave]) -> io::Result<()> {
        let none = Files::new();
        for position in self.baseline_position().map_or(0, |baseline| baseline + 1)..self.list.len()
        {
            let earlier = self.baseline().map_or(&none, |baseline| &baseline.files);
            if !self.list[position].1.is_made_by(saves, earlier) {
                break;
            }
            let id = &mut self.list[position].0;
            store.mark(id)?;
            self.accepted_through = id.number;
        }
        Ok(())
    }

    /// What has happened since the baseline. Changes that undo each other are none, unless they
    /// cost the user an edit.
    pub fn pending(&self) -> Option<ChangeNote> {
        let newest = self.newest()?;
        let baseline = self.baseline().filter(|baseline| !baseline.is_gone());
        let unaccepted = self.list.iter().filter(|(id, _)| !self.is_accepted(id));
        let causes = unaccepted.map(|(_, version)| version.cause);
        let strongest = causes.filter(|cause| *cause <= Cause::ReplacedEdit).max();
        let cause = match baseline {
            None if newest.is_gone() => return None,
            Some(_) if newest.is_gone() => Cause::Removed,
            _ if strongest == Some(Cause::ReplacedEdit) => Cause::ReplacedEdit,
            None => Cause::Added,
            Some(baseline) if baseline.files == newest.files => return None,
            Some(_) => strongest.unwrap_or(Cause::Changed),
        };
        Some(ChangeNote {
            cause,
            seen: newest.seen,
        })
    }
}
