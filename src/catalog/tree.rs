//! What was found below each root, kept folder by folder so that a change rereads only its own.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Installation;
use super::visit::{Content, DEPTH_LIMIT, Node, Step, visit};
use crate::config::real_path;
use crate::skill::is_skill_file;

/// Folders without a skill that are read behind one link, which may lead anywhere.
const FOLDERS_BEHIND_LINK: usize = 2000;

/// By [`key`].
type Nodes = BTreeMap<Vec<u8>, Node>;

/// Bytes compare far faster than paths, and with a final separator all that is below a folder follows it.
fn key(path: &Path) -> Vec<u8> {
    [
        path.as_os_str().as_encoded_bytes(),
        std::path::MAIN_SEPARATOR_STR.as_bytes(),
    ]
    .concat()
}

/// Nodes by root, then by the path that reaches them.
#[derive(Default)]
pub struct Tree {
    roots: FxHashMap<Arc<Path>, Nodes>,
}

/// A node's root and path.
pub type NodeKey = (Arc<Path>, PathBuf);

impl Tree {
    /// Walks the roots that are new and forgets those that are gone. `progress` sees the tree as it grows.
    pub fn follow(
        &mut self,
        installation: &Installation,
        progress: &mut dyn FnMut(&Self),
    ) -> Vec<NodeKey> {
        let wanted: FxHashSet<&Path> = installation.roots.iter().map(|root| &*root.path).collect();
        self.roots.retain(|path, _| wanted.contains(&**path));
        let (mut steps, mut seen) = (VecDeque::new(), FxHashSet::default());
        for root in &installation.roots {
            let top: Arc<Path> = root.path.as_path().into();
            let real = root
                .path
                .parent()
                .and_then(|parent| real_path(parent).ok())
                .zip(root.path.file_name());
            let real = real.map_or(root.path.clone(), |(parent, name)| parent.join(name));
            let is_link = real.is_symlink();
            let known = self.roots.get(&top).and_then(|nodes| nodes.get(&key(&top)));
            let is_queued = !seen.insert(&root.path);
            if !is_queued
                && known.is_none_or(|node| node.step.real != real || node.step.is_link != is_link)
            {
                let repository = installation
                    .environment
                    .repository_of(&root.path)
                    .map(Arc::from);
                let (path, may_be_skill) = (root.path.clone(), root.may_be_skill());
                let step = Step {
                    path,
                    real,
                    is_link,
                    depth: 0,
                    behind: None,
                    pack: None,
                    plugin_folder: None,
                    repository,
                    may_be_skill,
                };
                self.roots.insert(top.clone(), BTreeMap::new());
                steps.push_back((top, step));
            }
        }
        self.walk(steps, progress)
    }

    fn walk(
        &mut self,
        mut steps: VecDeque<(Arc<Path>, Step)>,
        progress: &mut dyn FnMut(&Self),
    ) -> Vec<NodeKey> {
        let mut walked = Vec::new();
        let mut behind_links: FxHashMap<Arc<Path>, usize> = FxHashMap::default();
        // A small first batch puts rows on the screen at once; growing ones keep the reports cheap.
        let mut report_at = 40;
        while !steps.is_empty() {
            let batch: Vec<_> = steps
                .drain(..steps.len().min((report_at - walked.len()).min(2048)))
                .collect();
            let mut visits: Vec<_> = batch
                .into_par_iter()
                .filter_map(|(root, step)| Some((root, visit(step)?)))
                .collect();
            // Small folders go first, so that a project's few skills do not wait behind ten thousand of the user's.
            visits.sort_by_key(|(_, (_, next))| next.len());
            for (root, (mut node, mut next)) in visits {
                next.retain(|step| !self.is_left_out(step));
                if let (Content::Folder { .. }, Some(first)) = (&node.content, next.first()) {
                    let spent = first
                        .behind
                        .clone()
                        .map(|link| behind_links.entry(link).or_default());
                    if node.step.depth >= DEPTH_LIMIT {
                        node.content =
                            Content::Skipped("its folders are more than 12 levels below the root");
                    } else if let Some(spent) = spent {
                        // A linked folder of skills may be any size; a linked tree without them may not.
                        let holds_skills = next
                            .iter()
                            .take(20)
                            .any(|step| step.real.join(crate::skill::SKILL_FILE).exists());
                        *spent += if holds_skills { 1 } else { next.len() };
                        if *spent > FOLDERS_BEHIND_LINK {
                            node.content =
                                Content::Skipped("more than 2,000 folders lie behind its link");
                        }
                    }
                }
                if !matches!(node.content, Content::Skipped(_)) {
                    steps.extend(next.into_iter().map(|step| (root.clone(), step)));
                }
                walked.push((root.clone(), node.step.path.clone()));
                self.roots
                    .entry(root)
                    .or_default()
                    .insert(key(&node.step.path), node);
            }
            if walked.len() >= report_at {
                report_at = walked.len() * 8;
                progress(self);
            }
        }
        walked
    }

    /// A root inside another is walked as itself, and the trash not at all.
    fn is_left_out(&self, step: &Step) -> bool {
        self.roots.contains_key(&*step.path)
            || step.depth == 1 && step.path.file_name().is_some_and(|name| name == ".trash")
    }

