//! The folder of drafts, which any number of windows share.
//!
//! Each editor writes a draft of its own, and locks an empty file beside it. The system frees the
//! lock however the program ends. A draft without a lock is waiting to be offered, and never changes.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use jiff::ZonedDateTime;
use tempfile::NamedTempFile;

use super::draft::{Draft, DraftDefect};
use super::file::TextFile;
use crate::config::{Environment, write_private};
use crate::text;

const DRAFT_EXTENSION: &str = "json";
const LOCK_EXTENSION: &str = "lock";
/// Enough that a new draft never takes the name of one that is waiting.
const RANDOM_NAME_LENGTH: usize = 16;

/// The user's drafts.
#[derive(Clone, Debug)]
pub struct DraftStore {
    folder: PathBuf,
}

/// One editor's place in the store. Its clones are the same place.
#[derive(Clone, Debug, Default)]
pub struct DraftSlot {
    /// The locked file, for as long as the slot holds a draft. Dropping it deletes it.
    lock: Arc<Mutex<Option<NamedTempFile>>>,
}

/// A draft that was found in the store.
#[derive(Clone, Debug)]
pub struct StoredDraft {
    pub draft: Draft,
    /// Where the draft's file is now, or where it last was.
    file: PathBuf,
    /// When it was last written, in the local time zone.
    pub written: Option<ZonedDateTime>,
    /// The same as the system has it, or 1970 if that is unknown.
    modified: SystemTime,
    stored_at: PathBuf,
}

/// All that the store holds.
#[derive(Debug, Default)]
pub struct DraftListing {
    /// The drafts that no editor holds, with the newest first.
    waiting: Vec<StoredDraft>,
    /// The files that have unsaved text in a running editor.
    being_edited: Vec<PathBuf>,
    unreadable: Vec<DraftError>,
}

/// A draft exists but cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("an earlier draft {defect}; it is kept at {}", kept_at.display())]
pub struct DraftError {
    defect: DraftDefect,
    kept_at: PathBuf,
}

impl DraftStore {
    pub fn of(environment: &Environment) -> Self {
        Self {
            folder: environment.state_folder().join("drafts"),
        }
    }

    /// Stores `draft` in place of what `slot` held.
    pub fn keep(&self, slot: &DraftSlot, draft: &Draft) -> io::Result<()> {
        let mut held = slot.held();
        let lock = match held.take() {
            Some(lock) => lock,
            None => self.new_lock(draft.path())?,
        };
        let stored_at = held.insert(lock).path().with_extension(DRAFT_EXTENSION);
        write_private(&stored_at, &serde_json::to_vec(draft)?)
    }

    fn new_lock(&self, file: &Path) -> io::Result<NamedTempFile> {
        fs::create_dir_all(&self.folder)?;
        let lock = tempfile::Builder::new()
            .prefix(&format!("{}-", name_prefix(file)))
            .rand_bytes(RANDOM_NAME_LENGTH)
            .suffix(&format!(".{LOCK_EXTENSION}"))
            .tempfile_in(&self.folder)?;
        // On a file system without locks the draft is still kept, and is merely offered too early.
        lock.as_file().try_lock().ok();
        Ok(lock)
    }

    pub fn list(&self) -> DraftListing {
        let mut listing = DraftListing::default();
        let Ok(entries) = fs::read_dir(&self.folder) else {
            return listing;
        };
        for entry in entries.flatten() {
            let stored_at = entry.path();
            if stored_at.extension() == Some(DRAFT_EXTENSION.as_ref()) {
                listing.add(stored_at);
            }
        }
        listing.waiting.sort_by(|a, b| b.written.cmp(&a.written));
        listing
    }

    /// The file of each waiting draft, with the newest first.
    pub fn files(&self) -> Vec<PathBuf> {
        self.list().files()
    }
}

