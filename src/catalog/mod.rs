//! The list of everything that is installed.
//!
//! An [`Installation`] holds what the hosts' configuration says, including the roots. The walk
//! finds what is below each root. The two are assembled into a [`Catalog`], which is never changed,
//! only replaced.

mod assemble;
mod discoveries;
mod entry;
pub mod git;
mod host_rows;
mod host_settings;
mod ignore;
mod installation;
mod library;
mod locks;
mod namesakes;
mod neighbours;
mod origin;
mod per_host;
mod provenance;
mod root;
mod root_search;
mod route;
mod samples;
mod side_folder;
mod walk;
mod walk_notes;

pub use discoveries::Discoveries;
pub use entry::{BrokenEntry, Entry, EntryData, EntryId, Kind};
pub use host_rows::builtins;
pub use ignore::IgnoreRules;
pub use installation::{IgnoreMode, Installation, Sources};
pub use library::LibraryId;
pub use locks::Lock;
pub use namesakes::Namesakes;
pub use per_host::RoutePosition;
pub use provenance::Provenance;
pub use root::{Root, RootKind, RootRank};
pub use route::Route;
pub use samples::Samples;
pub use side_folder::SideFolder;
pub use walk::{FolderContent, FolderTree, NodeKey};
pub use walk_notes::OtherName;

/// Every entry has a scope, so users of the catalog need not look into `hosts` for its type.
pub use crate::hosts::Scope;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use self::per_host::PerHost;
use self::walk_notes::WalkNotes;
use crate::config::{Environment, real_path};
use crate::finding::{CatalogFinding, Problem, Rule};
use crate::hosts::Fate;
use crate::skill::{IgnoredPath, Skill};
use crate::text::{self, ReadError};

/// Every skill, command, agent, MCP server and built-in that one scan found.
#[derive(Debug)]
pub struct Catalog {
    pub installation: Arc<Installation>,
    /// Sorted by kind, and then by name.
    pub entries: Vec<Entry>,
    /// The defects that the walk met and that belong to no entry.
    pub findings: Vec<CatalogFinding>,
    /// The roots and configuration files that could not be read.
    pub problems: Vec<Problem>,
    /// The names of a repository's commands, agents and plugins, which have no entries.
    pub other_names: Vec<OtherName>,
    /// The folders below a PATH that are marked as plugins or marketplaces.
    pub plugin_folders: Vec<PathBuf>,
    /// What was skipped because git ignores it, within skills too, in order.
    pub ignored: Vec<IgnoredPath>,
    /// For each name that skills compete for, the routes by which a host could load one, strongest
    /// first. This and the next two are filled in by `inspect`, so that each is settled only once.
    pub contenders: PerHost<FxHashMap<String, Vec<RoutePosition>>>,
    /// The full names, among those that are shared, under which a host loads something.
    pub loaded_names: PerHost<FxHashSet<String>>,
    /// What the limit of a host's listing does to each of the `entries`.
    pub listing_fates: PerHost<Vec<Fate>>,
    /// How many entries have been looked up by name, which tests take as a measure of work.
    #[cfg(test)]
    pub namesakes_visited: std::sync::atomic::AtomicUsize,
    /// The two indexes are built on first use, since a plain listing needs neither.
    positions_by_name: OnceLock<FxHashMap<String, Vec<usize>>>,
    position_by_id: OnceLock<FxHashMap<EntryId, usize>>,
}

impl Catalog {
    /// Reads the hosts' configuration and walks every root.
    pub fn scan(environment: &Environment, sources: &Sources) -> Self {
        Self::of(Arc::new(Installation::load(environment, sources)))
    }

