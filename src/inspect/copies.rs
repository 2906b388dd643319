//! Compares two copies of a skill. Line endings and byte-order marks are no difference.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::finding::Fix;
use crate::skill::{BundleFile, FileContent, Skill};
use crate::text::{self, MIB, ReadError};

/// Each copy is read in full, so only this many are compared with one skill.
pub const MAX_COPIES: usize = 12;
/// How much of each of two files is held at a time while they are compared.
const BLOCK_BYTES: u64 = MIB;
/// How many unchanged lines a diff shows around each change.
const CONTEXT_LINES: usize = 3;

/// A unified diff of two skills, as far as they could be read. It is empty if they are identical.
pub fn compare(old: Result<Skill, ReadError>, new: Result<Skill, ReadError>) -> String {
    match (old, new) {
        (Ok(old), Ok(new)) => diff_skills(&old, &new),
        (Err(error), _) | (_, Err(error)) => format!("=== one SKILL.md {error}\n"),
    }
}

/// Whether the SKILL.md at `other` can be read, and its skill has the same files as `skill`.
pub fn are_identical(skill: &Skill, other: &Path) -> bool {
    Skill::load(other).is_ok_and(|other| have_same_files(skill, &other))
}

pub fn have_same_files(skill: &Skill, other: &Skill) -> bool {
    if skill.main.text() != other.main.text() {
        return false;
    }
    let mut names = bundled_names(skill, other).into_iter();
    names.all(|name| is_same_in_both(skill, other, name))
}

fn diff_skills(old: &Skill, new: &Skill) -> String {
    let mut diff = String::new();
    if old.main.text() != new.main.text() {
        let changes = Fix::diff_texts(old.main.text(), new.main.text(), CONTEXT_LINES);
        diff += &file_section(old.main.name(), &changes);
    }
    for name in bundled_names(old, new) {
        if !is_same_in_both(old, new, name) {
            diff += &file_section(name, &diff_bundled_file(old, new, name));
        }
    }
    diff
}

fn file_section(name: &str, changes: &str) -> String {
    format!("=== {}\n{changes}", text::one_line(name))
}

/// The names of the files that are in either bundle.
fn bundled_names<'a>(old: &'a Skill, new: &'a Skill) -> BTreeSet<&'a str> {
    let files = old.bundle.files.iter().chain(new.bundle.files.iter());
    files.map(|file| file.name.as_str()).collect()
}

fn is_same_in_both(old: &Skill, new: &Skill, name: &str) -> bool {
    match (old.bundle.get(name), new.bundle.get(name)) {
        (Some(old), Some(new)) => is_same_file(old, new),
        _ => false,
    }
}

fn is_same_file(old: &BundleFile, new: &BundleFile) -> bool {
    match (&old.content, &new.content) {
        (FileContent::Text(old), FileContent::Text(new)) => old.text() == new.text(),
        (FileContent::Link { target: old, .. }, FileContent::Link { target: new, .. }) => {
            old == new
        }
        _ => old.size == new.size && have_same_bytes(&old.path, &new.path),
    }
}

/// Two files that cannot be opened, for the same reason, count as the same.
fn have_same_bytes(old: &Path, new: &Path) -> bool {
    match (text::open_file(old), text::open_file(new)) {
        (Ok(old), Ok(new)) => read_the_same(&old, &new).unwrap_or(false),
        (old, new) => old.err() == new.err(),
    }
}

fn read_the_same(old: &File, new: &File) -> io::Result<bool> {
    loop {
        let block = next_block(old)?;
        if block != next_block(new)? {
            return Ok(false);
        }
        if block.is_empty() {
            return Ok(true);
        }
    }
}

fn next_block(file: &File) -> io::Result<Vec<u8>> {
    let mut block = Vec::new();
    file.take(BLOCK_BYTES).read_to_end(&mut block)?;
    Ok(block)
}

fn diff_bundled_file(old: &Skill, new: &Skill, name: &str) -> String {
    if let (Some(old), Some(new)) = (old.document(name), new.document(name)) {
        Fix::diff_texts(old.text(), new.text(), CONTEXT_LINES)
    } else if new.bundle.get(name).is_none() {
        "-only in this copy\n".to_owned()
    } else if old.bundle.get(name).is_none() {
        "+only in the other copy\n".to_owned()
    } else {
        " the two differ, and are not both text\n".to_owned()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

    /// A scratch folder that holds `files`, each given by name and content.
    fn folder_with(files: &[(&str, &str)]) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in files {
            fs::write(folder.path().join(name), content).unwrap();
        }
        folder
    }

    #[test]
    fn line_endings_and_marks_are_no_difference() {
        let old = folder_with(&[("SKILL.md", "a\n"), ("b.md", "b\n")]);
        let new = folder_with(&[("SKILL.md", "\u{feff}a\n"), ("b.md", "b\r\n")]);
        let skill = Skill::load(&old.path().join("SKILL.md")).unwrap();
        assert!(are_identical(&skill, &new.path().join("SKILL.md")));
    }

    #[test]
    fn each_file_that_differs_has_a_section() {
        let old = folder_with(&[("SKILL.md", "a\n"), ("data", "\0a"), ("gone", "")]);
        let new = folder_with(&[("SKILL.md", "b\n"), ("data", "\0b"), ("new", "")]);
        let load = |folder: &TempDir| Skill::load(&folder.path().join("SKILL.md"));
        let diff = compare(load(&old), load(&new));
        let expected = concat!(
            "=== SKILL.md\n@@ -1 +1 @@\n-a\n+b\n",
            "=== data\n the two differ, and are not both text\n",
            "=== gone\n-only in this copy\n",
            "=== new\n+only in the other copy\n",
        );
        assert_eq!(diff, expected);
    }
}