    /// Reads again whatever `changed` touches, and returns the nodes that were read and whether any was touched.
    pub fn refresh(&mut self, changed: &FxHashSet<PathBuf>) -> (Vec<NodeKey>, bool) {
        let mut stale = self.touched_by(changed);
        let any = !stale.is_empty();
        stale.sort_by(|a, b| (&a.0, &a.1.path).cmp(&(&b.0, &b.1.path)));
        stale
            .dedup_by(|inner, outer| inner.0 == outer.0 && inner.1.path.starts_with(&outer.1.path));
        for (root, step) in &mut stale {
            step.is_link = step.real.is_symlink();
            if let Some(nodes) = self.roots.get_mut(root) {
                let below: Vec<_> = subtree(nodes, &step.path)
                    .map(|node| key(&node.step.path))
                    .collect();
                below.iter().for_each(|path| drop(nodes.remove(path)));
            }
        }
        (self.walk(stale.into(), &mut |_| {}), any)
    }

    fn touched_by(&self, changed: &FxHashSet<PathBuf>) -> Vec<(Arc<Path>, Step)> {
        let mut by_parent: FxHashMap<&std::ffi::OsStr, Vec<&Path>> = FxHashMap::default();
        for (parent, path) in changed
            .iter()
            .filter_map(|path| Some((path.parent()?, path)))
        {
            by_parent.entry(parent.as_os_str()).or_default().push(path);
        }
        let mut stale = Vec::new();
        for (root, nodes) in &self.roots {
            for node in nodes.values() {
                let inside = node
                    .folders
                    .iter()
                    .filter_map(|folder| by_parent.get(folder.as_os_str()))
                    .flatten();
                let outside = node
                    .link_targets
                    .iter()
                    .chain((node.step.depth == 0).then_some(&node.step.real));
                let moved = outside
                    .flat_map(|path| path.ancestors())
                    .any(|path| changed.contains(path));
                if !moved && inside.clone().next().is_none() {
                    continue;
                }
                let steps = match &node.content {
                    Content::Folder { .. } if !moved => {
                        self.changed_children(node, nodes, inside.copied())
                    }
                    _ => None,
                };
                // Without its SKILL.md, a nested skill is just part of the pack again.
                let pack = node
                    .step
                    .pack
                    .as_deref()
                    .filter(|_| !node.step.real.join(crate::skill::SKILL_FILE).exists());
                let whole = || {
                    vec![
                        pack.and_then(|pack| nodes.get(&key(pack)))
                            .unwrap_or(node)
                            .step
                            .clone(),
                    ]
                };
                stale.extend(
                    steps
                        .unwrap_or_else(whole)
                        .into_iter()
                        .map(|step| (root.clone(), step)),
                );
            }
        }
        stale
    }

    /// The children of a plain folder to read again, or `None` if the folder itself has become something else.
    fn changed_children<'a>(
        &self,
        node: &Node,
        nodes: &Nodes,
        changed: impl Iterator<Item = &'a Path>,
    ) -> Option<Vec<Step>> {
        let names: FxHashSet<_> = changed.filter_map(Path::file_name).collect();
        let (fresh, children) = visit(node.step.clone())?;
        let (Content::Folder { loose: before }, Content::Folder { loose: now }) =
            (&node.content, &fresh.content)
        else {
            return None;
        };
        let shapes_children = |name: &&std::ffi::OsStr| {
            is_skill_file(name) || [".git", ".claude-plugin"].iter().any(|it| name == it)
        };
        let same_flags =
            (node.has_scripts, node.has_references) == (fresh.has_scripts, fresh.has_references);
        if before != now
            || !same_flags
            || names.iter().any(shapes_children)
            || node.step.behind.is_some() && children.len() > FOLDERS_BEHIND_LINK
        {
            return None;
        }
        let present = children.into_iter().filter(|step| {
            !self.is_left_out(step)
                && step
                    .path
                    .file_name()
                    .is_some_and(|name| names.contains(name))
        });
        let known = names
            .iter()
            .filter_map(|name| nodes.get(&key(&node.step.path.join(name))))
            .map(|known| known.step.clone());
        Some(present.chain(known).collect())
    }

    pub fn nodes(&self, root: &Path) -> impl Iterator<Item = &Node> {
        self.roots.get(root).into_iter().flat_map(BTreeMap::values)
    }

    pub fn all_nodes(&self) -> impl Iterator<Item = &Node> {
        self.roots.values().flat_map(BTreeMap::values)
    }

    pub fn node(&self, (root, path): &NodeKey) -> Option<&Node> {
        self.roots.get(root)?.get(&key(path))
    }

    /// Whether a row comes from `path` or from anything below it.
    pub fn has_row_below(&self, root: &Path, path: &Path) -> bool {
        let is_row = |node: &Node| matches!(node.content, Content::Skill { .. });
        self.roots
            .get(root)
            .is_some_and(|nodes| subtree(nodes, path).any(is_row))
    }
}

fn subtree<'a>(nodes: &'a Nodes, top: &Path) -> impl Iterator<Item = &'a Node> + use<'a> {
    let top = key(top);
    nodes
        .range(top.clone()..)
        .take_while(move |(path, _)| path.starts_with(&top))
        .map(|(_, node)| node)
}
