//! What the worker has read from the disk, and which folders that rests on.

use std::ffi::OsStr;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use rustc_hash::FxHashSet;

use super::folder_watcher::FolderWatcher;
use super::inputs::WatchedInputs;
use super::interests::Interests;
use super::recency::may_have_changed_since;
use crate::catalog::{
    Catalog, Discoveries, FolderTree, IgnoreRules, Installation, NodeKey, Sources,
};
use crate::config::Environment;
use crate::markdown::is_markdown;
use crate::skill::SKILL_FILE;

/// The hosts' settings and the folders below their roots, which can be read again in part.
pub struct InstallationScan {
    installation: Arc<Installation>,
    sources: Sources,
    inputs: WatchedInputs,
    tree: FolderTree,
    /// When the first reading began. Nothing in the tree is older.
    started: SystemTime,
}

/// What was read again after a change.
#[derive(Default)]
pub struct Reread {
    /// A node is listed as many times as it was read.
    pub nodes: Vec<NodeKey>,
    /// Whether the catalog may have changed. It may have with no nodes read, as when folders go,
    /// and need not have with some read, as when a skill's script is saved.
    pub is_news: bool,
}

impl Reread {
    pub fn absorb(&mut self, later: Self) {
        self.nodes.extend(later.nodes);
        self.is_news |= later.is_news;
    }
}

impl InstallationScan {
    /// Reads everything. `progress` is given a few catalogs of what has been found so far.
    pub fn new(environment: &Environment, sources: &Sources, progress: impl Fn(Catalog)) -> Self {
        let started = SystemTime::now();
        let installation = Arc::new(Installation::load(environment, sources));
        let mut tree = FolderTree::for_watching();
        tree.walk_roots(&installation, &mut |partial_tree| {
            progress(Catalog::assemble(installation.clone(), partial_tree));
        });
        let mut scan = Self {
            installation,
            sources: sources.clone(),
            inputs: WatchedInputs::default(),
            tree,
            started,
        };
        scan.adopt(scan.tree.discover(&scan.installation));
        scan
    }

    pub fn tree(&self) -> &FolderTree {
        &self.tree
    }

    /// Assembles a catalog from what has been read.
    pub fn catalog(&self) -> Catalog {
        Catalog::assemble(self.installation.clone(), &self.tree)
    }

    /// Works out which paths stand for the installation's settings. [`Self::new`] leaves this
    /// undone, so that the first rows do not wait for it.
    pub fn resolve_inputs(&mut self) {
        self.inputs = WatchedInputs::of(&self.installation, &self.tree);
    }

    /// Reads again only what the `changed` paths touch.
    pub fn reread(&mut self, changed: &FxHashSet<PathBuf>) -> Reread {
        let refreshed = self.tree.refresh(changed);
        let mut reread = Reread {
            is_news: refreshed.has_changed,
            nodes: refreshed.nodes,
        };
        let are_inputs_touched = self.inputs.are_touched_by(changed);
        if are_inputs_touched {
            reread.absorb(self.reload_installation(self.installation.discoveries.clone()));
            // The front ends show a command's or an agent's text, which the installation lacks.
            reread.is_news |= changed
                .iter()
                .any(|path| is_markdown(&path.to_string_lossy()));
        }
        if reread.is_news {
            // The project's subfolders are not watched, so only a rescan searches them again.
            reread.absorb(self.adopt(Discoveries {
                plugins_in_roots: self.tree.plugins_in_roots(&self.installation),
                packages: self.tree.packages(&self.installation),
                ..self.installation.discoveries.clone()
            }));
        }
        if self.tree.ignore_rules().is_some() {
            if are_inputs_touched || changed.iter().any(|path| IgnoreRules::depend_on_name(path)) {
                reread.absorb(self.renew_ignore_rules());
            }
            // The folders that were read may have brought ignore files or repositories.
            if reread.is_news {
                self.resolve_inputs();
            }
        }
        reread
    }

    /// Changes where skills are looked for, from the next [`Self::reread_everything`] on.
    pub fn set_sources(&mut self, sources: Sources) {
        self.sources = sources;
    }

    pub fn reread_everything(&mut self) -> Reread {
        self.tree = FolderTree::for_watching();
        let mut nodes = self.reload_installation(Discoveries::default()).nodes;
        nodes.extend(self.adopt(self.tree.discover(&self.installation)).nodes);
        self.resolve_inputs();
        Reread {
            nodes,
            is_news: true,
        }
    }

    /// Walks every root again, since one pattern can reach any folder. Only the skills in which
    /// something else is ignored now count as read, so that the others are not audited again.
    fn renew_ignore_rules(&mut self) -> Reread {
        let earlier = mem::replace(&mut self.tree, FolderTree::for_watching());
        self.tree.walk_roots(&self.installation, &mut |_| {});
        Reread {
            nodes: self.tree.nodes_ignoring_otherwise(&earlier),
            is_news: true,
        }
    }