    /// Walks every root of an installation that has been read already.
    pub fn of(mut installation: Arc<Installation>) -> Self {
        let mut tree = FolderTree::default();
        tree.walk_roots(&installation, &mut |_| {});
        let discoveries = tree.discover(&installation);
        if discoveries != installation.discoveries {
            let Installation {
                environment,
                sources,
                ..
            } = installation.as_ref();
            installation = Arc::new(Installation::load_with(environment, sources, discoveries));
            tree.walk_roots(&installation, &mut |_| {});
        }
        Self::assemble(installation, &tree)
    }

    /// Makes a catalog from a walk, which need not be finished.
    pub fn assemble(installation: Arc<Installation>, tree: &FolderTree) -> Self {
        let mut entries = assemble::skill_entries(&installation, tree);
        entries.extend(installation.host_entries.iter().cloned());
        for entry in &mut entries {
            if installation.is_switched_off(entry) {
                entry.enabled = false;
            }
        }
        entries.sort_by_cached_key(|entry| (entry.kind(), entry.name.to_lowercase()));

        let mut notes = WalkNotes::collect(&installation, tree);
        notes.problems.extend(installation.problems.iter().cloned());
        Self {
            installation,
            entries,
            findings: notes.findings,
            problems: notes.problems,
            other_names: notes.other_names,
            plugin_folders: notes.plugin_folders,
            ignored: notes.ignored,
            contenders: PerHost::default(),
            loaded_names: PerHost::default(),
            listing_fates: PerHost::default(),
            #[cfg(test)]
            namesakes_visited: 0.into(),
            positions_by_name: OnceLock::new(),
            position_by_id: OnceLock::new(),
        }
    }

    pub fn environment(&self) -> &Environment {
        &self.installation.environment
    }

    pub fn of_kind(&self, kind: Kind) -> &[Entry] {
        &self.entries[self.range_of(kind)]
    }

    /// The positions in `entries` of the entries of one kind.
    pub fn range_of(&self, kind: Kind) -> Range<usize> {
        let start = self.entries.partition_point(|entry| entry.kind() < kind);
        let end = self.entries.partition_point(|entry| entry.kind() <= kind);
        start..end
    }

    /// The folders that a limit kept from the scan, for output that shows no findings.
    pub fn unsearched(&self) -> impl Iterator<Item = Problem> {
        self.findings
            .iter()
            .filter(|found| found.finding.rule == Rule::ScanLimit)
            .map(|found| Problem::new(&found.path, &found.finding.message))
    }

    /// A sentence that says what git's ignore rules kept from the scan, if anything.
    pub fn ignored_notice(&self) -> Option<String> {
        IgnoredPath::notice(&self.ignored, |path| self.environment().shorten(path))
    }

    /// Reads the skill whose SKILL.md is `file`: as its entry says, if it has one.
    pub fn load_skill(&self, file: &Path) -> Result<Skill, ReadError> {
        match self.skill_at(&file.into()) {
            Some(entry) => entry.load(),
            None => Skill::load(file),
        }
    }

    /// Builds the indexes now, so that the thread that draws never has to.
    pub fn build_indexes(&self) {
        self.name_index();
        self.id_index();
    }

    /// The position of an entry in `entries`.
    pub fn position(&self, id: &EntryId) -> Option<usize> {
        self.id_index().get(id).copied()
    }

    pub fn get(&self, id: &EntryId) -> Option<&Entry> {
        self.entries.get(self.position(id)?)
    }

    /// The skill whose real SKILL.md is `file`.
    pub fn skill_at(&self, file: &Arc<Path>) -> Option<&Entry> {
        self.get(&EntryId::File(Kind::Skill, file.clone()))
    }

