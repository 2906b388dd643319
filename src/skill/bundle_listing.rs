//! Lists the files of a bundle without reading them, within the limits.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::bundle::{BundleLimit, MAX_BUNDLE_FILES, Omission};
use super::finder::is_finder_file;
use super::ignored_path::IgnoredPath;
use super::paths::{MAX_BUNDLE_DEPTH, is_skill_file, is_skipped_folder};
use crate::text::{self, ReadError};

/// The files and symbolic links that belong to a bundle.
#[derive(Default)]
pub struct BundleListing {
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
    pub(super) finder_files: Vec<PathBuf>,
    /// The folders that could not be entered.
    pub unreadable: Vec<(PathBuf, ReadError)>,
    pub omissions: Vec<Omission>,
    pub(super) foreign_folders: Vec<PathBuf>,
}

/// How the walk goes on after an entry.
enum WalkControl {
    Continue,
    /// Skip the entry if it is a folder, and otherwise the rest of the folder that it is in.
    SkipFolder,
    Stop,
}

impl BundleListing {
    /// The files beside and below the `main_file`, without the `ignored` paths, which must be
    /// sorted.
    pub fn of_skill(main_file: &Path, ignored: &[IgnoredPath]) -> Self {
        let folder = main_file.parent().unwrap_or(main_file);
        let mut listing = Self::empty(folder);
        listing.walk(WalkDir::new(folder).min_depth(1), |path| {
            let found = ignored.binary_search_by(|it| it.path.as_path().cmp(path));
            found.is_ok() || path == main_file
        });
        listing
    }

    /// The files at and below `parts`, which lie in `folder` and need not exist.
    pub fn of_parts(folder: &Path, parts: &[PathBuf]) -> Self {
        let mut listing = Self::empty(folder);
        for part in parts {
            listing.walk(WalkDir::new(part).follow_root_links(false), |_| false);
        }
        listing.files.sort();
        listing.files.dedup();
        listing
    }

    /// The path from the bundle's folder, with `/` and composed accents.
    pub fn name_of(&self, path: &Path) -> String {
        let relative = path.strip_prefix(&self.folder).unwrap_or(path);
        text::composed(&relative.to_string_lossy()).replace(MAIN_SEPARATOR, "/")
    }

    fn empty(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            ..Self::default()
        }
    }

    fn walk(&mut self, walk: WalkDir, is_left_out: impl Fn(&Path) -> bool) {
        let mut walk = walk.sort_by_key(walk_order).into_iter();
        while let Some(next) = walk.next() {
            let control = match next {
                Ok(entry) if entry.file_type().is_dir() && is_left_out(entry.path()) => {
                    WalkControl::SkipFolder
                }
                Ok(entry) if entry.file_type().is_dir() => self.visit_folder(&entry),
                Ok(entry) if is_left_out(entry.path()) => WalkControl::Continue,
                Ok(entry) => self.visit_file(entry),
                Err(error) => {
                    self.add_unreadable(&error);
                    WalkControl::Continue
                }
            };
            match control {
                WalkControl::Continue => {}
                WalkControl::SkipFolder => walk.skip_current_dir(),
                WalkControl::Stop => break,
            }
        }
    }

    fn visit_file(&mut self, entry: DirEntry) -> WalkControl {
        let is_nested_skill = entry.depth() > 1 && is_skill_file(entry.file_name());
        if is_nested_skill {
            self.foreign_folders
                .extend(entry.path().parent().map(Path::to_owned));
            return WalkControl::SkipFolder;
        }
        if self.files.len() >= MAX_BUNDLE_FILES {
            self.omit(entry.path(), BundleLimit::FileCount);
            return WalkControl::Stop;
        }
        // A worktree's `.git` is a file, and `node_modules` is often a link.
        if is_skipped_folder(entry.file_name()) {
            return WalkControl::Continue;
        }
        if self.finder_files.len() < MAX_BUNDLE_FILES && is_finder_file(entry.path()) {
            self.finder_files.push(entry.into_path());
        } else {
            self.files.push(entry.into_path());
        }
        WalkControl::Continue
    }

    fn visit_folder(&mut self, entry: &DirEntry) -> WalkControl {
        if entry.depth() > MAX_BUNDLE_DEPTH {
            self.omit(entry.path(), BundleLimit::Depth);
            WalkControl::SkipFolder
        } else if is_skipped_folder(entry.file_name()) {
            self.foreign_folders.push(entry.path().to_owned());
            WalkControl::SkipFolder
        } else {
            WalkControl::Continue
        }
    }

    /// Lists what the walk could not enter, unless it is merely not there.
    fn add_unreadable(&mut self, error: &walkdir::Error) {
        if let Some(cause) = error.io_error()
            && !matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
        {
            let path = error.path().unwrap_or(&self.folder).to_owned();
            self.unreadable
                .push((path, ReadError::Failed(cause.to_string())));
        }
    }

    fn omit(&mut self, path: &Path, limit: BundleLimit) {
        let name = self.name_of(path);
        self.omissions.push(Omission { name, limit });
    }
}

/// A SKILL.md comes first in its folder, so that a nested skill is left before any of it is read.
fn walk_order(entry: &DirEntry) -> (bool, OsString) {
    let name = entry.file_name();
    (!is_skill_file(name), name.to_owned())
}
