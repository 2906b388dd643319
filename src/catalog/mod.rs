//! What is installed.

mod assemble;
mod claude;
mod entry;
pub mod git;
mod installation;
mod library;
mod locks;
mod mcp;
mod plugins;
mod prompts;
mod reader;
mod roots;
mod samples;
mod secrets;
mod shims;
mod switches;
mod walk;

pub use entry::{Body, BrokenEntry, Entry, EntryId, Kind, Provenance, Route, Scope};
pub use library::LibraryId;
#[allow(deprecated)]
pub use shims::{Host, host, host_reactions, hosts};

pub const CLAUDE_CODE: &str = "claude-code";
pub const CODEX: &str = "codex";

pub use installation::{Installation, Sources};
pub use locks::{Lock, Locks};
pub use mcp::{Server, ServerState};
pub use plugins::Plugin;
pub use prompts::builtins;
pub use roots::{Root, RootKind};
pub use samples::Samples;
pub use secrets::mask_credentials;
pub use switches::{Effect, Switch};
#[allow(deprecated)] // SHIM
pub use walk::Tree;
pub use walk::{FolderContent, FolderTree, NodeKey};

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::config::{Environment, real_path};
use crate::finding::{PathFinding, Problem};
use crate::text;

#[derive(Debug)]
pub struct Catalog {
    pub installation: Arc<Installation>,
    /// By kind, then by name.
    pub entries: Vec<Entry>,
    /// What the walk met that belongs to no row.
    pub findings: Vec<PathFinding>,
    pub problems: Vec<Problem>,
    /// The names of a repository's commands, agents and plugins, which have no rows.
    pub other_names: Vec<String>,
    by_name: OnceLock<FxHashMap<String, Vec<usize>>>,
    by_id: OnceLock<FxHashMap<EntryId, usize>>,
}

impl Catalog {
    pub fn scan(environment: &Environment, sources: &Sources) -> Self {
        Self::of(Arc::new(Installation::load(environment, sources)))
    }

    pub fn of(installation: Arc<Installation>) -> Self {
        let mut tree = Tree::default();
        tree.follow(&installation, &mut |_| {});
        let catalog = Self::assemble(installation, &tree);
        // Freeing ten thousand nodes takes long enough to notice.
        rayon::spawn(move || drop(tree));
        catalog
    }

    pub fn assemble(installation: Arc<Installation>, tree: &Tree) -> Self {
        let assemble::Assembly {
            mut entries,
            findings,
            mut problems,
            other_names,
        } = assemble::assemble(&installation, tree);
        entries.extend(installation.others.iter().cloned());
        for entry in &mut entries {
            entry.enabled &= !is_switched_off(entry, &installation);
        }
        entries.sort_by_cached_key(|entry| (entry.kind(), entry.name.to_lowercase()));
        problems.extend(installation.problems.iter().cloned());
        Self {
            installation,
            entries,
            findings,
            problems,
            other_names,
            by_name: OnceLock::new(),
            by_id: OnceLock::new(),
        }
    }

    pub fn environment(&self) -> &Environment {
        &self.installation.environment
    }

    pub fn of_kind(&self, kind: Kind) -> &[Entry] {
        &self.entries[self.range_of(kind)]
    }

    pub fn range_of(&self, kind: Kind) -> std::ops::Range<usize> {
        self.entries.partition_point(|it| it.kind() < kind)
            ..self.entries.partition_point(|it| it.kind() <= kind)
    }

    /// The folders that a limit kept from the scan, for output that has no findings.
    pub fn unsearched(&self) -> impl Iterator<Item = Problem> {
        let skipped = self
            .findings
            .iter()
            .filter(|it| it.finding.rule == crate::finding::Rule::ScanLimit);
        skipped.map(|it| Problem::new(&it.path, &it.finding.message))
    }

    /// Builds the indexes now, so that the thread that draws never has to.
    pub fn prepare(&self) {
        rayon::join(
            || self.named("").count(),
            || self.position(&EntryId::Named(String::new())),
        );
    }

    pub fn position(&self, id: &EntryId) -> Option<usize> {
        self.by_id
            .get_or_init(|| {
                self.entries
                    .iter()
                    .enumerate()
                    .map(|(index, entry)| (entry.id(), index))
                    .collect()
            })
            .get(id)
            .copied()
    }

    pub fn get(&self, id: &EntryId) -> Option<&Entry> {
        self.entries.get(self.position(id)?)
    }

