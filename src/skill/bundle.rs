//! The files that are bundled with a SKILL.md.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::paths::{MAX_BUNDLE_DEPTH, is_script_extension};
use super::signature::Signature;
use super::storage::{LineEnding, Storage};
use crate::markdown::Document;
use crate::text::{MIB, ReadError, with_commas};

/// How many files of one bundle are listed.
pub const MAX_BUNDLE_FILES: usize = 5000;
/// How many bytes of text are read from one bundle. This bounds the memory that a skill takes.
pub(super) const MAX_BUNDLE_TEXT: u64 = 32 * MIB;

/// Everything in a skill's folder but its SKILL.md and any skills nested in it.
#[derive(Clone, Debug, Default)]
pub struct Bundle {
    /// The files, sorted by name.
    pub files: Arc<Vec<BundleFile>>,
    /// The Finder's files, which only the security sweep looks at.
    pub finder_files: Vec<BundleFile>,
    /// What a limit kept from being read.
    pub omissions: Vec<Omission>,
    /// The folders in it that are no part of it: nested skills, `node_modules` and `.git`.
    pub foreign_folders: Vec<PathBuf>,
    /// Whether SKILL.md has an execute bit too, as every file has on some disks.
    pub is_main_executable: bool,
}

/// One file or symbolic link in a bundle.
#[derive(Clone, Debug)]
pub struct BundleFile {
    /// The path from the skill's folder, with `/` and composed accents.
    pub name: String,
    pub path: PathBuf,
    /// Its size in bytes, or 0 for a link.
    pub size: u64,
    pub content: FileContent,
    /// Whether it has an execute bit. Windows has none.
    pub is_executable: bool,
    /// How it is stored on the disk, if all of it was read as text.
    pub storage: Storage,
    pub line_ending: LineEnding,
    /// Its bytes as UTF-8, if they may hold text that [`Self::content`] does not show: it is binary
    /// and of no known format, or has a false mark of UTF-16.
    pub raw: Option<Arc<Document>>,
}

/// What was read of a bundled file.
#[derive(Clone, Debug)]
pub enum FileContent {
    Text(Arc<Document>),
    Binary(Signature),
    /// A symbolic link. It is never followed: what it reaches inside the skill is listed anyway.
    Link {
        /// The target as it is written in the link.
        target: PathBuf,
        /// Where it finally leads, or `None` if it is broken.
        real: Option<PathBuf>,
    },
    Unread(ReadError),
    /// Text that was not read because of [`BundleLimit::TotalText`].
    Skipped,
}

/// A part of a bundle that was not read. It is displayed as the words for that part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Omission {
    /// The file or folder at which the limit was reached.
    pub name: String,
    pub limit: BundleLimit,
}

/// A limit on what is read of one bundle. It is displayed as the reason for an [`Omission`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BundleLimit {
    Depth,
    FileCount,
    TotalText,
}

impl Bundle {
    /// The index in [`Self::files`] of the file called `name`.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.files
            .binary_search_by(|file| file.name.as_str().cmp(name))
            .ok()
    }

    /// The file whose path from the skill's folder is `name`.
    pub fn get(&self, name: &str) -> Option<&BundleFile> {
        self.files.get(self.position(name)?)
    }

    /// The indices of the files below `folder`, which is written without a final slash.
    pub fn below(&self, folder: &str) -> Range<usize> {
        let prefix = format!("{folder}/");
        let start = self.files.partition_point(|file| file.name < prefix);
        let count = self.files[start..].partition_point(|file| file.name.starts_with(&prefix));
        start..start + count
    }

    /// Puts `text` in place of the content of the file called `name`, if there is one.
    pub(super) fn replace_text(&mut self, name: &str, text: String) {
        if let Some(index) = self.position(name) {
            let file = &mut Arc::make_mut(&mut self.files)[index];
            file.size = text.len() as u64;
            file.content = FileContent::Text(Arc::new(Document::new(name, text)));
        }
    }
}

impl BundleFile {
    /// A file of which nothing is known but `content`.
    pub fn new(name: String, path: PathBuf, content: FileContent) -> Self {
        Self {
            name,
            path,
            size: 0,
            content,
            is_executable: false,
            storage: Storage::default(),
            line_ending: LineEnding::Lf,
            raw: None,
        }
    }

    /// Its text, if it is a text file that was read.
    pub fn document(&self) -> Option<&Document> {
        match &self.content {
            FileContent::Text(document) => Some(document),
            _ => None,
        }
    }

    /// Its name without its folders.
    pub fn base_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// What follows the last dot of its name, or nothing if it has no dot.
    pub fn extension(&self) -> &str {
        match self.base_name().rsplit_once('.') {
            Some((_, extension)) => extension,
            None => "",
        }
    }

    /// Whether its extension is that of a scripting language.
    pub fn is_script(&self) -> bool {
        is_script_extension(self.extension())
    }
}

impl fmt::Display for Omission {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = &self.name;
        match self.limit {
            BundleLimit::Depth => out.write_str(name),
            BundleLimit::FileCount => write!(out, "{name} and every file after it"),
            BundleLimit::TotalText => write!(out, "the text after {name}"),
        }
    }
}

impl fmt::Display for BundleLimit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Depth => write!(out, "it is more than {MAX_BUNDLE_DEPTH} levels deep"),
            Self::FileCount => {
                let files = with_commas(MAX_BUNDLE_FILES);
                write!(out, "the skill has more than {files} files")
            }
            Self::TotalText => {
                let mebibytes = MAX_BUNDLE_TEXT / MIB;
                write!(out, "the skill holds more than {mebibytes} MiB of text")
            }
        }
    }
}
