//! The files in which the history is kept.
//!
//! Each is written whole under another name and then renamed, so a kill leaves no part of one.
//! None is synced, since a first run writes thousands; what a power cut damages is found by its
//! hash or its syntax when it is read.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use super::version::{ContentHash, Version, VersionId};
use crate::skill::TEXT_LIMIT;
use crate::text::{self, MIB, ReadError};

/// The version of the format. A release that changes it must still read this one.
const FORMAT_VERSION: u32 = 1;
const MAX_RECORD_BYTES: u64 = 256 * MIB;
/// Sizes are rounded up to this, since a small file takes a whole block of the disk.
const BLOCK_BYTES: u64 = 4096;
const LOCK_PATIENCE: Duration = Duration::from_secs(20);
const LOCK_RETRY: Duration = Duration::from_millis(25);
const ACCEPTED_MARK: &str = ".accepted";

/// Each message is written to follow the path of the store or of one of its files.
#[derive(Debug, thiserror::Error)]
pub enum HistoryError {
    #[error("the history cannot be written: {0}")]
    Unwritable(#[from] io::Error),
    #[error("this part of the history {0}")]
    Unreadable(ReadError),
    #[error("this part of the history is damaged")]
    Damaged,
    #[error("the history was written by a newer skilltop, and is left as it is")]
    Newer,
    #[error("another skilltop is holding the history, so nothing was recorded")]
    Busy,
}

/// What every JSON file of the store holds.
#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    record: T,
}

#[derive(Debug)]
pub struct Store {
    pub folder: PathBuf,
    /// How much this has written.
    added_bytes: AtomicU64,
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            added_bytes: AtomicU64::new(0),
        }
    }

    /// Makes the store if there is none, and keeps other writers out until the result is dropped.
    pub fn lock(&self) -> Result<File, HistoryError> {
        create_private_folder(&self.unfinished_folder())?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let lock = options
            .create(true)
            .append(true)
            .read(true)
            .open(self.folder.join("lock"))?;
        let deadline = Instant::now() + LOCK_PATIENCE;
        loop {
            match lock.try_lock() {
                Ok(()) => break,
                // The holder may be suspended, so the wait has an end.
                Err(TryLockError::WouldBlock) if Instant::now() < deadline => {
                    thread::sleep(LOCK_RETRY)
                }
                Err(TryLockError::WouldBlock) => return Err(HistoryError::Busy),
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
        }
        for leftover in fs::read_dir(self.unfinished_folder())? {
            fs::remove_file(leftover?.path()).ok();
        }
        Ok(lock)
    }

    pub fn added_bytes(&self) -> u64 {
        self.added_bytes.load(Ordering::Relaxed)
    }

    /// Returns `None` if there is no such file.
    pub fn read_record<T: DeserializeOwned>(&self, path: &Path) -> Result<Option<T>, HistoryError> {
        let bytes = match text::read_file(path, MAX_RECORD_BYTES) {
            Ok(bytes) => bytes,
            Err(ReadError::NotFound) => return Ok(None),
            Err(error) => return Err(HistoryError::Unreadable(error)),
        };
        if let Ok(Versioned {
            version: FORMAT_VERSION,
            record,
        }) = serde_json::from_slice(&bytes)
        {
            return Ok(Some(record));
        }
        let any = serde_json::from_slice::<serde_json::Value>(&bytes).unwrap_or_default();
        match any["version"].as_u64() {
            Some(version) if version > FORMAT_VERSION.into() => Err(HistoryError::Newer),
            _ => Err(HistoryError::Damaged),
        }
    }

    pub fn write_record(&self, path: &Path, record: &impl Serialize) -> io::Result<()> {
        let versioned = Versioned {
            version: FORMAT_VERSION,
            record,
        };
        self.write(path, |file| Ok(serde_json::to_writer(file, &versioned)?))
    }

    fn write(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut BufWriter<NamedTempFile>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut writer = BufWriter::new(NamedTempFile::new_in(self.unfinished_folder())?);
        fill(&mut writer)?;
        let file = writer.into_inner()?;
        if !path.exists() {
            create_private_folder(path.parent().unwrap_or(path))?;
            self.added_bytes
                .fetch_add(on_disk(file.as_file().metadata()?.len()), Ordering::Relaxed);
        }
        file.persist(path)?;
        Ok(())
    }

    fn unfinished_folder(&self) -> PathBuf {
        self.folder.join("unfinished")
    }

    /// Files are spread over folders by the first digit of their names.
    fn path_in(&self, part: &str, name: &str) -> PathBuf {
        self.folder
            .join(part)
            .join(text::first_chars(name, 1))
            .join(name)
    }

    /// Every file below `part` of the store, with the room that it takes.
    pub fn sizes_in(&self, part: &str) -> Vec<(PathBuf, u64)> {
        let mut sizes = Vec::new();
        for entry in WalkDir::new(self.folder.join(part)).into_iter().flatten() {
            if let Some(metadata) = entry.metadata().ok().filter(|it| it.is_file()) {
                sizes.push((entry.into_path(), on_disk(metadata.len())));
            }
        }
        sizes
    }
}

