//! One row of the catalog.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::library::LibraryId;
use super::{Lock, Plugin, Root, RootKind, Server};
use crate::hosts::SyncService;
use crate::skill::{self, Defect, Format, SKILL_FILE, Summary};
use crate::text;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    JsonSchema,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Skill,
    Command,
    Agent,
    Mcp,
    Builtin,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, strum::Display, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Scope {
    User,
    Project,
    Plugin,
    Managed,
    Path,
    Builtin,
}

/// One way in which a skill is reached from a root.
#[derive(Clone, Debug)]
pub struct Route {
    pub root: Arc<Root>,
    /// The SKILL.md as reached, or the folder if it has none.
    pub path: PathBuf,
    /// The name of the skill's folder on this route.
    pub folder_name: String,
    /// How many folders below the root.
    pub depth: usize,
    pub through_folder_link: bool,
    pub through_file_link: bool,
    /// The folder of the skill that this one lies inside.
    pub pack: Option<Arc<Path>>,
    /// The nearest folder above that has a `.claude-plugin`.
    pub plugin_folder: Option<Arc<Path>>,
}

impl Route {
    pub fn is_linked(&self) -> bool {
        self.through_folder_link || self.through_file_link
    }
}

#[derive(Clone, Debug)]
pub enum Body {
    Skill,
    /// A row in a skills root that has no SKILL.md to read.
    Broken(BrokenEntry),
    Command,
    Agent,
    Mcp(Arc<Server>),
    Builtin {
        kind: &'static str,
        aliases: &'static str,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum BrokenEntry {
    Directory,
    Dangling(PathBuf),
    Loop(PathBuf),
    Unreadable(String),
}

/// Where an entry came from.
#[derive(Clone, Debug)]
pub enum Provenance {
    Plugin(Arc<Plugin>),
    /// The pack's folder.
    Gstack(PathBuf),
    GhSkill(Option<Arc<Lock>>),
    Locked(Arc<Lock>),
    Managed,
    Synced(&'static SyncService),
    Local,
}

/// Names an entry from one scan to the next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum EntryId {
    File(Kind, Arc<Path>),
    /// One of several entries that share a file, or have none.
    Named(String),
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// Without a plugin's prefix.
    pub name: String,
    pub body: Body,
    pub scope: Scope,
    /// The real file, or the folder or link of a husk. Empty for a built-in.
    pub path: Arc<Path>,
    pub routes: Vec<Route>,
    pub summary: Arc<Summary>,
    pub provenance: Provenance,
    /// Skills of one source share this, and are compared only with each other.
    pub library_id: LibraryId,
    #[deprecated(note = "use library_id")]
    pub library: Arc<Path>,
    pub enabled: bool,
    pub has_scripts: bool,
    pub has_references: bool,
}

impl Entry {
    pub(super) fn new(
        name: String,
        body: Body,
        scope: Scope,
        path: Arc<Path>,
        summary: Arc<Summary>,
    ) -> Self {
        let (routes, provenance, library) = (Vec::new(), Provenance::Local, path.clone());
        Self {
            name,
            body,
            scope,
            path,
            routes,
            summary,
            provenance,
            library_id: LibraryId::Folder(library.clone()),
            library,
            enabled: true,
            has_scripts: false,
            has_references: false,
        }
    }

    /// For a SKILL.md that exists only in an editor so far.
    pub fn unsaved(file: &Path) -> Self {
        Self::new(
            skill::file_name(file.parent().unwrap_or(file)),
            Body::Skill,
            Scope::Path,
            file.into(),
            Arc::default(),
        )
    }

    pub fn id(&self) -> EntryId {
        match &self.body {
            Body::Mcp(server) => EntryId::Named(format!(
                "{}\0{}\0{}",
                self.path.display(),
                server.section,
                self.name
            )),
            Body::Builtin { .. } => EntryId::Named(self.name.clone()),
            // A link gives one file a second command.
            Body::Command => EntryId::Named(format!("{}\0{}", self.path.display(), self.name)),
            _ => EntryId::File(self.kind(), self.path.clone()),
        }
    }

    pub fn kind(&self) -> Kind {
        match self.body {
            Body::Skill | Body::Broken(_) => Kind::Skill,
            Body::Command => Kind::Command,
            Body::Agent => Kind::Agent,
            Body::Mcp(_) => Kind::Mcp,
            Body::Builtin { .. } => Kind::Builtin,
        }
    }

    pub fn is_skill(&self) -> bool {
        matches!(self.body, Body::Skill)
    }

    /// Whether `path` is a Markdown file that can be shown and edited. An MCP file holds secrets, so it is not one.
    pub fn has_source(&self) -> bool {
        matches!(self.body, Body::Skill | Body::Command | Body::Agent)
    }

