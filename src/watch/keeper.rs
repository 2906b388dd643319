//! The thread that owns the scan. Events are only hints of where to look: the disk is the truth.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::audits::{Audits, skill_at};
use super::watcher::{WatchState, Watcher};
use super::{Coverage, Snapshot, Update};
use crate::audit::{Auditor, Policy};
use crate::catalog::{Catalog, Content, Entry, Installation, Kind, Node, NodeKey, Sources, Tree};
use crate::config::{Environment, real_path};
use crate::search::SearchIndex;

/// A save is several events; this much silence ends it.
const QUIET: Duration = Duration::from_millis(12);
const LONGEST_WAIT: Duration = Duration::from_millis(250);

pub enum Command {
    Changed(Vec<PathBuf>),
    Rescan,
    Focus(Vec<Arc<Path>>),
    Policy(Policy),
    Stop,
}

pub struct ScanWorker {
    installation: Arc<Installation>,
    /// The installation's inputs and listed folders with links resolved, as the watcher reports them.
    survey_inputs: Vec<PathBuf>,
    survey_folders: Vec<PathBuf>,
    tree: Tree,
    catalog: Arc<Catalog>,
    neighbours: Option<Arc<Catalog>>,
    auditor: Auditor,
    audits: Audits,
    coverage: Coverage,
    watcher: Watcher,
    /// Until then, what is read again has not changed; it is only being made sure of.
    is_watching: bool,
    published_state: Option<WatchState>,
    publish: Box<dyn Fn(Update) + Send>,
}

fn snapshot(catalog: Catalog, is_complete: bool) -> Snapshot {
    catalog.prepare();
    Snapshot {
        haystack: Arc::new(SearchIndex::of(&catalog)),
        catalog: Arc::new(catalog),
        is_complete,
    }
}

/// The paths under which the watcher would report a change to `path`: with the links above it resolved, and its own.
fn as_watched(path: &Path) -> Vec<PathBuf> {
    let existing = path
        .ancestors()
        .skip(1)
        .find_map(|parent| Some((real_path(parent).ok()?, path.strip_prefix(parent).ok()?)));
    // A settings file is often a link into a repository of dotfiles.
    let target = path.is_symlink().then(|| real_path(path).ok()).flatten();
    existing
        .map(|(real, rest)| real.join(rest))
        .into_iter()
        .chain(target)
        .collect()
}

impl ScanWorker {
    pub fn start(
        environment: &Environment,
        sources: &Sources,
        policy: Policy,
        coverage: Coverage,
        events: Sender<Command>,
        publish: Box<dyn Fn(Update) + Send>,
    ) -> Self {
        let installation = Arc::new(Installation::load(environment, sources));
        let mut tree = Tree::default();
        tree.follow(&installation, &mut |tree| {
            publish(Update::Catalog(snapshot(
                Catalog::assemble(installation.clone(), tree),
                false,
            )))
        });
        let first = snapshot(Catalog::assemble(installation.clone(), &tree), true);
        let catalog = first.catalog.clone();
        publish(Update::Catalog(first));
        let neighbours = catalog.neighbours().map(Arc::new);
        let watcher = Watcher::new(policy.config.watch, events);
        let auditor = Auditor::new(&catalog, neighbours.as_deref(), policy);
        let (survey_inputs, survey_folders, audits) = (Vec::new(), Vec::new(), Audits::default());
        let mut keeper = Self {
            installation,
            survey_inputs,
            survey_folders,
            tree,
            catalog,
            neighbours,
            auditor,
            audits,
            coverage,
            watcher,
            is_watching: false,
            published_state: None,
            publish,
        };
        keeper.announce_auditor();
        keeper
    }

    pub fn run(mut self, commands: &Receiver<Command>) {
        // The rows on the screen get their marks before the slow work of watching begins.
        let early: Vec<_> = commands.try_iter().collect();
        for command in &early {
            if let Command::Focus(paths) = command {
                self.audits.queue_first(paths.clone());
            }
        }
        (0..3).for_each(|_| self.work());
        self.resolve_inputs();
        self.apply(FxHashSet::default(), false);
        self.is_watching = true;
        let mut early = early.into_iter();
        let mut is_settled = false;
        loop {
            let next = early.next().or_else(|| commands.try_recv().ok());
            if next.is_none() && self.audits.is_idle() && !std::mem::replace(&mut is_settled, true)
            {
                // The audits may have found links to folders that are not watched yet.
                if self.apply(FxHashSet::default(), false) {
                    is_settled = false;
                    continue;
                }
                if self
                    .published_state
                    .replace(self.watcher.state.clone())
                    .as_ref()
                    != Some(&self.watcher.state)
                {
                    (self.publish)(Update::Watch(self.watcher.state.clone()));
                }
                (self.publish)(Update::Settled);
            }
            match next.or_else(|| {
                self.audits
                    .is_idle()
                    .then(|| commands.recv().unwrap_or(Command::Stop))
            }) {
                Some(command) => match self.obey(command, commands) {
                    Some(had_effect) => is_settled &= !had_effect,
                    None => return,
                },
                None => self.work(),
            }
        }
    }

