//! The settings files and folders that an installation was read from, as a watcher names them.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::catalog::{FolderTree, IgnoreRules, Installation};
use crate::config::real_path;

/// What an installation was read from, with links resolved.
#[derive(Default, PartialEq)]
pub struct WatchedInputs {
    /// The paths that were read or looked for, whether or not they exist.
    pub files: Vec<PathBuf>,
    /// The folders that were listed.
    pub folders: Vec<PathBuf>,
}

impl WatchedInputs {
    /// The inputs of `installation`, and those of the ignore rules that its `tree` has met.
    pub fn of(installation: &Installation, tree: &FolderTree) -> Self {
        let rules = tree.ignore_rules();
        let ignore_files = rules.map(IgnoreRules::inputs).unwrap_or_default();
        let files = installation.inputs.iter().chain(&ignore_files);
        let installed_roots = rules.map(IgnoreRules::listed).unwrap_or_default();
        let folders = installation.listed.iter().chain(installed_roots);
        Self {
            files: files.flat_map(|path| reported_paths(path)).collect(),
            folders: folders.filter_map(|path| real_path(path).ok()).collect(),
        }
    }

    /// Whether the installation must be read again after these paths changed.
    pub fn are_touched_by(&self, changed: &FxHashSet<PathBuf>) -> bool {
        let mut files_and_parents = self.files.iter().flat_map(|file| file.ancestors());
        if files_and_parents.any(|path| changed.contains(path)) {
            return true;
        }
        let mut changed_folders = changed.iter().filter_map(|path| path.parent());
        changed_folders.any(|folder| self.lists(folder))
    }

    /// Whether `folder` is one of those that were listed.
    pub fn lists(&self, folder: &Path) -> bool {
        self.folders.iter().any(|listed| listed == folder)
    }

    /// One of the files that lie directly in one of `folders`.
    pub fn any_file_in(&self, folders: &[PathBuf]) -> Option<&PathBuf> {
        self.files
            .iter()
            .find(|file| folders.iter().any(|folder| file.parent() == Some(folder)))
    }
}

/// The paths under which a watcher would report a change to `path`, which need not exist.
pub fn reported_paths(path: &Path) -> Vec<PathBuf> {
    let mut reported = Vec::new();
    if let Some(resolved) = with_real_ancestors(path) {
        reported.push(resolved);
    }
    // A settings file is often a link into a repository of dotfiles.
    if path.is_symlink()
        && let Ok(target) = real_path(path)
    {
        reported.push(target);
    }
    reported
}

/// Resolves the links in the nearest folder above `path` that exists.
fn with_real_ancestors(path: &Path) -> Option<PathBuf> {
    for ancestor in path.ancestors().skip(1) {
        if let Ok(real) = real_path(ancestor) {
            return Some(real.join(path.strip_prefix(ancestor).ok()?));
        }
    }
    None
}
