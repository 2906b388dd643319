//! The names in one folder, read with a single pass over it.

use std::ffi::OsString;
use std::fs::{self, FileType};
use std::io;
use std::path::Path;

use crate::catalog::ignore::{GIT_FOLDER, IGNORE_FILE, IgnoreScope, Standing};
use crate::hosts::is_plugin_marker;
use crate::skill::{SKILL_FILE, is_finder_file, is_hidden_name, is_skill_file, is_skipped_folder};

/// One name in a folder. Its type is that of the name itself, so a link is not followed.
pub struct ListedName {
    pub name: OsString,
    pub file_type: FileType,
}

/// The names in a folder, in order.
#[derive(Default)]
pub struct FolderListing {
    names: Vec<ListedName>,
}

impl FolderListing {
    /// Lists `folder`, leaving out any name that disappears while it is being read.
    pub fn read(folder: &Path) -> io::Result<Self> {
        let mut names = Vec::new();
        for entry in fs::read_dir(folder)?.flatten() {
            if let Ok(file_type) = entry.file_type() {
                let name = entry.file_name();
                names.push(ListedName { name, file_type });
            }
        }
        names.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { names })
    }

    pub fn names(&self) -> &[ListedName] {
        &self.names
    }

    /// Adds the rules that the listed `folder` brings to the `scope` that it was given from above.
    pub fn add_rules_to(&self, scope: &mut IgnoreScope, folder: &Path) {
        if self.holds(GIT_FOLDER) {
            scope.add_repository(folder);
        }
        if self.holds(IGNORE_FILE) {
            scope.add_ignore_file(folder);
        }
    }

    pub fn holds(&self, name: &str) -> bool {
        self.names.iter().any(|listed| listed.name == name)
    }

    /// Whether the folder is the top of a plugin of any host.
    pub fn holds_plugin_marker(&self) -> bool {
        self.names
            .iter()
            .any(|listed| is_plugin_marker(&listed.name))
    }

    /// The folder's SKILL.md in any case, preferring the exact spelling. The spelling is taken from
    /// the listing because some file systems open a file by any.
    pub fn skill_file(&self) -> Option<&ListedName> {
        self.skill_files()
            .min_by_key(|listed| listed.name != SKILL_FILE)
    }

    /// Whether the listed `folder` has a SKILL.md, in any spelling, that `scope` does not hide.
    pub fn shows_skill_file(&self, scope: Option<&IgnoreScope>, folder: &Path) -> bool {
        self.skill_files()
            .any(|file| file.standing(scope, folder) != Standing::Hidden)
    }

    fn skill_files(&self) -> impl Iterator<Item = &ListedName> {
        self.names
            .iter()
            .filter(|listed| is_skill_file(&listed.name) && !listed.file_type.is_dir())
    }

    /// The subfolders that are worth searching, and the links that may lead to such folders.
    pub fn subfolders_and_links(&self) -> impl Iterator<Item = &ListedName> {
        self.names
            .iter()
            .filter(|listed| listed.file_type.is_dir() || listed.file_type.is_symlink())
            .filter(|listed| !is_skipped_folder(&listed.name))
    }

    /// The files in the listed `folder` that are Markdown or have no extension, and links to such.
    pub fn loose_files(&self, folder: &Path) -> impl Iterator<Item = &ListedName> {
        self.names
            .iter()
            .filter(|listed| listed.is_markdown_or_bare() && listed.leads_to_file(folder))
            .filter(|listed| !is_finder_file(&folder.join(&listed.name)))
    }
}

impl ListedName {
    /// What the `scope` of its `folder` says of it. Without a scope, no ignore file applies.
    pub fn standing(&self, scope: Option<&IgnoreScope>, folder: &Path) -> Standing {
        match scope {
            Some(scope) => scope.judge(folder, &self.name, self.file_type),
            None => Standing::Kept,
        }
    }

    fn is_markdown_or_bare(&self) -> bool {
        match Path::new(&self.name).extension() {
            Some(extension) => extension == "md",
            None => self.file_type.is_file() && !is_hidden_name(&self.name),
        }
    }

    fn leads_to_file(&self, folder: &Path) -> bool {
        if self.file_type.is_symlink() {
            folder.join(&self.name).is_file()
        } else {
            self.file_type.is_file()
        }
    }
}