    /// Every entry that has exactly `name` as its name, its folder's name or an alias.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Entry> + use<'_> {
        self.entries_at(self.positions_named(name))
    }

    /// Like [`Self::named`], for one kind. Namesakes of other kinds cost nothing.
    pub fn named_of_kind(&self, name: &str, kind: Kind) -> impl Iterator<Item = &Entry> + use<'_> {
        let positions = self.positions_named(name);
        let start = positions.partition_point(|position| self.entries[*position].kind() < kind);
        let end = positions.partition_point(|position| self.entries[*position].kind() <= kind);
        self.entries_at(&positions[start..end])
    }

    /// Each name that several entries answer to, with their positions in `entries`.
    pub fn shared_names(&self) -> impl Iterator<Item = (&str, &[usize])> {
        self.name_index()
            .iter()
            .filter(|(_, positions)| positions.len() > 1)
            .map(|(name, positions)| (name.as_str(), positions.as_slice()))
    }

    /// The entries that a user may mean by `name`, which can be in any case and can have a `/` or
    /// a `plugin:` before it.
    pub fn resolve(&self, name: &str) -> Vec<&Entry> {
        let name = text::composed(name.trim_start_matches('/')).to_lowercase();
        self.entries
            .iter()
            .filter(|entry| answers_to(entry, &name))
            .collect()
    }

    /// The entries that lie at or below one of `paths`, really or by one of their routes.
    pub fn below(&self, paths: &[PathBuf]) -> Vec<&Entry> {
        let mut tops: FxHashSet<PathBuf> = paths.iter().cloned().collect();
        tops.extend(paths.iter().filter_map(|path| real_path(path).ok()));
        self.entries
            .iter()
            .filter(|entry| entry.paths().any(|path| is_below_any(path, &tops)))
            .collect()
    }

    /// For a catalog of paths, scans the skills around them, with which they form libraries.
    pub fn neighbours(&self) -> Option<Self> {
        let Sources::Paths(paths, mode) = &self.installation.sources else {
            return None;
        };
        let around = neighbours::folders_around(paths, &self.entries, self.environment());
        if around.is_empty() {
            return None;
        }
        Some(Self::scan(
            self.environment(),
            &Sources::Paths(around, mode.clone()),
        ))
    }

    fn positions_named(&self, name: &str) -> &[usize] {
        self.name_index().get(name).map_or(&[], Vec::as_slice)
    }

    fn entries_at<'a>(&'a self, positions: &'a [usize]) -> impl Iterator<Item = &'a Entry> {
        positions.iter().map(|position| {
            #[cfg(test)]
            self.namesakes_visited
                .fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            &self.entries[*position]
        })
    }

    fn name_index(&self) -> &FxHashMap<String, Vec<usize>> {
        self.positions_by_name.get_or_init(|| {
            let mut index: FxHashMap<String, Vec<usize>> = FxHashMap::default();
            for (position, entry) in self.entries.iter().enumerate() {
                for name in entry.names() {
                    let positions = index.entry(name.to_owned()).or_default();
                    if positions.last() != Some(&position) {
                        positions.push(position);
                    }
                }
            }
            index
        })
    }

    fn id_index(&self) -> &FxHashMap<EntryId, usize> {
        self.position_by_id.get_or_init(|| {
            let entries = self.entries.iter().enumerate();
            entries
                .map(|(position, entry)| (entry.id(), position))
                .collect()
        })
    }
}

/// Whether `typed`, which is in lower case, is one of the entry's names with or without its prefix.
fn answers_to(entry: &Entry, typed: &str) -> bool {
    let prefix = entry.provenance.call_prefix().unwrap_or_default();
    let prefix = format!("{}:", prefix.to_lowercase());
    let without_prefix = typed.strip_prefix(&prefix).unwrap_or(typed);
    // An agent's name may differ from its file's, and people remember either.
    let file_stem = match entry.kind() {
        Kind::Command | Kind::Agent => entry.path.file_stem().and_then(|stem| stem.to_str()),
        Kind::Skill | Kind::Mcp | Kind::Builtin => None,
    };
    entry
        .names()
        .chain(file_stem)
        .map(str::to_lowercase)
        .any(|name| name == typed || name == without_prefix)
}

fn is_below_any(path: &Path, tops: &FxHashSet<PathBuf>) -> bool {
    path.ancestors().any(|above| tops.contains(above))
}
