//! Tells from the times on the disk whether a folder can have changed since it was read.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::{Duration, SystemTime};

/// The coarsest clock of a common file system.
const CLOCK_TICK: Duration = Duration::from_secs(2);

/// Whether a name came or went in `folder`, or one of its files was written, at `time` or later.
/// What cannot be looked at counts as changed.
pub fn may_have_changed_since(folder: &Path, time: SystemTime) -> bool {
    let is_old =
        |metadata: Metadata| last_change(&metadata).is_some_and(|last| last + CLOCK_TICK < time);
    let Ok(mut entries) = fs::read_dir(folder) else {
        return true;
    };
    let are_files_old = entries.all(|entry| {
        entry.is_ok_and(|entry| {
            entry.file_type().is_ok_and(|kind| kind.is_dir()) || entry.metadata().is_ok_and(is_old)
        })
    });
    !are_files_old || !fs::metadata(folder).is_ok_and(is_old)
}

/// A copy or a rename can keep the time of the last write, but not this one.
#[cfg(unix)]
fn last_change(metadata: &Metadata) -> Option<SystemTime> {
    let seconds = std::os::unix::fs::MetadataExt::ctime(metadata);
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(u64::try_from(seconds).ok()? + 1))
}

#[cfg(not(unix))]
fn last_change(metadata: &Metadata) -> Option<SystemTime> {
    metadata.modified().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_unchanged_only_since_well_after_its_last_write() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a"), "").unwrap();
        let later = SystemTime::now() + CLOCK_TICK * 2;
        assert!(may_have_changed_since(folder.path(), SystemTime::now()));
        assert!(!may_have_changed_since(folder.path(), later));
        assert!(may_have_changed_since(&folder.path().join("gone"), later));
    }
}