    fn work(&mut self) {
        if !self.audits.is_idle() {
            (self.publish)(Update::Audited(
                self.audits.next_batch(&self.catalog, &self.auditor),
            ));
        }
    }

    /// Takes the command and those that follow hard on it. `None` means stop; else, whether anything changed.
    fn obey(&mut self, first: Command, commands: &Receiver<Command>) -> Option<bool> {
        let (mut changed, mut everything, mut had_effect) = (FxHashSet::default(), false, false);
        let deadline = Instant::now() + LONGEST_WAIT;
        let mut next = Some(first);
        while let Some(command) = next {
            match command {
                Command::Stop => return None,
                Command::Changed(paths) => changed.extend(paths),
                Command::Rescan => everything = true,
                Command::Focus(paths) => self.audits.queue_first(paths),
                Command::Policy(policy) => {
                    self.auditor.policy = policy;
                    self.announce_auditor();
                    had_effect = true;
                }
            }
            let is_waiting = (everything || !changed.is_empty()) && Instant::now() < deadline;
            next = is_waiting
                .then(|| commands.recv_timeout(QUIET).ok())
                .flatten();
        }
        Some((everything || !changed.is_empty()) && self.apply(changed, everything) || had_effect)
    }

    /// Brings everything up to date with `changed`, and says whether anything had to be read.
    fn apply(&mut self, mut changed: FxHashSet<PathBuf>, mut everything: bool) -> bool {
        let (mut read, mut is_stale, mut announced) = (Vec::new(), false, FxHashSet::default());

        // What changes between reading a folder and watching it would be lost, so a newly watched folder is read again.
        for round in 0..8 {
            if everything {
                (self.tree, self.audits) = (Tree::default(), Audits::default());
                self.neighbours = self.catalog.neighbours().map(Arc::new);
            }
            let (keys, has_news) = self.reread(&changed, everything);
            is_stale |= has_news;
            if round == 0 && !everything {
                announced = self.announce_edits(&keys);
            }
            self.watcher.forget_moved(&changed);
            let fresh = self.watch(everything);
            read.extend(keys);
            changed = fresh
                .iter()
                .map(|folder| folder.join(crate::skill::SKILL_FILE))
                .chain(
                    fresh
                        .iter()
                        .filter(|it| self.survey_folders.contains(it))
                        .cloned(),
                )
                .collect();
            changed.extend(
                self.survey_inputs
                    .iter()
                    .filter(|input| {
                        input
                            .parent()
                            .is_some_and(|it| fresh.iter().any(|folder| folder == it))
                    })
                    .take(1)
                    .cloned(),
            );
            everything = false;
            if changed.is_empty() {
                break;
            }
        }
        // A path that another skill links to may have come and gone without ever being a row.
        let outdated = self.audits.outdated_by_surroundings();
        is_stale |= !outdated.is_empty();
        if is_stale {
            self.rebuild(&read, &announced, outdated);
        }
        is_stale
    }

    /// The nodes that were read again, and whether anything was.
    fn reread(&mut self, changed: &FxHashSet<PathBuf>, everything: bool) -> (Vec<NodeKey>, bool) {
        let touches_survey = self
            .survey_inputs
            .iter()
            .any(|input| input.ancestors().any(|path| changed.contains(path)))
            || changed.iter().any(|path| {
                self.survey_folders
                    .iter()
                    .any(|folder| path.parent() == Some(folder))
            });
        let (mut keys, had_nodes) = self.tree.refresh(changed);
        if everything || touches_survey {
            self.installation = Arc::new(Installation::load(
                &self.installation.environment,
                &self.installation.sources,
            ));
            self.resolve_inputs();
            keys.extend(self.tree.follow(&self.installation, &mut |_| {}));
        }
        (keys, had_nodes || everything || touches_survey)
    }

    fn resolve_inputs(&mut self) {
        self.survey_inputs = self
            .installation
            .inputs
            .iter()
            .flat_map(|path| as_watched(path))
            .collect();
        self.survey_folders = self
            .installation
            .listed
            .iter()
            .filter_map(|folder| real_path(folder).ok())
            .collect();
    }

