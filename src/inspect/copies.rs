//! Compares two copies of a skill.

use std::collections::BTreeSet;
use std::path::Path;

use crate::finding::Fix;
use crate::skill::{BundleFile, Content, Skill};
use crate::text::{self, MIB};

/// A unified diff of two skills, given their SKILL.md files. It is empty if they are identical.
pub fn compare(old: &Path, new: &Path) -> String {
    match (Skill::load(old), Skill::load(new)) {
        (Ok(old), Ok(new)) => differing_files(&old, &new)
            .map(|name| diff_file(&old, &new, name))
            .collect(),
        (Err(error), _) | (_, Err(error)) => format!("=== one SKILL.md {error}\n"),
    }
}

/// Line ends and byte-order marks aside.
pub fn are_identical(one: &Skill, other: &Path) -> bool {
    Skill::load(other).is_ok_and(|other| differing_files(one, &other).next().is_none())
}

fn differing_files<'a>(old: &'a Skill, new: &'a Skill) -> impl Iterator<Item = &'a str> {
    let names: BTreeSet<&str> = old
        .bundle
        .files
        .iter()
        .chain(&*new.bundle.files)
        .map(|file| file.name.as_str())
        .collect();
    let differs = |name: &&str| {
        !old.bundle
            .get(name)
            .zip(new.bundle.get(name))
            .is_some_and(|(old, new)| is_same(old, new))
    };
    (old.main.text() != new.main.text())
        .then(|| old.main.name())
        .into_iter()
        .chain(names.into_iter().filter(differs))
}

fn is_same(old: &BundleFile, new: &BundleFile) -> bool {
    match (&old.content, &new.content) {
        (Content::Text(old), Content::Text(new)) => old.text() == new.text(),
        (Content::Link { target: old, .. }, Content::Link { target: new, .. }) => old == new,
        _ => {
            old.size == new.size
                && text::read_file(&old.path, 64 * MIB) == text::read_file(&new.path, 64 * MIB)
        }
    }
}

fn diff_file(old: &Skill, new: &Skill, name: &str) -> String {
    let counterpart = if name == old.main.name() {
        Some(&*new.main)
    } else {
        new.document(name)
    };
    let body = match (old.document(name), counterpart) {
        (Some(old), Some(new)) => Fix::diff_texts(old.text(), new.text(), 3),
        _ if new.bundle.get(name).is_none() => "-only in this copy\n".to_owned(),
        _ if old.bundle.get(name).is_none() => "+only in the other copy\n".to_owned(),
        _ => " the two differ, and are not both text\n".to_owned(),
    };
    format!("=== {}\n{body}", text::one_line(name))
}
