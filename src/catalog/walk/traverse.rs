//! Fills the tree: reads folders breadth first, a batch at a time on every core.

use std::collections::BTreeSet;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::limits::WalkAllowance;
use super::node::FolderContent;
use super::step::WalkStep;
use super::tree::{FolderTree, NodeKey, RootNodes};
use super::visit::{VisitedFolder, visit};
use crate::catalog::discoveries::{Discoveries, find_subfolder_roots};
use crate::catalog::ignore::{IgnoreRules, IgnoreScope};
use crate::catalog::{IgnoreMode, Installation, Root, RootKind, Sources};
use crate::config::{Environment, real_path};
use crate::hosts::Package;

/// Progress is first reported after this many folders, which puts rows on the screen at once.
const FIRST_REPORT: usize = 40;
/// Each report waits for this many times as many folders, because a report costs more as they grow.
const REPORT_GROWTH: usize = 8;
const MAX_BATCH_SIZE: usize = 2048;

/// A folder that is waiting to be read, and the root that it belongs to.
pub(super) struct QueuedFolder {
    pub root: Arc<Path>,
    pub step: WalkStep,
}

impl FolderTree {
    /// Walks those of the installation's roots that are new or have moved, and forgets every other root.
    /// `progress` sees the tree as it grows. Returns the nodes that were read.
    pub fn walk_roots(
        &mut self,
        installation: &Installation,
        progress: &mut dyn FnMut(&Self),
    ) -> Vec<NodeKey> {
        let (roots, environment) = (&installation.roots, &installation.environment);
        if let Sources::Paths(_, IgnoreMode::Honour { user_roots }) = &installation.sources {
            self.ignore_rules
                .get_or_insert_with(|| Arc::new(IgnoreRules::new(environment, user_roots)));
        }
        let wanted: FxHashSet<&Path> = roots.iter().map(|root| root.path.as_path()).collect();
        self.roots.retain(|path, _| wanted.contains(path.as_ref()));

        let overlapping = roots.iter().filter(|root| root.may_overlap());
        self.overlapping_roots = overlapping.map(|root| root.path.clone()).collect();

        let mut queue = VecDeque::new();
        let mut seen = FxHashSet::default();
        for root in roots {
            let is_first_mention = seen.insert(&root.path);
            if is_first_mention && let Some(step) = self.step_if_unread(root, environment) {
                let root: Arc<Path> = root.path.as_path().into();
                self.roots.insert(root.clone(), RootNodes::default());
                queue.push_back(QueuedFolder { root, step });
            }
        }
        self.walk(queue, &FxHashMap::default(), progress)
    }

    /// Searches for what the configuration of `installation` does not name.
    pub fn discover(&self, installation: &Installation) -> Discoveries {
        if installation.is_of_paths() {
            return Discoveries {
                packages: self.packages(installation),
                ..Discoveries::default()
            };
        }
        Discoveries {
            plugins_in_roots: self.plugins_in_roots(installation),
            subfolder_roots: find_subfolder_roots(&installation.environment),
            packages: Vec::new(),
        }
    }

    /// Each PATH, and below it each plugin and each folder that has a host's own hidden folder.
    pub fn packages(&self, installation: &Installation) -> Vec<Package> {
        let mut packages = BTreeSet::new();
        for root in installation
            .roots
            .iter()
            .filter(|root| root.is_given_path())
        {
            packages.insert(Package::Project(root.path.clone()));
            for node in self.nodes(&root.path) {
                if node.is_plugin {
                    packages.insert(Package::Plugin(node.step.path.clone()));
                }
                if node.step.depth > 0
                    && let Some(project) = Package::project_of(&node.step.path)
                {
                    packages.insert(project);
                }
            }
        }
        packages.into_iter().collect()
    }

    /// The folders directly in the installation's skills roots that are marked as plugins.
    pub fn plugins_in_roots(&self, installation: &Installation) -> Vec<PathBuf> {
        let roots = installation.roots.iter();
        let skills_roots = roots.filter(|root| root.kind == RootKind::Skills);
        skills_roots
            .flat_map(|root| self.nodes(&root.path))
            .filter(|node| node.is_plugin && node.step.depth == 1)
            .map(|node| node.step.path.clone())
            .collect()
    }

