//! Finds the skills around those that were given as paths. A skill is compared with its library,
//! so auditing one folder of a repository needs to know about the others.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::entry::Entry;
use crate::config::Environment;
use crate::skill::SKILL_FILE;

/// The folders to scan besides `paths`, in which `entries` were found: the repository of each
/// path, or outside a repository the skills next to a path that is itself a skill.
pub fn folders_around(
    paths: &[PathBuf],
    entries: &[Entry],
    environment: &Environment,
) -> Vec<PathBuf> {
    let known_skills: FxHashSet<&Path> = entries.iter().map(Entry::folder).collect();
    let mut around = BTreeSet::new();
    let mut parents = BTreeSet::new();
    for path in paths {
        if let Some(repository) = environment.searchable_repository_of(path) {
            if repository != path {
                around.insert(repository.to_owned());
            }
        } else if known_skills.contains(path.as_path())
            && let Some(parent) = path.parent()
        {
            parents.insert(parent);
        }
    }
    for sibling in parents.into_iter().flat_map(children) {
        if !known_skills.contains(sibling.as_path()) && sibling.join(SKILL_FILE).is_file() {
            around.insert(sibling);
        }
    }
    around.into_iter().collect()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(folder) {
        Ok(children) => children.flatten().map(|child| child.path()).collect(),
        Err(_) => Vec::new(),
    }
}
