//! Holds the nodes that the walk has read, by root and then by path.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::node::FolderNode;
use super::step::WalkStep;
use crate::catalog::ignore::IgnoreRules;

/// Where a host moves the skills that were deleted, directly below a root.
const TRASH_FOLDER: &str = ".trash";

/// Everything that was found below the roots.
#[derive(Default)]
pub struct FolderTree {
    pub(super) roots: FxHashMap<Arc<Path>, RootNodes>,
    /// The roots that are walked as part of any root around them too.
    pub(super) overlapping_roots: FxHashSet<PathBuf>,
    pub(super) ignore_rules: Option<Arc<IgnoreRules>>,
    /// Whether each frontmatter's parse is freed at once, and not kept for an audit.
    pub(super) frees_parses: bool,
}

/// Names one node of a [`FolderTree`].
pub struct NodeKey {
    pub(super) root: Arc<Path>,
    pub(super) path: PathBuf,
}

impl FolderTree {
    /// An empty tree that will be kept for long, so that its memory matters more than its speed.
    pub fn for_watching() -> Self {
        Self {
            frees_parses: true,
            ..Self::default()
        }
    }

    /// The nodes of one root. Each folder comes just before those below it.
    pub fn nodes(&self, root: &Path) -> impl Iterator<Item = &FolderNode> {
        self.roots.get(root).into_iter().flat_map(RootNodes::iter)
    }

    pub fn all_nodes(&self) -> impl Iterator<Item = &FolderNode> {
        self.roots.values().flat_map(RootNodes::iter)
    }

    /// The ignore rules that the walk has met, if it honours any.
    pub fn ignore_rules(&self) -> Option<&IgnoreRules> {
        self.ignore_rules.as_deref()
    }

    /// The nodes in which something else is ignored than in an `earlier` walk of the same roots.
    pub fn nodes_ignoring_otherwise(&self, earlier: &Self) -> Vec<NodeKey> {
        let mut changed = Vec::new();
        for (root, nodes) in &self.roots {
            for node in nodes.iter() {
                let (root, path) = (root.clone(), node.step.path.clone());
                let key = NodeKey { root, path };
                if earlier
                    .node(&key)
                    .is_none_or(|old| old.ignored != node.ignored)
                {
                    changed.push(key);
                }
            }
        }
        changed
    }

    pub fn node(&self, key: &NodeKey) -> Option<&FolderNode> {
        self.roots.get(&key.root)?.get(&key.path)
    }

    /// Whether the folder at `path`, or any folder below it, is a skill.
    pub fn has_skill_below(&self, root: &Path, path: &Path) -> bool {
        let Some(nodes) = self.roots.get(root) else {
            return false;
        };
        nodes.subtree(path).any(|node| node.skill_path().is_some())
    }

    /// As a rule a root inside another is walked only as itself. The trash is not walked at all.
    pub(super) fn leaves_out(&self, step: &WalkStep) -> bool {
        let is_trash = step.depth == 1 && step.path.ends_with(TRASH_FOLDER);
        let is_root = self.roots.contains_key(step.path.as_path());
        is_trash || (is_root && !self.overlapping_roots.contains(&step.path))
    }
}

/// The nodes below one root, by the path that reaches them.
#[derive(Default)]
pub(super) struct RootNodes {
    /// The nodes are boxed, because half of the places in a B-tree stay empty.
    by_path: BTreeMap<Vec<u8>, Box<FolderNode>>,
}

impl RootNodes {
    pub fn iter(&self) -> impl Iterator<Item = &FolderNode> {
        self.by_path.values().map(Box::as_ref)
    }

    pub fn get(&self, path: &Path) -> Option<&FolderNode> {
        self.by_path.get(&sort_key(path)).map(Box::as_ref)
    }

    pub fn insert(&mut self, mut node: FolderNode) {
        node.shrink_to_fit();
        self.by_path
            .insert(sort_key(&node.step.path), Box::new(node));
    }

    /// Removes the node at `top` and every node below it, and returns them.
    pub fn remove_subtree(&mut self, top: &Path) -> Vec<FolderNode> {
        let keys: Vec<_> = self
            .subtree(top)
            .map(|node| sort_key(&node.step.path))
            .collect();
        keys.iter()
            .filter_map(|key| self.by_path.remove(key).map(|node| *node))
            .collect()
    }

    fn subtree<'a>(&'a self, top: &Path) -> impl Iterator<Item = &'a FolderNode> + use<'a> {
        let top = sort_key(top);
        self.by_path
            .range(top.clone()..)
            .take_while(move |(key, _)| key.starts_with(&top))
            .map(|(_, node)| &**node)
    }
}

/// A path's bytes and a final separator, so that a folder's key is a prefix of exactly the keys
/// below it. Bytes also compare far faster than paths do.
fn sort_key(path: &Path) -> Vec<u8> {
    let bytes = path.as_os_str().as_encoded_bytes();
    [bytes, MAIN_SEPARATOR_STR.as_bytes()].concat()
}