    /// The step to `root`, unless the tree holds that root already and it has not moved.
    fn step_if_unread(&self, root: &Root, environment: &Environment) -> Option<WalkStep> {
        let real = with_real_parent(&root.path);
        let is_link = real.is_symlink();
        if let Some(nodes) = self.roots.get(root.path.as_path())
            && let Some(known) = nodes.get(&root.path)
            && known.step.real_path == real
            && known.step.is_link == is_link
        {
            return None;
        }
        Some(WalkStep {
            path: root.path.clone(),
            real_path: real,
            is_link,
            depth: 0,
            first_link: None,
            enclosing_skill: None,
            plugin_folder: None,
            repository: environment.repository_of(&root.path).map(Arc::from),
            may_be_skill: root.may_be_skill(),
            ignore_scope: self.ignore_rules.clone().map(IgnoreScope::new),
        })
    }

    /// Reads the queued folders and all that lies below them. Returns the nodes that were read.
    /// `earlier` has what was in the folders that have been read before, by their paths.
    pub(super) fn walk(
        &mut self,
        mut queue: VecDeque<QueuedFolder>,
        earlier: &FxHashMap<&Path, &FolderContent>,
        progress: &mut dyn FnMut(&Self),
    ) -> Vec<NodeKey> {
        let mut read = Vec::new();
        let mut allowance = WalkAllowance::default();
        let mut next_report = FIRST_REPORT;
        while !queue.is_empty() {
            let size = queue
                .len()
                .min(next_report - read.len())
                .min(MAX_BATCH_SIZE);
            for (root, mut visited) in visit_batch(queue.drain(..size).collect()) {
                self.prune(&mut visited, &mut allowance);
                let VisitedFolder { mut node, children } = visited;
                if self.frees_parses
                    && let FolderContent::Skill { summary, .. } = &node.content
                {
                    summary.head.release_parse();
                }
                if let Some(content) = earlier.get(node.step.path.as_path()) {
                    node.content.share_unchanged(content);
                }
                queue.extend(children.into_iter().map(|step| QueuedFolder {
                    root: root.clone(),
                    step,
                }));
                read.push(NodeKey {
                    root: root.clone(),
                    path: node.step.path.clone(),
                });
                self.roots.entry(root).or_default().insert(node);
            }
            if read.len() >= next_report {
                next_report = read.len() * REPORT_GROWTH;
                progress(self);
            }
        }
        read
    }

    /// Removes the children that must not be read. If a limit is the reason, the node says so.
    fn prune(&self, visited: &mut VisitedFolder, allowance: &mut WalkAllowance) {
        visited.children.retain(|child| !self.leaves_out(child));
        if !matches!(visited.node.content, FolderContent::Folder { .. }) {
            return;
        }
        let admission = allowance.admit(&visited.node.step, &visited.children);
        if let Err(reason) = admission {
            visited.node.content = FolderContent::Skipped(reason);
            visited.children.clear();
        }
    }
}

/// Reads the folders in parallel, and returns each with its root.
fn visit_batch(batch: Vec<QueuedFolder>) -> Vec<(Arc<Path>, VisitedFolder)> {
    let mut visits: Vec<_> = batch
        .into_par_iter()
        .filter_map(|queued| Some((queued.root, visit(queued.step)?)))
        .collect();
    // Small folders go first, so that a project's few skills do not wait behind the user's many.
    visits.sort_by_key(|(_, visited)| visited.children.len());
    visits
}

/// Resolves the links above `path`, but not `path` itself.
fn with_real_parent(path: &Path) -> PathBuf {
    if let Some(parent) = path.parent()
        && let Some(name) = path.file_name()
        && let Ok(real_parent) = real_path(parent)
    {
        return real_parent.join(name);
    }
    path.to_owned()
}
