//! Where an open file is, even after its folder has been renamed or a link has been changed.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::identity::FileIdentity;
use crate::config::real_path;

/// The place of an open file, with what is needed to find it again.
#[derive(Clone, Debug)]
pub struct Location {
    /// The path with links resolved, so that a save goes through a link and does not replace it.
    pub path: PathBuf,
    /// The path by which the file was reached, which may pass through links.
    route: PathBuf,
    /// The file's folder, held open so that the system can tell where it has gone.
    folder: Option<Arc<File>>,
    /// The file itself, held likewise.
    file: Option<Arc<File>>,
    pub(super) identity: Option<FileIdentity>,
}

/// What has become of a file, when only the user can say where its text belongs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Displacement {
    /// It seems to be at this path now.
    Moved(PathBuf),
    /// Its path leads to another file, `target`. If it still exists, it is at `original`.
    Replaced {
        target: PathBuf,
        original: Option<PathBuf>,
    },
    Gone,
}

impl Location {
    /// `route` is forgotten if it leads to another file than `path`.
    pub(super) fn new(path: PathBuf, route: &Path) -> Self {
        let route = match real_path(route) {
            Ok(target) if target != path => path.clone(),
            _ => route.to_owned(),
        };
        let folder = path.parent().and_then(platform::hold_folder).map(Arc::new);
        Self {
            file: platform::hold_file(&path).map(Arc::new),
            identity: FileIdentity::of(&path),
            path,
            route,
            folder,
        }
    }

    /// The location of the same file, now that it is at `path`.
    pub(super) fn moved_to(&self, path: PathBuf) -> Self {
        Self::new(path, &self.route)
    }

    /// Where the file is now. A renamed folder is followed. A move to somewhere else, which may be
    /// the trash, is followed only if a link leads there from the old place.
    pub(super) fn find(&self) -> Result<PathBuf, Displacement> {
        let reached = real_path(&self.route).or_else(|_| real_path(&self.path));
        match (self.original(), reached.ok()) {
            (Some(original), Some(target)) if original == target => Ok(original),
            (original, Some(target)) => Err(Displacement::Replaced { target, original }),
            (Some(original), None) if is_rename(&self.path, &original) => Ok(original),
            (Some(original), None) => Err(Displacement::Moved(original)),
            (None, None) => match self.path_of_moved_file() {
                Some(moved) => Err(Displacement::Moved(moved)),
                None => Err(Displacement::Gone),
            },
        }
    }

    /// This counts only while the old path is empty, since some editors save by renaming the old
    /// file to a backup.
    fn path_of_moved_file(&self) -> Option<PathBuf> {
        real_path(&platform::path_of(self.file.as_deref()?)?).ok()
    }

    /// The file of the same name in the folder that was opened, or else the one at the same path.
    fn original(&self) -> Option<PathBuf> {
        if let Some(moved) = self.path_in_moved_folder()
            && is_real(&moved)
        {
            return Some(moved);
        }
        is_real(&self.path).then(|| self.path.clone())
    }

    fn path_in_moved_folder(&self) -> Option<PathBuf> {
        let folder = platform::path_of(self.folder.as_deref()?)?;
        Some(real_path(&folder).ok()?.join(self.path.file_name()?))
    }

    /// Whether a deleted file can be put back without making a folder or touching a link.
    pub(super) fn is_vacant(&self) -> bool {
        !self.path.is_symlink() && self.path.parent().is_some_and(is_real)
    }
}

/// Whether `path` exists and passes through no link.
fn is_real(path: &Path) -> bool {
    real_path(path).is_ok_and(|real| real == path)
}

/// Whether the two paths differ in one name only, and nothing has the old name any more.
fn is_rename(old: &Path, new: &Path) -> bool {
    let mut differences = old
        .ancestors()
        .zip(new.ancestors())
        .filter(|(old, new)| old.file_name() != new.file_name());
    match (differences.next(), differences.next()) {
        (Some((old, new)), None) => old.parent() == new.parent() && !old.exists(),
        _ => false,
    }
}

/// The files that `missing` could have become through one rename, of itself or of a folder above.
pub(super) fn rename_candidates(missing: &Path) -> Vec<PathBuf> {
    let Some(folder) = missing.ancestors().skip(1).find(|folder| is_real(folder)) else {
        return Vec::new();
    };
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    let renamed_depth = folder.iter().count() + 1;
    let mut candidates = Vec::new();
    for entry in entries.flatten() {
        let mut candidate = entry.path();
        candidate.extend(missing.iter().skip(renamed_depth));
        if is_real(&candidate) {
            candidates.push(candidate);
        }
    }
    candidates
}

#[cfg(target_os = "linux")]
mod platform {
    use std::fs::{self, File};
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{Mode, OFlags};

    pub fn hold_folder(path: &Path) -> Option<File> {
        // With the `.`, anything but a folder fails to open. A FIFO would wait for a writer.
        File::open(path.join(".")).ok()
    }

    pub fn hold_file(path: &Path) -> Option<File> {
        // This refers to the file without opening it, which a network share could take for a lock.
        let held = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty());
        held.ok().map(File::from)
    }

    pub fn path_of(held: &File) -> Option<PathBuf> {
        fs::read_link(format!("/proc/self/fd/{}", held.as_raw_fd())).ok()
    }
}

#[cfg(target_os = "macos")]
mod platform {
    use std::ffi::OsString;
    use std::fs::File;
    use std::os::unix::ffi::OsStringExt;
    use std::path::{Path, PathBuf};

    pub fn hold_folder(path: &Path) -> Option<File> {
        // With the `.`, anything but a folder fails to open. A FIFO would wait for a writer.
        File::open(path.join(".")).ok()
    }

    pub fn hold_file(path: &Path) -> Option<File> {
        if !path.is_file() {
            return None;
        }
        File::open(path).ok()
    }

    pub fn path_of(held: &File) -> Option<PathBuf> {
        let path = rustix::fs::getpath(held).ok()?;
        Some(OsString::from_vec(path.into_bytes()).into())
    }
}

/// On Windows an open folder could not be renamed. A move is then noticed by the file's text.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod platform {
    use std::fs::File;
    use std::path::{Path, PathBuf};

    pub fn hold_folder(_path: &Path) -> Option<File> {
        None
    }

    pub fn hold_file(_path: &Path) -> Option<File> {
        None
    }

    pub fn path_of(_held: &File) -> Option<PathBuf> {
        None
    }
}