impl DraftSlot {
    /// Deletes the slot's draft, if it has one.
    pub fn clear(&self) {
        if let Some(lock) = self.held().take() {
            fs::remove_file(lock.path().with_extension(DRAFT_EXTENSION)).ok();
        }
    }

    /// Leaves the slot's draft waiting, for any window to offer.
    pub fn release(&self) {
        *self.held() = None;
    }

    fn held(&self) -> MutexGuard<'_, Option<NamedTempFile>> {
        self.lock.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StoredDraft {
    /// Whether this is a draft of `file`, or of a vanished file that seems to have become it.
    fn belongs_to(&self, file: &TextFile) -> bool {
        if self.file.to_string_lossy() == file.path().to_string_lossy() {
            return true;
        }
        self.file.file_name() == file.path().file_name()
            && !self.file.exists()
            && self.draft.is_based_on(file)
            && self.draft.may_have_moved_to(file.path(), self.modified)
    }

    /// Deletes the draft, unless it has come to hold other text than the user was shown. That can
    /// happen only if its writer holds no lock, as release 0.1.0 does not.
    pub fn discard(&self) {
        if Draft::read(&self.stored_at).is_ok_and(|stored| stored.as_ref() == Some(&self.draft)) {
            fs::remove_file(&self.stored_at).ok();
            fs::remove_file(self.stored_at.with_extension(LOCK_EXTENSION)).ok();
        }
    }
}

impl DraftListing {
    fn add(&mut self, stored_at: PathBuf) {
        // This is asked first, so that a draft that counts as waiting is read in its last state.
        let is_held = is_locked(&stored_at.with_extension(LOCK_EXTENSION));
        match Draft::read(&stored_at) {
            Ok(None) => {}
            Ok(Some(draft)) if is_held => self.being_edited.push(draft.path().to_owned()),
            Ok(Some(draft)) => {
                let written = modification_time(&stored_at);
                let modified = written.unwrap_or(UNIX_EPOCH);
                self.waiting.push(StoredDraft {
                    file: draft.find_file(modified),
                    written: written.and_then(|time| time.try_into().ok()),
                    modified,
                    draft,
                    stored_at,
                });
            }
            Err(defect) => self.unreadable.push(DraftError {
                defect,
                kept_at: stored_at,
            }),
        }
    }

    /// The file of each waiting draft, with the newest first.
    pub fn files(&self) -> Vec<PathBuf> {
        let waiting = self.waiting.iter();
        waiting.map(|stored| stored.file.clone()).collect()
    }

    /// The waiting drafts of `file`, with the newest first. One whose text has reached the file is
    /// deleted, since there is nothing to recover.
    pub fn drafts_of(&mut self, file: &TextFile) -> Vec<StoredDraft> {
        let is_spent = |stored: &mut StoredDraft| {
            stored.belongs_to(file) && file.matches(&stored.draft.to_buffer())
        };
        for spent in self.waiting.extract_if(.., is_spent) {
            spent.discard();
        }
        let own = self.waiting.iter().filter(|stored| stored.belongs_to(file));
        own.cloned().collect()
    }

    /// Whether a running editor has unsaved changes to `file`.
    pub fn is_being_edited(&self, file: &Path) -> bool {
        self.being_edited.iter().any(|path| path == file)
    }

    /// Why a draft of `file` cannot be offered, if there is such a draft.
    pub fn into_error_for(self, file: &Path) -> Option<DraftError> {
        let prefix = name_prefix(file);
        self.unreadable.into_iter().find(|error| {
            let name = error.kept_at.file_name().unwrap_or_default();
            name.to_string_lossy().starts_with(&prefix)
        })
    }
}

/// How the names of a file's drafts begin. It tells whose a draft is even if it cannot be read.
fn name_prefix(file: &Path) -> String {
    text::fingerprint([file.to_string_lossy().as_ref()])
}

fn modification_time(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

fn is_locked(lock: &Path) -> bool {
    // A shared lock, so that two windows that ask at once do not take each other for the owner.
    File::open(lock)
        .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