    /// Makes `discoveries` a part of the installation, unless they are already.
    fn adopt(&mut self, discoveries: Discoveries) -> Reread {
        if discoveries == self.installation.discoveries {
            return Reread::default();
        }
        self.reload_installation(discoveries)
    }

    /// Reads the hosts' settings again, and walks any root that the tree lacks.
    fn reload_installation(&mut self, discoveries: Discoveries) -> Reread {
        let old = &self.installation;
        let new = Installation::load_with(&old.environment, &self.sources, discoveries);
        let inputs = WatchedInputs::of(&new, &self.tree);
        // Claude Code rewrites `.claude.json` all the time, mostly in parts that are not read here.
        let is_same = new.says_same_as(old) && inputs == self.inputs;
        self.inputs = inputs;
        if !is_same {
            self.installation = Arc::new(new);
        }
        let nodes = self.tree.walk_roots(&self.installation, &mut |_| {});
        Reread {
            is_news: !is_same || !nodes.is_empty(),
            nodes,
        }
    }

    /// The skills among those that were `reread` whose audits are out of date. Each of the
    /// `already_audited` ones was audited after its first reading, so only a second reading counts.
    pub fn skills_to_audit_again(
        &self,
        reread: &Reread,
        mut already_audited: FxHashSet<Arc<Path>>,
    ) -> FxHashSet<Arc<Path>> {
        let nodes = reread.nodes.iter().filter_map(|key| self.tree.node(key));
        let mut stale = FxHashSet::default();
        for path in nodes.filter_map(|node| node.skill_path()) {
            // This excuses only the first occurrence. A second one was read after the audit.
            let is_audited = already_audited.remove(path);
            if !is_audited {
                stale.insert(path.clone());
            }
        }
        stale
    }

    /// Has `watcher` watch exactly the folders that this scan rests on, and those that hold the
    /// `linked` paths. Returns the folders in which a change may have gone unreported.
    pub fn watch_with(&self, watcher: &mut FolderWatcher, linked: &[PathBuf]) -> Vec<PathBuf> {
        let single_paths = self.single_paths().chain(linked);
        let parents: FxHashSet<&Path> = single_paths.filter_map(|path| path.parent()).collect();

        let listed = self.listed_folders();
        let mut wanted: FxHashSet<&OsStr> = listed.map(|folder| folder.as_os_str()).collect();
        for parent in parents {
            if let Some(folder) = nearest_existing_folder(parent, watcher) {
                wanted.insert(folder.as_os_str());
            }
        }
        watcher.watch_exactly(&wanted)
    }

    /// The paths that this scan rests on, with those that the audits have `looked_for`.
    pub fn interests<'a>(&self, looked_for: impl Iterator<Item = &'a Path>) -> Interests {
        let mut interests = Interests::default();
        for folder in self.listed_folders() {
            interests.add_folder(folder);
        }
        for file in self.single_paths() {
            interests.add_file(file);
        }
        for path in looked_for {
            interests.add_landmark(path);
        }
        interests
    }

    /// The folders in which any name matters.
    fn listed_folders(&self) -> impl Iterator<Item = &PathBuf> {
        let walked = self.tree.all_nodes().flat_map(|node| &node.folders);
        self.inputs.folders.iter().chain(walked)
    }

    /// The paths that matter although the rest of their folders may not.
    fn single_paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.inputs.files.iter().chain(self.link_targets())
    }

    fn link_targets(&self) -> impl Iterator<Item = &PathBuf> {
        self.tree.all_nodes().flat_map(|node| &node.link_targets)
    }

    /// The paths that, when treated as changed, have each of `folders` read again.
    pub fn paths_to_recheck(&self, folders: &[PathBuf]) -> FxHashSet<PathBuf> {
        let mut paths = FxHashSet::default();
        for folder in folders {
            // A change to its SKILL.md has the whole folder read, whether or not it is a skill.
            if may_have_changed_since(folder, self.started) {
                paths.insert(folder.join(SKILL_FILE));
            }
            if self.inputs.lists(folder) {
                paths.insert(folder.clone());
            }
        }
        // What a link points at may have come or gone in one of them.
        let unwatched: FxHashSet<&Path> = folders.iter().map(PathBuf::as_path).collect();
        for target in self.link_targets() {
            let mut above = target.ancestors().skip(1);
            if above.any(|folder| unwatched.contains(folder)) {
                paths.insert(target.clone());
            }
        }
        // One changed input is enough to have all of them read.
        if let Some(file) = self.inputs.any_file_in(folders) {
            paths.insert(file.clone());
        }
        paths
    }
}

/// A folder that does not exist cannot be watched, but the one in which it would appear can.
fn nearest_existing_folder<'a>(folder: &'a Path, watcher: &FolderWatcher) -> Option<&'a Path> {
    folder
        .ancestors()
        .find(|above| watcher.is_watching(above) || above.is_dir())
}
