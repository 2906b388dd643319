//! Works out which folders a set of changed paths touches, and reads only those again.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::limits::MAX_FOLDERS_BEHIND_LINK;
use super::node::{FolderContent, FolderNode};
use super::step::WalkStep;
use super::traverse::QueuedFolder;
use super::tree::{FolderTree, NodeKey, RootNodes};
use super::visit::{VisitedFolder, visit};
use crate::catalog::ignore::GIT_FOLDER;
use crate::hosts::is_plugin_marker;
use crate::skill::{SKILL_FILE, is_skill_file};

/// The paths that changed, indexed for the two questions that are asked about every node.
struct ChangedPaths<'a> {
    paths: &'a FxHashSet<PathBuf>,
    names_by_folder: FxHashMap<&'a OsStr, Vec<&'a OsStr>>,
}

impl<'a> ChangedPaths<'a> {
    fn new(paths: &'a FxHashSet<PathBuf>) -> Self {
        let mut names_by_folder: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for path in paths {
            if let Some(folder) = path.parent()
                && let Some(name) = path.file_name()
            {
                let names = names_by_folder.entry(folder.as_os_str()).or_default();
                names.push(name);
            }
        }
        Self {
            paths,
            names_by_folder,
        }
    }

    /// The names that changed in the folders that `node` was made from.
    fn names_in(&self, node: &FolderNode) -> FxHashSet<&'a OsStr> {
        node.folders
            .iter()
            .filter_map(|folder| self.names_by_folder.get(folder.as_os_str()))
            .flatten()
            .copied()
            .collect()
    }

    /// Whether the target of one of its links changed or, for a root, the root's own place.
    fn may_have_moved(&self, node: &FolderNode) -> bool {
        let is_moved_root = node.step.is_root() && self.covers(&node.step.real_path);
        is_moved_root || node.link_targets.iter().any(|target| self.covers(target))
    }

    /// Whether anything changed that `node` itself was made from.
    fn touch(&self, node: &FolderNode) -> bool {
        self.may_have_moved(node) || !self.names_in(node).is_empty()
    }

    /// Whether `path` or a folder above it changed.
    fn covers(&self, path: &Path) -> bool {
        path.ancestors().any(|above| self.paths.contains(above))
    }
}

/// What came of reading a part of the tree again.
pub struct Refreshed {
    /// The nodes that were read. If nothing has changed, only those whose own files were touched.
    pub nodes: Vec<NodeKey>,
    /// False if nothing was touched, or only files that skills bundle.
    pub has_changed: bool,
}

impl FolderTree {
    /// Reads again whatever the `changed` paths touch.
    pub fn refresh(&mut self, changed: &FxHashSet<PathBuf>) -> Refreshed {
        let changed = ChangedPaths::new(changed);
        let mut stale = self.stale_folders(&changed);
        keep_outermost(&mut stale);
        let mut old_nodes = Vec::new();
        for QueuedFolder { root, step } in &mut stale {
            step.is_link = step.real_path.is_symlink();
            if let Some(nodes) = self.roots.get_mut(root) {
                let removed = nodes.remove_subtree(&step.path).into_iter();
                old_nodes.extend(removed.map(|node| (root.clone(), node)));
            }
        }
        let earlier = old_nodes
            .iter()
            .map(|(_, node)| (node.step.path.as_path(), &node.content))
            .collect();
        let mut nodes = self.walk(stale.into(), &earlier, &mut |_| {});
        let is_same = nodes.len() == old_nodes.len()
            && old_nodes.iter().all(|(root, old)| {
                let new = self.roots.get(root).and_then(|all| all.get(&old.step.path));
                new.is_some_and(|new| is_same_skill(old, new, &changed))
            });
        if is_same {
            // A pack is read with all the skills in it, but its own files are no part of them.
            nodes.retain(|key| self.node(key).is_some_and(|node| changed.touch(node)));
        }
        Refreshed {
            nodes,
            has_changed: !is_same,
        }
    }

    fn stale_folders(&self, changed: &ChangedPaths) -> Vec<QueuedFolder> {
        let mut stale = Vec::new();
        for (root, nodes) in &self.roots {
            for node in nodes.iter() {
                for step in self.steps_to_refresh(node, nodes, changed) {
                    let root = root.clone();
                    stale.push(QueuedFolder { root, step });
                }
            }
        }
        stale
    }