    pub fn plugin(&self) -> Option<&Plugin> {
        if let Provenance::Plugin(plugin) = &self.provenance {
            Some(plugin)
        } else {
            None
        }
    }

    /// `plugin:name`, or the name alone.
    pub fn full_name(&self) -> Cow<'_, str> {
        self.plugin().map_or(Cow::Borrowed(&self.name), |plugin| {
            Cow::Owned(format!("{}:{}", plugin.name, self.name))
        })
    }

    /// Every name that it answers to, without a plugin's prefix. There may be repeats.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let aliases = if let Body::Builtin { aliases, .. } = self.body {
            aliases
        } else {
            ""
        };
        let folders = self.routes.iter().map(|route| route.folder_name.as_str());
        std::iter::once(self.name.as_str())
            .chain(folders)
            .chain(aliases.split_whitespace())
    }

    pub fn folder(&self) -> &Path {
        if self.has_source() {
            self.path.parent().unwrap_or(&self.path)
        } else {
            &self.path
        }
    }

    /// Where a finding's file is. A husk has none, so it stands for itself.
    pub fn file_path(&self, name: &str) -> PathBuf {
        if self.has_source() {
            self.folder().join(name)
        } else {
            self.path.to_path_buf()
        }
    }

    pub fn is_archived(&self) -> bool {
        !self.routes.is_empty()
            && self
                .routes
                .iter()
                .all(|route| matches!(route.root.kind, RootKind::Archive))
    }

    pub fn format(&self) -> Format {
        self.summary.format
    }

    /// Whether the two have the same name, file, library and routes.
    pub fn is_placed_like(&self, other: &Self) -> bool {
        let same = |one: &Path, other: &Path| one.as_os_str() == other.as_os_str();
        let same_routes = self.routes.len() == other.routes.len()
            && self
                .routes
                .iter()
                .zip(&other.routes)
                .all(|(a, b)| same(&a.path, &b.path));
        self.name == other.name
            && same(&self.path, &other.path)
            && same(&self.library, &other.library)
            && same_routes
            && self.is_skill() == other.is_skill()
    }

    /// The name of the skill that holds this one.
    pub fn pack(&self) -> Option<String> {
        self.routes
            .iter()
            .find_map(|route| route.pack.as_deref())
            .map(skill::file_name)
    }

    /// Whether the folder that holds it has this name, on any route or really.
    pub fn has_folder_named(&self, name: &str) -> bool {
        self.routes.iter().any(|route| route.folder_name == name)
            || skill::file_name(self.folder()) == name
    }

    /// Whether it is the one at fault for sharing its name with the skill at `twin`. A twin in a folder of the same
    /// name is a copy or a translation.
    pub fn clashes_with(&self, twin: &Path) -> bool {
        !self.has_folder_named(&self.name)
            && twin.parent().and_then(Path::file_name) != self.folder().file_name()
    }

    /// What a host that comes by `route` may hold against it.
    pub fn defects(&self, route: &Route) -> impl Iterator<Item = Defect> {
        let misnamed = route
            .path
            .file_name()
            .is_some_and(|name| name != SKILL_FILE);
        let mismatch = self
            .summary
            .name
            .as_ref()
            .is_some_and(|name| *name != route.folder_name);
        let by_route = [
            misnamed.then_some(Defect::FileNameCase),
            mismatch.then_some(Defect::NameMismatch),
        ];
        self.summary
            .defects
            .iter()
            .copied()
            .chain(by_route.into_iter().flatten())
    }

    /// An estimate of what it costs in every conversation.
    pub fn tokens_always(&self) -> usize {
        let summary = &self.summary;
        let chars = self.name.chars().count()
            + summary.description.chars().count()
            + summary.when_to_use_chars;
        if summary.user_only || !self.has_source() {
            0
        } else {
            text::estimate_tokens(chars)
        }
    }

    /// An estimate of what it costs once it is used.
    pub fn tokens_on_use(&self) -> usize {
        text::estimate_tokens(self.summary.body_chars)
    }

    /// A word or two for where it came from.
    pub fn source_word(&self) -> &'static str {
        match (&self.provenance, self.scope) {
            _ if self.is_archived() => "archive",
            (Provenance::Plugin(_), _) => "plugin",
            (Provenance::Gstack(_), _) => "gstack",
            (Provenance::GhSkill(_), _) => "gh",
            (Provenance::Locked(_), _) => "npx",
            (Provenance::Synced(_), _) => "synced",
            (_, Scope::Managed) => "managed",
            (_, Scope::Project) => "project",
            (_, Scope::Path) => "path",
            (_, Scope::Builtin) => "built-in",
            (_, Scope::User | Scope::Plugin) => "user",
        }
    }
}
