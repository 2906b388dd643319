//! The files beside a SKILL.md. The bundle ends where a nested skill begins.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::{TEXT_LIMIT, is_skill_file};
use crate::config::real_path;
use crate::markdown::Document;
use crate::text::{self, MIB, ReadError};

const FILE_LIMIT: usize = 5000;
const DEPTH_LIMIT: usize = 12;
/// Keeps the memory for one skill bounded.
const TOTAL_TEXT_LIMIT: u64 = 32 * MIB;

#[derive(Clone, Debug, Default)]
pub struct Bundle {
    /// Sorted by name, without the SKILL.md itself.
    pub files: Arc<Vec<BundleFile>>,
    /// What a limit kept from being read: a path, and the limit in words.
    // SHIM
    #[deprecated(
        note = "use omissions; an Omission displays what was left out, and its limit displays why"
    )]
    pub skipped: Vec<(String, &'static str)>,
    /// What a limit kept from being read.
    pub omissions: Vec<Omission>,
}

/// A part of a bundle that was not read. It is displayed as the words for that part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Omission {
    /// The file or folder at which the limit was reached.
    pub name: String,
    pub limit: BundleLimit,
}

/// A limit on what is read of one bundle. It is displayed as the reason for an [`Omission`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum BundleLimit {
    #[strum(to_string = "it is more than 12 levels deep")]
    Depth,
    #[strum(to_string = "the skill has more than 5,000 files")]
    FileCount,
    #[strum(to_string = "the skill holds more than 32 MiB of text")]
    TotalText,
}

impl std::fmt::Display for Omission {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let name = &self.name;
        match self.limit {
            BundleLimit::Depth => out.write_str(name),
            BundleLimit::FileCount => write!(out, "{name} and every file after it"),
            BundleLimit::TotalText => write!(out, "the text after {name}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct BundleFile {
    /// The path from the skill's folder, with `/` and composed accents.
    pub name: String,
    pub path: PathBuf,
    pub size: u64,
    pub content: FileContent,
}

#[derive(Clone, Debug)]
pub enum FileContent {
    Text(Arc<Document>),
    /// The first bytes, which tell programs and archives from pictures.
    Binary(Vec<u8>),
    /// Never followed: what it reaches inside the skill is listed in its own right.
    Link {
        target: PathBuf,
        real: Option<PathBuf>,
    },
    Unread(ReadError),
    /// Past the limit on a skill's text.
    Skipped,
}

impl BundleFile {
    pub fn document(&self) -> Option<&Document> {
        if let FileContent::Text(document) = &self.content {
            Some(document)
        } else {
            None
        }
    }

    pub fn base_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub fn extension(&self) -> &str {
        self.base_name()
            .rsplit_once('.')
            .map_or("", |(_, extension)| extension)
    }

    pub fn is_script(&self) -> bool {
        [
            "py", "sh", "bash", "zsh", "js", "mjs", "cjs", "ts", "rb", "ps1", "pl", "php",
        ]
        .contains(&self.extension())
    }
}

/// Folders that are never walked, watched, sized or audited.
pub fn is_skipped_folder(name: &OsStr) -> bool {
    name == ".git" || name == "node_modules"
}

impl Bundle {
    pub fn load(folder: &Path, main: &OsStr) -> Self {
        let mut files = Vec::new();
        let mut skipped = Vec::new();
        let mut omissions = Vec::new();
        let mut budget = TOTAL_TEXT_LIMIT;
        let name_of = |path: &Path| {
            let relative = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
            text::composed(&relative).replace(std::path::MAIN_SEPARATOR, "/")
        };
        // A SKILL.md comes first in its folder, so that a nested skill is left before any of it is read.
        let order = |entry: &DirEntry| {
            (
                !is_skill_file(entry.file_name()),
                entry.file_name().to_owned(),
            )
        };
        let mut walk = WalkDir::new(folder)
            .min_depth(1)
            .sort_by_key(order)
            .into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    let cause = error
                        .io_error()
                        .filter(|cause| cause.kind() != std::io::ErrorKind::NotFound);
                    let content = cause
                        .map(|cause| FileContent::Unread(ReadError::Failed(cause.to_string())));
                    files.extend(content.map(|content| BundleFile {
                        name: name_of(&path),
                        path,
                        size: 0,
                        content,
                    }));
                    continue;
                }
            };
            let name = name_of(entry.path());
            if entry.depth() > 1 && is_skill_file(entry.file_name()) && !entry.file_type().is_dir()
            {
                walk.skip_current_dir();
            } else if entry.file_type().is_dir() {
                let too_deep = entry.depth() > DEPTH_LIMIT;
                if too_deep {
                    omissions.push(Omission {
                        name: name.clone(),
                        limit: BundleLimit::Depth,
                    });
                    skipped.push((name, "it is more than 12 levels deep"));
                }
                if too_deep || is_skipped_folder(entry.file_name()) {
                    walk.skip_current_dir();
                }
            } else if files.len() >= FILE_LIMIT {
                omissions.push(Omission {
                    name: name.clone(),
                    limit: BundleLimit::FileCount,
                });
                skipped.push((
                    format!("{name} and every file after it"),
                    "the skill has more than 5,000 files",
                ));
                break;
            } else if !(entry.depth() == 1 && entry.file_name() == main
                || is_skipped_folder(entry.file_name()))
            {
                let had_budget = budget > 0;
                files.extend(read(name.clone(), entry.into_path(), &mut budget));
                if had_budget && budget == 0 {
                    omissions.push(Omission {
                        name: name.clone(),
                        limit: BundleLimit::TotalText,
                    });
                    skipped.push((
                        format!("the text after {name}"),
                        "the skill holds more than 32 MiB of text",
                    ));
                }
            }
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Self {
            files: Arc::new(files),
            skipped,
            omissions,
        }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.files
            .binary_search_by(|file| file.name.as_str().cmp(name))
            .ok()
    }