    /// Every entry that has `name` as its name, its folder's name or an alias.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Entry> + use<'_> {
        let index = self.by_name.get_or_init(|| {
            let mut index: FxHashMap<String, Vec<usize>> = FxHashMap::default();
            for (position, entry) in self.entries.iter().enumerate() {
                for name in entry.names() {
                    let positions = index.entry(name.to_owned()).or_default();
                    positions.extend((positions.last() != Some(&position)).then_some(position));
                }
            }
            index
        });
        index
            .get(name)
            .into_iter()
            .flatten()
            .map(|position| &self.entries[*position])
    }

    /// What a user means by a name: in any case, with or without a `/` or `plugin:` before it.
    pub fn resolve(&self, name: &str) -> Vec<&Entry> {
        let name = text::composed(name.trim_start_matches('/')).to_lowercase();
        let answers = |entry: &&Entry| {
            let prefix = match &entry.provenance {
                Provenance::Plugin(plugin) => plugin.name.to_lowercase(),
                Provenance::Synced(service) => service.prefix.to_owned(),
                _ => String::new(),
            };
            let bare = name
                .strip_prefix(&prefix)
                .and_then(|rest| rest.strip_prefix(':'))
                .unwrap_or(&name);
            entry
                .names()
                .map(str::to_lowercase)
                .any(|known| known == name || known == bare)
        };
        self.entries.iter().filter(answers).collect()
    }

    /// The entries whose file or folder is at or below one of `paths`, really or by one of their routes.
    pub fn below(&self, paths: &[PathBuf]) -> Vec<&Entry> {
        let tops: FxHashSet<_> = paths
            .iter()
            .filter_map(|path| real_path(path).ok())
            .chain(paths.iter().cloned())
            .collect();
        let is_below = |path: &Path| path.ancestors().any(|above| tops.contains(above));
        self.entries
            .iter()
            .filter(|entry| {
                is_below(&entry.path) || entry.routes.iter().any(|route| is_below(&route.path))
            })
            .collect()
    }

    /// For a catalog of paths: the skills around them, with which they form libraries.
    pub fn neighbours(&self) -> Option<Self> {
        let Sources::Paths(paths) = &self.installation.sources else {
            return None;
        };
        let environment = self.environment();
        let folders: FxHashSet<_> = self.entries.iter().map(Entry::folder).collect();
        let (mut around, mut parents) = (BTreeSet::new(), BTreeSet::new());
        for path in paths {
            // A home that is a repository of dotfiles is too large to search.
            match environment
                .repository_of(path)
                .filter(|top| *top != environment.home)
            {
                Some(top) => around.extend((top != path).then(|| top.to_owned())),
                None => parents.extend(path.parent().filter(|_| folders.contains(&**path))),
            }
        }
        let siblings = parents
            .into_iter()
            .filter_map(|parent| std::fs::read_dir(parent).ok())
            .flatten()
            .flatten()
            .map(|it| it.path());
        around.extend(
            siblings.filter(|it| {
                !folders.contains(&**it) && it.join(crate::skill::SKILL_FILE).is_file()
            }),
        );
        (!around.is_empty())
            .then(|| Self::scan(environment, &Sources::Paths(around.into_iter().collect())))
    }
}

/// Whether every host that reads it has been told not to load it.
fn is_switched_off(entry: &Entry, installation: &Installation) -> bool {
    let is_off = |host: &str, route: Option<&Route>| {
        let last = installation
            .switches
            .iter()
            .rfind(|switch| switch.host == host && switch.applies(entry, route));
        last.is_some_and(|switch| switch.effect == Effect::Off)
    };
    match entry.body {
        _ if entry
            .plugin()
            .is_some_and(|plugin| plugin.disabled.is_some()) =>
        {
            true
        }
        _ if installation.switches.is_empty() => false,
        Body::Builtin { kind, .. } => {
            kind != "command" && entry.name != "doctor" && is_off(CLAUDE_CODE, None)
        }
        Body::Command => is_off(CLAUDE_CODE, None),
        _ => {
            let ways = entry.routes.iter().flat_map(|route| {
                route
                    .root
                    .readers
                    .iter()
                    .map(move |(host, _)| (host, route))
            });
            let mut ways = ways
                .filter(|(host, _)| !host.shared && installation.is_installed(host))
                .peekable();
            ways.peek().is_some() && ways.all(|(host, route)| is_off(&host.id, Some(route)))
        }
    }
}
