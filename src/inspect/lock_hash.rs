//! Checks an installed skill against the hash that its installer wrote in a lock file.
//!
//! The hash is of the skill's source, and the installer leaves parts of that out. So a match proves
//! that the folder is unchanged, but a mismatch does not prove that it was edited.

use std::collections::BTreeMap;
use std::path::Path;

use sha1::Sha1;
use sha2::{Digest, Sha256};

use crate::skill::{FileContent, Skill};
use crate::text::{self, MIB};

/// A skill that is larger than this is not hashed, and counts as a mismatch.
const MAX_HASHED_BYTES: u64 = 64 * MIB;

/// The length in hex digits of the id of a git tree.
const GIT_TREE_DIGITS: usize = 40;
/// The length in hex digits of the installer's own hash of a folder's content.
const CONTENT_HASH_DIGITS: usize = 64;

/// Whether the files of `skill` have `hash`, or `None` if that is not a hash of a known kind.
pub fn matches(skill: &Skill, hash: &str) -> Option<bool> {
    let hash_files = match hash.len() {
        GIT_TREE_DIGITS => git_tree_id,
        CONTENT_HASH_DIGITS => content_hash,
        _ => return None,
    };
    let size: u64 = skill.bundle.files.iter().map(|file| file.size).sum();
    if size > MAX_HASHED_BYTES {
        return Some(false);
    }
    let has_hash = |files| hex::encode(hash_files(files)) == hash;
    if has_hash(read_files(skill)) {
        return Some(true);
    }
    // The Finder's files may have come with the skill, and are then part of the hash.
    let finder_files = &skill.bundle.finder_files;
    if finder_files.is_empty() {
        return Some(false);
    }
    let mut files = read_files(skill);
    for file in finder_files {
        files.push(HashedFile::read(&file.name, &file.path));
    }
    Some(has_hash(files))
}

/// A file as it is on the disk, before any decoding.
struct HashedFile<'a> {
    /// Its path from the folder that is being hashed, with `/`.
    name: &'a str,
    bytes: Vec<u8>,
    is_executable: bool,
}

impl<'a> HashedFile<'a> {
    /// A file that cannot be read counts as empty.
    fn read(name: &'a str, path: &Path) -> Self {
        Self {
            name,
            bytes: text::read_file(path, MAX_HASHED_BYTES).unwrap_or_default(),
            is_executable: is_executable(path),
        }
    }
}

/// Every file of the skill but its symbolic links.
fn read_files(skill: &Skill) -> Vec<HashedFile<'_>> {
    let main_name = skill.main.name();
    let mut files = vec![HashedFile::read(main_name, &skill.folder.join(main_name))];
    for file in skill.bundle.files.iter() {
        if !matches!(file.content, FileContent::Link { .. }) {
            files.push(HashedFile::read(&file.name, &file.path));
        }
    }
    files
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    const OWNER_MAY_EXECUTE: u32 = 0o100;
    path.metadata()
        .is_ok_and(|metadata| metadata.permissions().mode() & OWNER_MAY_EXECUTE != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    false
}

/// The SHA-256 of each file's path and bytes, in the order in which the installer sorts them.
fn content_hash(mut files: Vec<HashedFile>) -> Vec<u8> {
    files.sort_by_cached_key(|file| CollationKey::of(file.name));
    let mut hash = Sha256::new();
    for file in files {
        hash.update(file.name);
        hash.update(file.bytes);
    }
    hash.finalize().to_vec()
}

/// Sorts names as JavaScript's `localeCompare` does in an English locale: punctuation comes before
/// digits and letters, and case only breaks ties.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CollationKey {
    ranks: Vec<usize>,
    upper_case: Vec<bool>,
}

impl CollationKey {
    fn of(name: &str) -> Self {
        Self {
            ranks: name.chars().map(collation_rank).collect(),
            upper_case: name.chars().map(char::is_uppercase).collect(),
        }
    }
}