    pub fn get(&self, name: &str) -> Option<&BundleFile> {
        self.files.get(self.position(name)?)
    }

    /// The positions of the files below `folder`, which is written without a final slash.
    pub fn below(&self, folder: &str) -> std::ops::Range<usize> {
        let prefix = format!("{folder}/");
        let start = self.files.partition_point(|file| file.name < prefix);
        start..start + self.files[start..].partition_point(|file| file.name.starts_with(&prefix))
    }

    pub(super) fn replace(&mut self, name: &str, text: String) {
        if let Some(index) = self.position(name) {
            let file = &mut Arc::make_mut(&mut self.files)[index];
            file.size = text.len() as u64;
            file.content = FileContent::Text(Arc::new(Document::new(name, text)));
        }
    }
}

pub(super) fn holds_skill(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|entries| {
        entries
            .flatten()
            .any(|entry| is_skill_file(&entry.file_name()))
    })
}

/// `None` if the file vanished since it was listed.
fn read(name: String, path: PathBuf, budget: &mut u64) -> Option<BundleFile> {
    const SNIFF: u64 = 8192;
    let metadata = fs::symlink_metadata(&path).ok()?;
    let size = metadata.len();
    if metadata.is_symlink() {
        let content = FileContent::Link {
            target: fs::read_link(&path).ok()?,
            real: real_path(&path).ok(),
        };
        return Some(BundleFile {
            name,
            path,
            size: 0,
            content,
        });
    }
    let too_large = size > TEXT_LIMIT;
    let content = match text::read_start(
        &path,
        &metadata,
        if too_large || *budget == 0 {
            SNIFF
        } else {
            size
        },
    ) {
        Err(ReadError::NotFound) => return None,
        Err(error) => FileContent::Unread(error),
        Ok(bytes) if is_binary(&name, &bytes) => {
            FileContent::Binary(bytes[..bytes.len().min(8)].to_vec())
        }
        Ok(_) if too_large => FileContent::Unread(ReadError::TooLarge {
            size,
            limit: TEXT_LIMIT,
        }),
        Ok(_) if *budget == 0 => FileContent::Skipped,
        Ok(bytes) => {
            *budget = budget.saturating_sub(size);
            FileContent::Text(Arc::new(Document::new(&name, text::decode(&bytes).text)))
        }
    };
    Some(BundleFile {
        name,
        path,
        size,
        content,
    })
}

/// A NUL in a script or in Markdown must not hide the rest of it from the security sweep.
fn is_binary(name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(b"%PDF-")
        || text::is_binary(bytes)
            && !bytes.starts_with(b"#!")
            && !crate::markdown::is_markdown(name)
}
