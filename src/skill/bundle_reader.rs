//! Walks a skill's folder and reads the files of its bundle, within the limits.

use std::ffi::{OsStr, OsString};
use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::bundle::{
    Bundle, BundleFile, BundleLimit, FileContent, MAX_BUNDLE_FILES, MAX_BUNDLE_TEXT, Omission,
};
use super::finder::is_finder_file;
use super::ignored_path::IgnoredPath;
use super::paths::{MAX_BUNDLE_DEPTH, is_skill_file, is_skipped_folder};
use super::signature::Signature;
use super::storage::{LineEnding, Storage, TEXT_LIMIT, text_behind_false_mark};
use crate::config::real_path;
use crate::markdown::{Document, is_markdown};
use crate::text::{self, MIB, ReadError};

/// How much is read of a file whose text is not wanted, to see whether it is binary.
const SAMPLE_BYTES: u64 = 8192;
/// How many bytes of one bundle's binary files are also kept as text. The security sweep reports a
/// bundle of this size anyway.
const MAX_RAW_BYTES: u64 = 10 * MIB;

/// Reads the bundle in `folder`, whose main file is called `main_name`, without the `ignored`
/// paths, which must be sorted.
pub(super) fn read_bundle(folder: &Path, main_name: &OsStr, ignored: &[IgnoredPath]) -> Bundle {
    let mut reader = BundleReader {
        folder,
        main_name,
        ignored,
        files: Vec::new(),
        finder_files: Vec::new(),
        omissions: Vec::new(),
        foreign_folders: Vec::new(),
        text_budget: MAX_BUNDLE_TEXT,
        raw_budget: MAX_RAW_BYTES,
        finder_budget: MAX_RAW_BYTES,
    };
    let mut walk = WalkDir::new(folder)
        .min_depth(1)
        .sort_by_key(walk_order)
        .into_iter();
    while let Some(next) = walk.next() {
        match next {
            Ok(entry) => match reader.visit(&entry) {
                WalkControl::Continue => {}
                WalkControl::SkipFolder => walk.skip_current_dir(),
                WalkControl::Stop => break,
            },
            Err(error) => reader.add_unreadable(&error),
        }
    }
    reader.finish()
}

/// A SKILL.md comes first in its folder, so that a nested skill is left before any of it is read.
fn walk_order(entry: &DirEntry) -> (bool, OsString) {
    let name = entry.file_name();
    (!is_skill_file(name), name.to_owned())
}

/// How the walk goes on after an entry.
enum WalkControl {
    Continue,
    /// Skip the entry if it is a folder, and otherwise the rest of the folder that it is in.
    SkipFolder,
    Stop,
}

struct BundleReader<'a> {
    folder: &'a Path,
    main_name: &'a OsStr,
    ignored: &'a [IgnoredPath],
    files: Vec<BundleFile>,
    finder_files: Vec<BundleFile>,
    omissions: Vec<Omission>,
    foreign_folders: Vec<PathBuf>,
    /// How many more bytes of text may be read.
    text_budget: u64,
    /// How many more bytes of binary files may be kept as text.
    raw_budget: u64,
    /// The same for the Finder's files, which must not use up what the others are read with.
    finder_budget: u64,
}