fn collation_rank(c: char) -> usize {
    const PUNCTUATION_IN_ORDER: &str = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
    match PUNCTUATION_IN_ORDER.find(c) {
        Some(rank) => rank,
        None => PUNCTUATION_IN_ORDER.len() + c.to_ascii_lowercase() as usize,
    }
}

/// One entry of a git tree.
struct GitTreeEntry<'a> {
    mode: GitMode,
    name: &'a str,
    id: Vec<u8>,
}

/// The kind of an entry. It is displayed as git writes it in a tree.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
enum GitMode {
    #[strum(to_string = "40000")]
    Folder,
    #[strum(to_string = "100644")]
    File,
    #[strum(to_string = "100755")]
    Executable,
}

/// The id that git gives a folder that holds `files`.
fn git_tree_id(files: Vec<HashedFile>) -> Vec<u8> {
    let mut entries = git_tree_entries(files);
    entries.sort_by_cached_key(GitTreeEntry::sort_key);
    let mut tree = Vec::new();
    for GitTreeEntry { mode, name, id } in entries {
        tree.extend(format!("{mode} {name}\0").bytes());
        tree.extend(id);
    }
    git_object_id("tree", &tree)
}

/// An entry for each file that is directly in the folder, and for each folder in it.
fn git_tree_entries(files: Vec<HashedFile<'_>>) -> Vec<GitTreeEntry<'_>> {
    let mut entries = Vec::new();
    let mut folders: BTreeMap<&str, Vec<HashedFile>> = BTreeMap::new();
    for file in files {
        if let Some((folder, name)) = file.name.split_once('/') {
            let inside = folders.entry(folder).or_default();
            inside.push(HashedFile { name, ..file });
        } else {
            entries.push(GitTreeEntry::of_file(&file));
        }
    }
    for (name, inside) in folders {
        entries.push(GitTreeEntry {
            mode: GitMode::Folder,
            name,
            id: git_tree_id(inside),
        });
    }
    entries
}

impl<'a> GitTreeEntry<'a> {
    fn of_file(file: &HashedFile<'a>) -> Self {
        let mode = if file.is_executable {
            GitMode::Executable
        } else {
            GitMode::File
        };
        Self {
            mode,
            name: file.name,
            id: git_object_id("blob", &file.bytes),
        }
    }

    /// Git sorts a folder as if its name ended in a slash.
    fn sort_key(&self) -> String {
        if self.mode == GitMode::Folder {
            format!("{}/", self.name)
        } else {
            self.name.to_owned()
        }
    }
}

fn git_object_id(kind: &str, content: &[u8]) -> Vec<u8> {
    let mut hash = Sha1::new();
    hash.update(format!("{kind} {}\0", content.len()));
    hash.update(content);
    hash.finalize().to_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Files whose order depends on the rules for case and for folders.
    fn sample_files() -> Vec<HashedFile<'static>> {
        let file = |name, content: &str| HashedFile {
            name,
            bytes: content.into(),
            is_executable: name == "a/b",
        };
        vec![
            file("a/b", "y\n"),
            file("SKILL.md", "x\n"),
            file("a.md", "z\n"),
        ]
    }

    #[test]
    fn a_tree_has_the_id_that_git_gives_it() {
        // The output of `git write-tree` for these files.
        let expected = "de44b8062f31a2e0eadfbeaf19d6cfdbee57cefc";
        assert_eq!(hex::encode(git_tree_id(sample_files())), expected);
    }

    #[test]
    fn content_is_hashed_in_an_order_that_ignores_case() {
        // The output of `printf 'a.mdz\na/by\nSKILL.mdx\n' | sha256sum`.
        let expected = "1ced88b0c52f0323b6db8c0985104b2b6864105f1c1d7f9d36c79a0fa5735e53";
        assert_eq!(hex::encode(content_hash(sample_files())), expected);
    }
}
