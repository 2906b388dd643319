//! One file that sums up the store, so that a look at unchanged skills reads nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::pending::ChangeNote;
use super::store::{HistoryError, Store};
use super::subject::Subject;
use super::versions::Versions;
use crate::finding::Problem;

#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    /// The folders in which skilltop has been started. Elsewhere, a project's skills are not new.
    pub starts: BTreeSet<String>,
    pub used_bytes: u64,
    /// By the key of the subject. They are boxed, because the map's nodes are half empty.
    pub rows: BTreeMap<String, Box<Row>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub subject: Subject,
    /// The stamp of the files when they were last read, if it can be trusted.
    pub stamp: Option<u64>,
    pub is_gone: bool,
    pub pending: Option<ChangeNote>,
}

impl Row {
    pub fn of(versions: &Versions, stamp: Option<u64>) -> Option<Box<Self>> {
        let newest = versions.newest()?;
        Some(Box::new(Self {
            subject: newest.subject.clone(),
            stamp,
            is_gone: newest.is_gone(),
            pending: versions.pending(),
        }))
    }
}

impl Index {
    /// An index that is missing or damaged is made again from the versions.
    pub fn read(store: &Store, problems: &mut Vec<Problem>) -> Result<Self, Problem> {
        let path = Self::path(store);
        match store.read_record(&path) {
            Ok(Some(index)) => return Ok(index),
            Ok(None) => {}
            Err(HistoryError::Damaged) => {
                problems.push(Problem::new(
                    path,
                    "the history's index is damaged, and was made again",
                ));
            }
            Err(error) => return Err(Problem::new(path, error)),
        }
        let mut index = Self::default();
        let ids = store.version_ids();
        for own in ids.chunk_by(|one, other| one.subject_id == other.subject_id) {
            if let Ok(versions) = Versions::read(store, own, &own[0].subject_id)
                && let Some(row) = Row::of(&versions, None)
            {
                index.rows.insert(row.subject.key.clone(), row);
            }
        }
        index.used_bytes = store.sizes_in("").iter().map(|(_, size)| size).sum();
        Ok(index)
    }

    pub fn write(&self, store: &Store) -> io::Result<()> {
        store.write_record(&Self::path(store), self)
    }

    fn path(store: &Store) -> PathBuf {
        store.folder.join("index.json")
    }
}