impl BundleReader<'_> {
    fn visit(&mut self, entry: &DirEntry) -> WalkControl {
        if entry.file_type().is_dir() {
            return self.visit_folder(entry);
        }
        if self.is_ignored(entry) {
            return WalkControl::Continue;
        }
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
        if self.finder_files.len() < MAX_BUNDLE_FILES && self.add_finder_file(entry.path()) {
            return WalkControl::Continue;
        }
        let is_main = entry.depth() == 1 && entry.file_name() == self.main_name;
        // A worktree's `.git` is a file, and `node_modules` is often a link.
        if !is_main && !is_skipped_folder(entry.file_name()) {
            let file = self.read_file(entry.path());
            self.files.extend(file);
        }
        WalkControl::Continue
    }

    fn visit_folder(&mut self, entry: &DirEntry) -> WalkControl {
        if self.is_ignored(entry) {
            WalkControl::SkipFolder
        } else if entry.depth() > MAX_BUNDLE_DEPTH {
            self.omit(entry.path(), BundleLimit::Depth);
            WalkControl::SkipFolder
        } else if is_skipped_folder(entry.file_name()) {
            self.foreign_folders.push(entry.path().to_owned());
            WalkControl::SkipFolder
        } else {
            WalkControl::Continue
        }
    }

    fn is_ignored(&self, entry: &DirEntry) -> bool {
        let path = entry.path();
        let found = self
            .ignored
            .binary_search_by(|it| it.path.as_path().cmp(path));
        found.is_ok()
    }

    /// Sets `path` aside if it is one of the Finder's files, and the sweep can be given all of it.
    fn add_finder_file(&mut self, path: &Path) -> bool {
        if !is_finder_file(path) {
            return false;
        }
        let Ok(bytes) = text::read_file(path, TEXT_LIMIT.min(self.finder_budget)) else {
            return false;
        };
        self.finder_budget -= bytes.len() as u64;
        let content = FileContent::Binary(Signature::Unknown);
        let mut file = BundleFile::new(self.name_of(path), path.to_owned(), content);
        let raw = Document::new(&file.name, text::decode(&bytes).text);
        file.raw = Some(Arc::new(raw));
        self.finder_files.push(file);
        true
    }

    /// Lists what the walk could not enter, unless it has merely vanished.
    fn add_unreadable(&mut self, error: &walkdir::Error) {
        let Some(cause) = error.io_error() else {
            return;
        };
        if cause.kind() == ErrorKind::NotFound {
            return;
        }
        let path = error.path().unwrap_or(self.folder);
        let content = FileContent::Unread(ReadError::Failed(cause.to_string()));
        let file = BundleFile::new(self.name_of(path), path.to_owned(), content);
        self.files.push(file);
    }

    /// Returns `None` if the file has vanished since it was listed.
    fn read_file(&mut self, path: &Path) -> Option<BundleFile> {
        let metadata = fs::symlink_metadata(path).ok()?;
        let mut file = BundleFile::new(self.name_of(path), path.to_owned(), FileContent::Skipped);
        if metadata.is_symlink() {
            let target = fs::read_link(path).ok()?;
            let real = real_path(path).ok();
            file.content = FileContent::Link { target, real };
            return Some(file);
        }
        file.size = metadata.len();
        file.is_executable = is_executable(&metadata);
        match self.read_content(&mut file, &metadata) {
            Ok(()) => {}
            Err(ReadError::NotFound) => return None,
            Err(error) => file.content = FileContent::Unread(error),
        }
        Some(file)
    }

    /// Fills in what `file` holds. Text stays [`FileContent::Skipped`] once the budget is spent.
    fn read_content(
        &mut self,
        file: &mut BundleFile,
        metadata: &Metadata,
    ) -> Result<(), ReadError> {
        let size = file.size;
        let is_too_large = size > TEXT_LIMIT;
        let is_budget_spent = self.text_budget == 0;
        let wanted = if is_too_large || is_budget_spent {
            SAMPLE_BYTES
        } else {
            size
        };
        let bytes = text::read_start(&file.path, metadata, wanted)?;
        if is_binary_file(&file.name, &bytes) {
            self.keep_binary(file, &bytes);
        } else if is_too_large {
            let limit = TEXT_LIMIT;
            return Err(ReadError::TooLarge { size, limit });
        } else if !is_budget_spent {
            self.keep_text(file, &bytes);
        }
        Ok(())
    }

    fn keep_binary(&mut self, file: &mut BundleFile, bytes: &[u8]) {
        let signature = Signature::of(&file.name, bytes);
        file.content = FileContent::Binary(signature);
        let may_hold_text = signature == Signature::Unknown || file.is_script();
        if may_hold_text && let Some(rest) = self.raw_budget.checked_sub(bytes.len() as u64) {
            self.raw_budget = rest;
            let decoded = text::decode(bytes);
            if bytes.len() as u64 == file.size {
                file.storage = Storage::of(&decoded);
            }
            file.raw = Some(Arc::new(Document::new(&file.name, decoded.text)));
        }
    }

    fn keep_text(&mut self, file: &mut BundleFile, bytes: &[u8]) {
        self.text_budget = self.text_budget.saturating_sub(file.size);
        if self.text_budget == 0 {
            self.omit(&file.path, BundleLimit::TotalText);
        }
        let decoded = text::decode(bytes);
        file.storage = Storage::of(&decoded);
        file.line_ending = LineEnding::of(bytes, &decoded);
        file.raw = text_behind_false_mark(bytes, &decoded)
            .map(|text| Arc::new(Document::new(&file.name, text)));
        file.content = FileContent::Text(Arc::new(Document::new(&file.name, decoded.text)));
    }

    fn omit(&mut self, path: &Path, limit: BundleLimit) {
        let name = self.name_of(path);
        self.omissions.push(Omission { name, limit });
    }

    /// The path from the skill's folder, with `/` and composed accents.
    fn name_of(&self, path: &Path) -> String {
        let relative = path.strip_prefix(self.folder).unwrap_or(path);
        text::composed(&relative.to_string_lossy()).replace(MAIN_SEPARATOR, "/")
    }

    fn finish(mut self) -> Bundle {
        self.files.sort_by(|a, b| a.name.cmp(&b.name));
        // Only an executable file makes this worth a look at the disk.
        let is_main_executable = self.files.iter().any(|file| file.is_executable)
            && fs::metadata(self.folder.join(self.main_name))
                .is_ok_and(|main| is_executable(&main));
        Bundle {
            files: Arc::new(self.files),
            finder_files: self.finder_files,
            omissions: self.omissions,
            foreign_folders: self.foreign_folders,
            is_main_executable,
        }
    }
}

