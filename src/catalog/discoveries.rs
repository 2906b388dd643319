//! The parts of an installation that only a search can find. They are added after the first walk,
//! so that the first rows do not wait for them.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;

use crate::config::Environment;
use crate::hosts::{HostId, Package, adapters};
use crate::skill::is_skipped_folder;

/// How many of a project's folders are searched, nearest first.
const MAX_FOLDERS: usize = 1000;

/// What was found beyond the hosts' configuration.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Discoveries {
    /// The folders directly in a skills root that are marked as plugins.
    pub plugins_in_roots: Vec<PathBuf>,
    pub subfolder_roots: Vec<SubfolderRoot>,
    /// Below a PATH, the plugins and the projects, which may have commands, agents and servers.
    pub packages: Vec<Package>,
}

/// A root that a host reads once it touches a file in a folder below the start folder.
#[derive(Clone, Debug, PartialEq)]
pub struct SubfolderRoot {
    pub host: HostId,
    pub folder: PathBuf,
    /// The root's path within that folder.
    pub root: &'static str,
}

/// Searches the folders below the start folder, if that is in a repository other than home. What
/// the repository's top `.gitignore` names is passed over, as the hosts pass it over.
pub fn find_subfolder_roots(environment: &Environment) -> Vec<SubfolderRoot> {
    let Some(repository) = environment.searchable_repository_of(&environment.start) else {
        return Vec::new();
    };
    let (ignored, _) = Gitignore::new(repository.join(".gitignore"));
    let mut found = Vec::new();
    let mut queue = VecDeque::from([environment.start.clone()]);
    for _ in 0..MAX_FOLDERS {
        let Some(folder) = queue.pop_front() else {
            break;
        };
        for child in subfolders(&folder) {
            let roots: Vec<_> = roots_that_start_at(&child).collect();
            if !roots.is_empty() {
                found.extend(
                    roots
                        .into_iter()
                        .filter(|root| root.folder != environment.start),
                );
            } else if !ignored.matched(&child, true).is_ignore() {
                queue.push_back(child);
            }
        }
    }
    found
}

/// The roots whose path begins with `child`, as `.claude/skills` begins with `.claude`.
fn roots_that_start_at(child: &Path) -> impl Iterator<Item = SubfolderRoot> {
    adapters().filter_map(move |(host, adapter)| {
        let root = adapter.subfolder_root()?;
        let folder = child.parent()?;
        (Path::new(root).iter().next() == child.file_name()).then(|| SubfolderRoot {
            host,
            folder: folder.to_owned(),
            root,
        })
    })
}

/// Links are not followed.
fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for child in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_folder = child.file_type().is_ok_and(|kind| kind.is_dir());
        if is_folder && !is_skipped_folder(&child.file_name()) {
            folders.push(child.path());
        }
    }
    folders.sort();
    folders
}
