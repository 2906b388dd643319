//! Reads the files of a bundle, within the limits.

use std::fs::{self, Metadata};
use std::path::Path;
use std::sync::Arc;

use super::bundle::{Bundle, BundleFile, BundleLimit, FileContent, MAX_BUNDLE_TEXT, Omission};
use super::bundle_listing::BundleListing;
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

impl Bundle {
    /// Reads the files of `listing`.
    pub fn read(listing: &BundleListing) -> Self {
        let mut reader = BundleReader {
            listing,
            omissions: listing.omissions.clone(),
            text_budget: MAX_BUNDLE_TEXT,
            raw_budget: MAX_RAW_BYTES,
            finder_budget: MAX_RAW_BYTES,
        };
        let mut files = Vec::new();
        for path in &listing.files {
            files.extend(reader.read_file(path));
        }
        let mut finder_files = Vec::new();
        for path in &listing.finder_files {
            match reader.read_finder_file(path) {
                Some(file) => finder_files.push(file),
                None => files.extend(reader.read_file(path)),
            }
        }
        for (path, error) in &listing.unreadable {
            let content = FileContent::Unread(error.clone());
            files.push(BundleFile::new(
                listing.name_of(path),
                path.clone(),
                content,
            ));
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Self {
            files: Arc::new(files),
            finder_files,
            omissions: reader.omissions,
            foreign_folders: listing.foreign_folders.clone(),
            is_main_executable: false,
        }
    }
}

struct BundleReader<'a> {
    listing: &'a BundleListing,
    omissions: Vec<Omission>,
    /// How many more bytes of text may be read.
    text_budget: u64,
    /// How many more bytes of binary files may be kept as text.
    raw_budget: u64,
    /// The same for the Finder's files, which must not use up what the others are read with.
    finder_budget: u64,
}

impl BundleReader<'_> {
    /// Returns `None` unless the security sweep can be given all of it.
    fn read_finder_file(&mut self, path: &Path) -> Option<BundleFile> {
        let bytes = text::read_file(path, TEXT_LIMIT.min(self.finder_budget)).ok()?;
        self.finder_budget -= bytes.len() as u64;
        let content = FileContent::Binary(Signature::Unknown);
        let mut file = BundleFile::new(self.listing.name_of(path), path.to_owned(), content);
        let raw = Document::new(&file.name, text::decode(&bytes).text);
        file.raw = Some(Arc::new(raw));
        Some(file)
    }

    /// Returns `None` if the file has vanished since it was listed.
    fn read_file(&mut self, path: &Path) -> Option<BundleFile> {
        let metadata = fs::symlink_metadata(path).ok()?;
        let mut file = BundleFile::new(
            self.listing.name_of(path),
            path.to_owned(),
            FileContent::Skipped,
        );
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
            self.omissions.push(Omission {
                name: file.name.clone(),
                limit: BundleLimit::TotalText,
            });
        }
        let decoded = text::decode(bytes);
        file.storage = Storage::of(&decoded);
        file.line_ending = LineEnding::of(bytes, &decoded);
        file.raw = text_behind_false_mark(bytes, &decoded)
            .map(|text| Arc::new(Document::new(&file.name, text)));
        file.content = FileContent::Text(Arc::new(Document::new(&file.name, decoded.text)));
    }
}

/// Whether a file has any execute bit.
#[cfg(unix)]
pub fn is_executable(metadata: &Metadata) -> bool {
    use std::os::unix::fs::PermissionsExt;
    metadata.permissions().mode() & 0o111 != 0
}

#[cfg(not(unix))]
pub fn is_executable(_metadata: &Metadata) -> bool {
    false
}

/// A NUL in a script or in Markdown does not make it binary, because that would hide the rest of
/// it from the security rules. A PDF is binary even if it starts without one.
pub fn is_binary_file(name: &str, bytes: &[u8]) -> bool {
    if bytes.starts_with(b"%PDF-") {
        return true;
    }
    let is_always_text = bytes.starts_with(b"#!") || is_markdown(name);
    !is_always_text && text::is_binary(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::skill::paths::MAX_BUNDLE_DEPTH;

    /// Reads the bundle of a scratch folder that holds `files`, each given by path and content.
    fn bundle_of(files: &[(&str, &str)]) -> Bundle {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        Bundle::read(&BundleListing::of_skill(
            &folder.path().join("SKILL.md"),
            &[],
        ))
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
