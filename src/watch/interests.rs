//! Tells the events that matter from the many that do not, in a time that does not depend on the
//! number of skills.

use std::hash::BuildHasher;
use std::path::Path;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::command::ChangeKind;

/// The paths that a catalog and its audits rest on.
#[derive(Default)]
pub struct Interests {
    /// Any change directly in one of these folders matters.
    folders: PathHashes,
    /// Any change to one of these paths matters.
    files: PathHashes,
    /// It matters only whether these paths are there. Every folder above one of them is one too.
    landmarks: PathHashes,
}

impl Interests {
    pub fn add_folder(&mut self, folder: &Path) {
        self.folders.insert(folder);
        self.add_landmark(folder);
    }

    pub fn add_file(&mut self, file: &Path) {
        self.files.insert(file);
        if let Some(folder) = file.parent() {
            self.add_landmark(folder);
        }
    }

    pub fn add_landmark(&mut self, path: &Path) {
        for above in path.ancestors() {
            let is_new = self.landmarks.insert(above);
            if !is_new {
                break;
            }
        }
    }

    /// Whether a change of this kind to `path` could alter the catalog or an audit.
    pub fn are_touched_by(&self, path: &Path, kind: ChangeKind) -> bool {
        let is_in_folder = path
            .parent()
            .is_some_and(|folder| self.folders.contains(folder));
        if is_in_folder || self.files.contains(path) {
            return true;
        }
        kind != ChangeKind::Written && self.is_landmark(path)
    }

    /// Whether the coming or going of `path` bears on what is watched, or on a skill elsewhere.
    pub fn is_landmark(&self, path: &Path) -> bool {
        self.landmarks.contains(path)
    }
}

/// A set of paths that keeps only their hashes, since there are several for each skill. A collision
/// costs no more than a needless look at the disk.
#[derive(Default)]
struct PathHashes(FxHashSet<u64>);

impl PathHashes {
    fn insert(&mut self, path: &Path) -> bool {
        self.0.insert(FxBuildHasher.hash_one(path))
    }

    fn contains(&self, path: &Path) -> bool {
        self.0.contains(&FxBuildHasher.hash_one(path))
    }
}