    /// Watches what the installation and the tree rest on, and returns the folders that were not watched before.
    fn watch(&mut self, afresh: bool) -> Vec<PathBuf> {
        let linked: FxHashSet<_> = self.audits.outside_links().collect();
        let linked: Vec<_> = linked
            .into_iter()
            .flat_map(|path| as_watched(path))
            .collect();
        let outside = self
            .survey_inputs
            .iter()
            .chain(self.tree.all_nodes().flat_map(|node| &node.link_targets))
            .chain(&linked);
        let parents: FxHashSet<&Path> = outside.filter_map(|path| path.parent()).collect();
        let nearest: Vec<&Path> = parents
            .into_iter()
            .filter_map(|parent| {
                parent
                    .ancestors()
                    .find(|it| self.watcher.has(it) || it.is_dir())
            })
            .collect();
        let folders = self
            .survey_folders
            .iter()
            .chain(self.tree.all_nodes().flat_map(|node| &node.folders))
            .map(PathBuf::as_path)
            .chain(nearest);
        let wanted: FxHashSet<_> = folders.map(Path::as_os_str).collect();
        self.watcher.keep_only(&wanted);
        let missing: Vec<&Path> = wanted
            .into_iter()
            .map(Path::new)
            .filter(|folder| afresh || !self.watcher.has(folder))
            .collect();
        self.watcher.add(missing.into_iter())
    }

    /// Audits edited skills with the catalog as it was, so that a save shows as soon in a large one as in a small one.
    fn announce_edits(&mut self, keys: &[NodeKey]) -> FxHashSet<Arc<Path>> {
        const FEW: usize = 8;
        let edited = |node: &Node| match &node.content {
            Content::Skill { real, summary, .. } => Some(Entry {
                summary: summary.clone(),
                ..skill_at(&self.catalog, real)?.clone()
            }),
            _ => None,
        };
        let entries: Vec<_> = keys
            .iter()
            .take(FEW)
            .filter_map(|key| edited(self.tree.node(key)?))
            .collect();
        entries
            .iter()
            .for_each(|entry| self.audits.forget(&entry.path));
        if !entries.is_empty() {
            (self.publish)(Update::Changed(
                self.audits
                    .audit(&entries.iter().collect::<Vec<_>>(), &self.auditor),
            ));
        }
        entries.into_iter().map(|entry| entry.path).collect()
    }

    fn rebuild(
        &mut self,
        read: &[NodeKey],
        announced: &FxHashSet<Arc<Path>>,
        outdated: Vec<Arc<Path>>,
    ) {
        const MOST_ANNOUNCED: usize = 64;
        let fresh = snapshot(
            Catalog::assemble(self.installation.clone(), &self.tree),
            true,
        );
        let before = std::mem::replace(&mut self.catalog, fresh.catalog.clone());
        let catalog = self.catalog.clone();
        (self.publish)(Update::Catalog(fresh));
        self.audits.keep_only(&catalog);
        let real = |key: &NodeKey| {
            if let Content::Skill { real, .. } = &self.tree.node(key)?.content {
                Some(real.clone())
            } else {
                None
            }
        };
        // A skill that was read twice may have changed again since it was announced.
        let mut seen = FxHashSet::default();
        let mut stale: FxHashSet<_> = read
            .iter()
            .filter_map(real)
            .filter(|path| !announced.contains(path) || !seen.insert(path.clone()))
            .collect();
        let is_placed_anew = |entry: &&Entry| {
            // A row without a SKILL.md has no file to be read again, and says in its description what is wrong.
            let is_same = |old: &Entry| {
                old.is_placed_like(entry) && (entry.is_skill() || old.summary == entry.summary)
            };
            !before.get(&entry.id()).is_some_and(is_same)
        };
        stale.extend(
            catalog
                .of_kind(Kind::Skill)
                .iter()
                .filter(is_placed_anew)
                .map(|entry| entry.path.clone()),
        );
        stale.extend(outdated);
        stale.iter().for_each(|path| self.audits.forget(path));

        let is_same = |(old, new): (&Entry, &Entry)| {
            old.is_placed_like(new)
                && old.summary.description == new.summary.description
                && old.summary.habits == new.summary.habits
        };
        let has_new_facts = before.entries.len() != catalog.entries.len()
            || before.other_names != catalog.other_names
            || !before.entries.iter().zip(&catalog.entries).all(is_same);
        if has_new_facts {
            self.auditor = Auditor::new(
                &catalog,
                self.neighbours.as_deref(),
                self.auditor.policy.clone(),
            );
            self.announce_auditor();
        }
        let entries: Vec<_> = stale
            .iter()
            .filter_map(|path| skill_at(&catalog, path))
            .collect();
        if !self.is_watching || entries.len() > MOST_ANNOUNCED {
            self.announce_auditor();
        } else if !entries.is_empty() {
            (self.publish)(Update::Changed(self.audits.audit(&entries, &self.auditor)));
        }
    }

    /// Every skill's second stage may come out differently now.
    fn announce_auditor(&mut self) {
        (self.publish)(Update::Auditor(
            self.auditor.clone(),
            self.neighbours.clone(),
        ));
        if self.coverage == Coverage::Everything {
            self.audits.queue_all(&self.catalog);
        }
    }
}
