//! A root: a folder in which skills are sought.

use std::path::PathBuf;
use std::sync::Arc;

use crate::hosts::{Host, Plugin, RootOrigin, Scope, SyncService};
use crate::skill::is_hidden_name;

/// A folder in which skills are sought, and the hosts that read it.
#[derive(Clone, Debug, PartialEq)]
pub struct Root {
    pub path: PathBuf,
    pub kind: RootKind,
    pub scope: Scope,
    /// The project folder that it belongs to.
    pub project: Option<PathBuf>,
    /// The setting that makes it a root, in words, if no host would read it otherwise.
    pub added_by: Option<String>,
    pub(super) readers: Vec<RootReader>,
}

/// Why a folder is a root.
#[derive(Clone, Debug, PartialEq)]
pub enum RootKind {
    /// An ordinary skills folder.
    Skills,
    /// A host downloads the skills of the user's account to it.
    Synced(&'static SyncService),
    /// It holds skills that were put away, and no host reads it.
    Archive,
    Plugin(Arc<Plugin>),
    /// It was given on the command line.
    Path,
}

/// A host that reads a root.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RootReader {
    pub host: &'static Host,
    pub origin: RootOrigin,
    pub rank: RootRank,
}

/// The place of a root among those of one host. When two skills clash, the lower rank wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RootRank {
    /// An administrator's folder.
    Managed,
    /// A folder that a setting adds, in a host where those come first.
    AddedStrong,
    /// One of the folders in the host's row of `assets/hosts.toml`, by its place there.
    Listed(usize),
    /// A folder of a plugin, by the plugin's place among its host's.
    Plugin(usize),
    /// A folder that a setting adds, by its place there.
    AddedWeak(usize),
    /// A folder whose skills get a prefix where they need one, and so clash with no others.
    Prefixed,
}

impl RootRank {
    /// Its place among the roots of its own sort.
    pub fn place(self) -> usize {
        match self {
            Self::Listed(place) | Self::Plugin(place) | Self::AddedWeak(place) => place,
            Self::Managed | Self::AddedStrong | Self::Prefixed => 0,
        }
    }
}

impl Root {
    /// A root that no host reads yet.
    pub fn new(path: PathBuf, kind: RootKind, scope: Scope) -> Self {
        Self {
            path,
            kind,
            scope,
            project: None,
            added_by: None,
            readers: Vec::new(),
        }
    }

    pub(super) fn read_by(
        mut self,
        host: &'static Host,
        origin: RootOrigin,
        rank: RootRank,
    ) -> Self {
        self.readers.push(RootReader { host, origin, rank });
        self
    }

    /// The hosts that read it.
    pub fn hosts(&self) -> impl Iterator<Item = &'static Host> {
        self.readers.iter().map(|reader| reader.host)
    }

    /// Its rank among the roots of `host`, or `None` if that host does not read it.
    pub fn rank_in(&self, host: &Host) -> Option<RootRank> {
        Some(self.reader(host)?.rank)
    }

    /// How `host` reads it, if it does.
    pub fn reader(&self, host: &Host) -> Option<&RootReader> {
        self.readers.iter().find(|reader| reader.host.id == host.id)
    }

    /// Whether it may lie inside another root, whose hosts must still find its skills there.
    pub(super) fn may_overlap(&self) -> bool {
        self.added_by.is_some() || self.plugin().is_some_and(|plugin| !plugin.cached)
    }

    /// The plugin whose skills it holds.
    pub fn plugin(&self) -> Option<&Arc<Plugin>> {
        match &self.kind {
            RootKind::Plugin(plugin) => Some(plugin),
            _ => None,
        }
    }

    /// Whether its own name starts with a dot.
    pub(super) fn is_hidden(&self) -> bool {
        self.path.file_name().is_some_and(is_hidden_name)
    }

    pub fn is_archive(&self) -> bool {
        matches!(self.kind, RootKind::Archive)
    }

    /// Whether it was given on the command line, rather than being installed.
    pub fn is_given_path(&self) -> bool {
        matches!(self.kind, RootKind::Path)
    }

    /// Whether a SKILL.md directly in it makes the root itself a skill.
    pub fn may_be_skill(&self) -> bool {
        matches!(self.kind, RootKind::Plugin(_) | RootKind::Path)
    }
}
