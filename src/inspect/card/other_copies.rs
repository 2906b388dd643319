//! Finds the other files that go by an entry's name, and whether each has the same content.

use std::path::PathBuf;

use crate::catalog::{Catalog, Entry};
use crate::inspect::copies::{MAX_COPIES, have_same_files};
use crate::inspect::upstream::upstream_file;
use crate::skill::{SKILL_FILE, Skill};

/// Another skill, command or agent of the same name.
#[derive(Clone, Debug)]
pub struct OtherCopy {
    pub path: PathBuf,
    pub identical: bool,
    /// A few words on where the copy is. It may be empty.
    pub remark: String,
}

/// A copy that has not been compared yet.
struct UncomparedCopy {
    path: PathBuf,
    remark: String,
}

/// The copies of `entry`, whose content is `skill`.
pub fn of(catalog: &Catalog, entry: &Entry, skill: &Skill) -> Vec<OtherCopy> {
    let mut copies = in_catalog(catalog, entry);
    if entry.has_skill_file() && copies.len() < MAX_COPIES {
        copies.extend(undeclared_in_plugins(catalog, entry));
    }
    if let Some(path) = upstream_file(entry) {
        let remark = "the marketplace's clone, not installed".to_owned();
        copies.push(UncomparedCopy { path, remark });
    }
    copies
        .into_iter()
        .take(MAX_COPIES)
        .map(|copy| OtherCopy {
            identical: catalog
                .load_skill(&copy.path)
                .is_ok_and(|other| have_same_files(skill, &other)),
            path: copy.path,
            remark: copy.remark,
        })
        .collect()
}

/// The first entries of the same kind that answer to the entry's name or to that of its folder.
fn in_catalog(catalog: &Catalog, entry: &Entry) -> Vec<UncomparedCopy> {
    let by_name = catalog.named_of_kind(&entry.name, entry.kind());
    let second_name = Some(folder_name(entry)).filter(|name| *name != entry.name);
    let by_folder = second_name
        .into_iter()
        .flat_map(|name| catalog.named_of_kind(name, entry.kind()))
        .filter(|other| other.name != entry.name);

    let mut copies = Vec::new();
    for other in by_name.chain(by_folder) {
        if copies.len() == MAX_COPIES {
            break;
        }
        if !other.has_source() || other.path == entry.path {
            continue;
        }
        let remark = match other.plugin() {
            Some(plugin) => format!("plugin {}", plugin.id),
            None => String::new(),
        };
        let path = other.path.to_path_buf();
        copies.push(UncomparedCopy { path, remark });
    }
    copies
}

/// The skills of the same folder name that a plugin holds but does not load.
fn undeclared_in_plugins(catalog: &Catalog, entry: &Entry) -> Vec<UncomparedCopy> {
    let mut copies = Vec::new();
    for plugin in &catalog.installation.plugins {
        for folder in &plugin.undeclared {
            if folder.ends_with(folder_name(entry)) && folder != entry.folder() {
                copies.push(UncomparedCopy {
                    path: folder.join(SKILL_FILE),
                    remark: format!("undeclared in {}, not loaded", plugin.id),
                });
            }
        }
    }
    copies
}

/// The name of the folder under which a skill was installed, or for any other entry its own name.
fn folder_name(entry: &Entry) -> &str {
    match entry.routes.first() {
        Some(route) => &route.folder_name,
        None => &entry.name,
    }
}