/// The contents of files, each named by its hash.
impl Store {
    pub const CONTENTS: &str = "contents";

    pub fn content_path(&self, hash: ContentHash) -> PathBuf {
        self.path_in(Self::CONTENTS, &hash.to_string())
    }

    /// Returns `None` if the content was never kept, was dropped, or is damaged.
    pub fn content(&self, hash: ContentHash) -> Option<Vec<u8>> {
        let bytes = text::read_file(&self.content_path(hash), TEXT_LIMIT).ok()?;
        (ContentHash::of(&bytes) == hash).then_some(bytes)
    }

    /// A copy that is there already is replaced only if it is damaged.
    pub fn keep_content(&self, hash: ContentHash, bytes: &[u8]) -> io::Result<()> {
        let path = self.content_path(hash);
        if text::read_file(&path, TEXT_LIMIT).is_ok_and(|kept| kept == bytes) {
            return Ok(());
        }
        self.write(&path, |file| file.write_all(bytes))
    }
}

/// The versions, each in a file called `SUBJECT.NUMBER.json` or `SUBJECT.NUMBER.accepted.json`.
impl Store {
    pub const VERSIONS: &str = "versions";

    pub fn version_path(&self, id: &VersionId) -> PathBuf {
        let mark = if id.is_marked { ACCEPTED_MARK } else { "" };
        let name = format!("{}.{}{mark}.json", id.subject_id, id.number);
        self.path_in(Self::VERSIONS, &name)
    }

    /// The ids of all versions, sorted by subject and then by age.
    pub fn version_ids(&self) -> Vec<VersionId> {
        let entries = WalkDir::new(self.folder.join(Self::VERSIONS))
            .into_iter()
            .flatten();
        let mut ids: Vec<VersionId> = entries
            .filter_map(|entry| id_from_name(entry.file_name().to_str()?))
            .collect();
        ids.sort();
        ids
    }

    pub fn write_version(&self, id: &VersionId, version: &Version) -> io::Result<()> {
        self.write_record(&self.version_path(id), version)
    }

    /// Marks a version as accepted, unless it is so already.
    pub fn mark(&self, id: &mut VersionId) -> io::Result<()> {
        let unmarked = self.version_path(id);
        let marked = VersionId {
            is_marked: true,
            ..id.clone()
        };
        match fs::rename(unmarked, self.version_path(&marked)) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => *id = marked,
        }
        Ok(())
    }
}

fn id_from_name(name: &str) -> Option<VersionId> {
    let stem = name.strip_suffix(".json")?;
    let unmarked = stem.strip_suffix(ACCEPTED_MARK);
    let (subject_id, number) = unmarked.unwrap_or(stem).split_once('.')?;
    Some(VersionId {
        subject_id: subject_id.to_owned(),
        number: number.parse().ok()?,
        is_marked: unmarked.is_some(),
    })
}

fn on_disk(bytes: u64) -> u64 {
    bytes.next_multiple_of(BLOCK_BYTES)
}

fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
