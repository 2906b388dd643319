//! Tells a file that was moved from another that has the same text and was always there.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// What a rename leaves unchanged in a file. It is stored in drafts. Times count from 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FileIdentity {
    inode: Option<u64>,
    /// Inodes are used again, so this is compared too where the file system records it.
    created: Option<Duration>,
    /// When the file was last known to be in its place.
    seen: Duration,
}

impl FileIdentity {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self {
            inode: inode(&metadata),
            created: metadata.created().ok().and_then(since_epoch),
            seen: since_epoch(SystemTime::now())?,
        })
    }

    /// Whether the file that was at `old` may be the one at `new`: itself, or a later copy such as
    /// a move to another disk makes. A copy with another extension is taken for a backup.
    pub fn may_have_moved(&self, old: &Path, new: &Path) -> bool {
        let Some(other) = Self::of(new) else {
            return false;
        };
        let is_same_file = (self.inode, self.created) == (other.inode, other.created);
        let is_later = other.created.is_some_and(|created| created > self.seen);
        is_same_file || (is_later && old.extension() == new.extension())
    }
}

/// The best guess without an identity: whether a name on the way to `new` may be newer than `time`.
pub(super) fn may_have_moved_since(old: &Path, new: &Path, time: SystemTime) -> bool {
    let mut own_names = new.ancestors().take_while(|path| !old.starts_with(path));
    old.extension() == new.extension()
        && own_names.any(|path| status_change(path).is_none_or(|changed| changed >= time))
}

fn since_epoch(time: SystemTime) -> Option<Duration> {
    time.duration_since(UNIX_EPOCH).ok()
}

#[cfg(unix)]
fn inode(metadata: &Metadata) -> Option<u64> {
    Some(std::os::unix::fs::MetadataExt::ino(metadata))
}

#[cfg(not(unix))]
fn inode(_metadata: &Metadata) -> Option<u64> {
    None
}

/// A rename sets this time on what it renames.
#[cfg(unix)]
fn status_change(path: &Path) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;

    let metadata = fs::metadata(path).ok()?;
    let seconds = metadata.ctime().try_into().ok()?;
    let nanoseconds = metadata.ctime_nsec().try_into().ok()?;
    UNIX_EPOCH.checked_add(Duration::new(seconds, nanoseconds))
}

#[cfg(not(unix))]
fn status_change(_path: &Path) -> Option<SystemTime> {
    None
}