#[cfg(unix)]
fn is_executable(metadata: &Metadata) -> bool {
    use std::os::unix::fs::PermissionsExt;
    metadata.permissions().mode() & 0o111 != 0
}

#[cfg(not(unix))]
fn is_executable(_metadata: &Metadata) -> bool {
    false
}

/// A NUL in a script or in Markdown does not make it binary, because that would hide the rest of
/// it from the security rules. A PDF is binary even if it starts without one.
fn is_binary_file(name: &str, bytes: &[u8]) -> bool {
    if bytes.starts_with(b"%PDF-") {
        return true;
    }
    let is_always_text = bytes.starts_with(b"#!") || is_markdown(name);
    !is_always_text && text::is_binary(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads the bundle of a scratch folder that holds `files`, each given by path and content.
    fn bundle_of(files: &[(&str, &str)]) -> Bundle {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        read_bundle(folder.path(), OsStr::new("SKILL.md"), &[])
    }

    fn names(bundle: &Bundle) -> Vec<&str> {
        bundle.files.iter().map(|file| &*file.name).collect()
    }

    #[test]
    fn the_main_file_nested_skills_and_dependencies_are_left_out() {
        let bundle = bundle_of(&[
            ("SKILL.md", ""),
            ("nested/A.md", ""),
            ("nested/SKILL.md", ""),
            ("node_modules/a.js", ""),
            ("scripts/run.py", ""),
            ("scripts.md", ""),
        ]);
        assert_eq!(names(&bundle), ["scripts.md", "scripts/run.py"]);
        assert_eq!(bundle.below("scripts"), 1..2);
    }

    #[test]
    fn a_folder_that_is_too_deep_is_an_omission() {
        let deepest = "a/".repeat(MAX_BUNDLE_DEPTH);
        let kept = format!("{deepest}kept");
        let bundle = bundle_of(&[(&kept, ""), (&format!("{deepest}b/lost"), "")]);
        assert_eq!(names(&bundle), [kept]);
        let name = format!("{deepest}b");
        let limit = BundleLimit::Depth;
        assert_eq!(bundle.omissions, [Omission { name, limit }]);
    }

    #[test]
    fn a_nul_hides_neither_a_script_nor_markdown() {
        assert!(is_binary_file("a.dat", b"a\0"));
        assert!(is_binary_file("a.md", b"%PDF-1.7"));
        assert!(!is_binary_file("a.md", b"a\0"));
        assert!(!is_binary_file("run", b"#!/bin/sh\0"));
    }
}
