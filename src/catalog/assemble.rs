//! Turns what the walk found into entries: one for each real SKILL.md, however many routes lead to
//! it, and one for each thing that stands where a skill should be.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::entry::{BrokenEntry, Entry, EntryData};
use super::installation::Installation;
use super::library::LibraryId;
use super::origin;
use super::root::{Root, RootKind};
use super::route::Route;
use super::walk::{FolderContent, FolderNode, FolderTree};
use crate::hosts::Scope;
use crate::skill::{self, BodyFormat, Summary};

/// The entries for all skills, whole or broken, in the order in which the walk first met them.
pub fn skill_entries(installation: &Installation, tree: &FolderTree) -> Vec<Entry> {
    // The caller adds the hosts' own entries. A list that grew would be held twice while it moved.
    let room = tree.all_nodes().count() + installation.host_entries.len();
    let mut entries: Vec<Entry> = Vec::with_capacity(room);
    let mut position_by_real_path: FxHashMap<&OsStr, usize> = FxHashMap::default();
    for root in &installation.roots {
        let mut is_below_root_file = false;
        for node in tree.nodes(&root.path) {
            let content = node.root_file.as_deref().unwrap_or(&node.content);
            let Some(real_path) = real_path_of_entry(root, node, content, tree) else {
                continue;
            };
            let position = *position_by_real_path
                .entry(real_path.as_os_str())
                .or_insert(entries.len());
            let route = Route {
                is_below_root_file,
                ..route_to(node, content, root)
            };
            is_below_root_file |= node.root_file.is_some();
            match entries.get_mut(position) {
                Some(entry) => entry.routes.push(route),
                None => entries.push(new_entry(real_path, node, content, route)),
            }
        }
    }
    for entry in &mut entries {
        origin::settle(entry, installation);
    }
    entries
}

/// The real path of the entry that `node` gives, or `None` if it gives none.
fn real_path_of_entry<'a>(
    root: &Root,
    node: &'a FolderNode,
    content: &'a FolderContent,
    tree: &FolderTree,
) -> Option<&'a Path> {
    match content {
        FolderContent::Skill { real, .. } => Some(real),
        FolderContent::Broken(_) => was_meant_as_skill(root, node).then_some(&node.step.real_path),
        FolderContent::Folder { .. } | FolderContent::Skipped(_) => {
            let holds_no_skill = is_in_place_of_skill(root, node)
                && !tree.has_skill_below(&root.path, &node.step.path);
            let real_folder = node.folders.first().unwrap_or(&node.step.real_path);
            holds_no_skill.then_some(real_folder)
        }
    }
}

/// Whether a broken link or folder deserves an entry. Far below a root, most have nothing to do
/// with skills.
fn was_meant_as_skill(root: &Root, node: &FolderNode) -> bool {
    let step = &node.step;
    if step.depth == 0 && !root.may_be_skill() {
        return false;
    }
    // Then it is not a dead link: the folder is there, and it or its SKILL.md cannot be read.
    let folder_was_reached = !node.folders.is_empty();
    let is_in_skills_folder = step
        .path
        .parent()
        .is_some_and(|parent| parent.ends_with("skills"));
    step.depth == 1 || folder_was_reached || is_in_skills_folder
}

/// Whether `node` lies directly in a root that should hold nothing but skills.
fn is_in_place_of_skill(root: &Root, node: &FolderNode) -> bool {
    // A setting may add a folder that holds much else.
    let is_added = root.added_by.is_some();
    node.step.depth == 1 && !is_added && !matches!(root.kind, RootKind::Path | RootKind::Synced(_))
}

fn route_to(node: &FolderNode, content: &FolderContent, root: &Arc<Root>) -> Route {
    let step = &node.step;
    let (path, through_file_link) = match content {
        FolderContent::Skill {
            file_name, is_link, ..
        } => (step.path.join(file_name), *is_link),
        _ => (step.path.clone(), false),
    };
    Route {
        root: Arc::clone(root),
        path,
        folder_name: skill::file_name(&step.path),
        depth: step.depth,
        is_below_root_file: false,
        through_folder_link: step.goes_through_link(),
        through_file_link,
        enclosing_skill: step.enclosing_skill.clone(),
        plugin_folder: step.plugin_folder.clone(),
    }
}

/// An entry with its first route. Its name and origin are settled once all its routes are known.
fn new_entry(real_path: &Path, node: &FolderNode, content: &FolderContent, route: Route) -> Entry {
    let scope = route.root.scope;
    let entry = match content {
        FolderContent::Skill {
            real,
            summary,
            readings,
            ..
        } => {
            let (file, summary) = (Arc::clone(real), Arc::clone(summary));
            Entry {
                readings: Arc::clone(readings),
                ..Entry::new(String::new(), EntryData::Skill, scope, file, summary)
            }
        }
        FolderContent::Broken(broken) => broken_entry(broken.clone(), scope, real_path),
        FolderContent::Folder { .. } | FolderContent::Skipped(_) => {
            broken_entry(BrokenEntry::Directory, scope, real_path)
        }
    };
    Entry {
        library_id: LibraryId::Folder(library_folder(&route.root, node, real_path)),
        has_scripts: node.has_scripts,
        has_references: node.has_references,
        ignored: node.ignored.as_slice().into(),
        routes: vec![route],
        ..entry
    }
}

fn broken_entry(broken: BrokenEntry, scope: Scope, real_path: &Path) -> Entry {
    let mut summary = Summary::described(broken.description());
    if broken == BrokenEntry::Directory {
        summary.format = BodyFormat::Directory;
    }
    let data = EntryData::Broken(broken);
    Entry::new(
        String::new(),
        data,
        scope,
        real_path.into(),
        Arc::new(summary),
    )
}

/// The library that a skill is in by its place alone. If it is installed, that is its pack or its
/// root. If it was given as a path, that is its repository or the folder that holds it.
fn library_folder(root: &Root, node: &FolderNode, real_path: &Path) -> Arc<Path> {
    let step = &node.step;
    let (group, holder) = if root.is_given_path() {
        (
            &step.repository,
            step.real_path.parent().unwrap_or(real_path),
        )
    } else {
        (&step.enclosing_skill, root.path.as_path())
    };
    group.clone().unwrap_or_else(|| holder.into())
}