    /// What must be read again on account of `node`: nothing, some of its children, or all of it.
    fn steps_to_refresh(
        &self,
        node: &FolderNode,
        nodes: &RootNodes,
        changed: &ChangedPaths,
    ) -> Vec<WalkStep> {
        if !changed.may_have_moved(node) {
            let names = changed.names_in(node);
            if names.is_empty() {
                return Vec::new();
            }
            if let Some(children) = self.changed_children(node, nodes, &names) {
                return children;
            }
        }
        vec![step_for_whole(node, nodes).clone()]
    }

    /// The children with these `names`, whether they have come, changed or gone. The result is
    /// `None` if reading them is not enough, because the folder itself has changed.
    fn changed_children(
        &self,
        node: &FolderNode,
        nodes: &RootNodes,
        names: &FxHashSet<&OsStr>,
    ) -> Option<Vec<WalkStep>> {
        if !matches!(node.content, FolderContent::Folder { .. }) {
            return None;
        }
        let fresh = visit(node.step.clone())?;
        if !is_same_plain_folder(node, &fresh.node)
            || names.iter().any(|name| affects_siblings(name))
            || is_over_link_limit(&fresh)
        {
            return None;
        }
        let mut steps = fresh.children;
        steps.retain(|child| has_one_of(child, names) && !self.leaves_out(child));
        for name in names {
            if let Some(known) = nodes.get(&node.step.path.join(name)) {
                steps.push(known.step.clone());
            }
        }
        Some(steps)
    }
}

/// Reading a folder reads all that is below it, so the folders inside another are dropped.
fn keep_outermost(folders: &mut Vec<QueuedFolder>) {
    folders.sort_by(|a, b| (&a.root, &a.step.path).cmp(&(&b.root, &b.step.path)));
    folders.dedup_by(|inner, outer| {
        inner.root == outer.root && inner.step.path.starts_with(&outer.step.path)
    });
}

/// The step that reads all of `node` again. A nested skill that has lost its SKILL.md is once more
/// a part of the skill around it, so that one is read.
fn step_for_whole<'a>(node: &'a FolderNode, nodes: &'a RootNodes) -> &'a WalkStep {
    if let Some(pack) = &node.step.enclosing_skill
        && !node.step.real_path.join(SKILL_FILE).exists()
        && let Some(outer) = nodes.get(pack)
    {
        return &outer.step;
    }
    &node.step
}

/// Whether the two readings of a folder found the same SKILL.md, untouched and in the same place.
fn is_same_skill(old: &FolderNode, new: &FolderNode, changed: &ChangedPaths) -> bool {
    let (
        FolderContent::Skill {
            file_name: old_name,
            real: old_file,
            summary: old_summary,
            readings: old_readings,
            ..
        },
        FolderContent::Skill {
            file_name: new_name,
            real: new_file,
            summary: new_summary,
            readings: new_readings,
            ..
        },
    ) = (&old.content, &new.content)
    else {
        return false;
    };
    let is_same_file = old_name == new_name
        && old_file == new_file
        && !changed.covers(new_file)
        && old_summary.modified == new_summary.modified;
    is_same_file
        && old_readings.has_same_side_files(new_readings)
        && old.is_plugin == new.is_plugin
        && old.step.plugin_folder == new.step.plugin_folder
        && old.step.repository == new.step.repository
        && old.folders == new.folders
        && old.ignored == new.ignored
        && old.link_targets == new.link_targets
        && old.has_scripts == new.has_scripts
        && old.has_references == new.has_references
}

fn is_same_plain_folder(old: &FolderNode, new: &FolderNode) -> bool {
    let (
        FolderContent::Folder {
            loose_files: old_files,
        },
        FolderContent::Folder {
            loose_files: new_files,
        },
    ) = (&old.content, &new.content)
    else {
        return false;
    };
    old_files == new_files
        && old.ignored == new.ignored
        && old.has_scripts == new.has_scripts
        && old.has_references == new.has_references
}

/// Whether this name decides how the rest of its folder is read.
fn affects_siblings(name: &OsStr) -> bool {
    is_skill_file(name) || name == GIT_FOLDER || is_plugin_marker(name)
}

fn is_over_link_limit(folder: &VisitedFolder) -> bool {
    folder.node.step.first_link.is_some() && folder.children.len() > MAX_FOLDERS_BEHIND_LINK
}

fn has_one_of(step: &WalkStep, names: &FxHashSet<&OsStr>) -> bool {
    let name = step.path.file_name();
    name.is_some_and(|name| names.contains(name))
}
