//! An entry: one row of the catalog.

use std::borrow::Cow;
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::library::LibraryId;
use super::provenance::Provenance;
use super::route::Route;
use crate::hosts::{
    BuiltinKind, Host, HostId, HostReadings, McpServer, NameParts, Plugin, PromptKind, PromptRank,
    ReadFlaw, Reading, Scope, adapter_of,
};
use crate::skill::{self, BodyFormat, Defect, IgnoredPath, SKILL_FILE, Skill, Summary};
use crate::text::{self, ReadError};

/// One skill, command, agent, MCP server or built-in.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Without a plugin's prefix.
    pub name: String,
    pub data: EntryData,
    pub scope: Scope,
    /// The real file, or the folder or link of a broken entry. It is empty for a built-in.
    pub path: Arc<Path>,
    /// The ways in which a skill is reached, with the one by which it was installed first. Other
    /// kinds of entry have none.
    pub routes: Vec<Route>,
    /// The one host that has this command, agent, server or built-in. A skill belongs to no host.
    pub owner: Option<HostId>,
    pub summary: Arc<Summary>,
    pub(super) readings: Arc<HostReadings>,
    pub provenance: Provenance,
    pub library_id: LibraryId,
    /// This is false if no installed host that reads the entry is allowed to load it.
    pub enabled: bool,
    pub has_scripts: bool,
    pub has_references: bool,
    /// What is left out of its bundle because git ignores it, in order.
    pub ignored: Box<[IgnoredPath]>,
}

/// The kinds of entry, in the order in which the catalog lists them.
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
    strum::Display,
    strum::VariantArray,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Skill,
    Command,
    Agent,
    Mcp,
    Builtin,
}

/// What an entry is, with what is known only for that sort of entry.
#[derive(Clone, Debug, PartialEq)]
pub enum EntryData {
    Skill,
    /// Something in a skills root that has no SKILL.md to read.
    Broken(BrokenEntry),
    Command,
    Agent,
    Mcp(Arc<McpServer>),
    Builtin {
        kind: BuiltinKind,
        /// Whether its host's switches apply to it.
        can_be_switched_off: bool,
        /// Its other names, separated by spaces.
        aliases: &'static str,
    },
}

/// Why something in a skills root is not a skill.
#[derive(Clone, Debug, PartialEq)]
pub enum BrokenEntry {
    /// It is a folder without a SKILL.md.
    Directory,
    /// It is a link to this path, which does not exist.
    Dangling(PathBuf),
    /// It is a link that leads back to itself through this path.
    Loop(PathBuf),
    /// It cannot be read, for the reason that the system gave.
    Unreadable(String),
}

/// Names an entry from one scan to the next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum EntryId {
    /// A skill or an agent, by its real file.
    File(Kind, Arc<Path>),
    /// A link can give one file a second name as a command.
    Command { file: Arc<Path>, name: Box<str> },
    Server {
        file: Arc<Path>,
        section: Box<str>,
        name: Box<str>,
    },
    Builtin {
        owner: Option<HostId>,
        name: Box<str>,
    },
}

impl Entry {
    /// An enabled entry of the user's own that has no routes and is a library by itself.
    pub(super) fn new(
        name: String,
        data: EntryData,
        scope: Scope,
        path: Arc<Path>,
        summary: Arc<Summary>,
    ) -> Self {
        Self {
            name,
            data,
            scope,
            library_id: LibraryId::Folder(Arc::clone(&path)),
            path,
            routes: Vec::new(),
            owner: None,
            summary,
            readings: Arc::default(),
            provenance: Provenance::Local,
            enabled: true,
            has_scripts: false,
            has_references: false,
            ignored: Box::default(),
        }
    }

    /// The entry for a SKILL.md that so far exists only in an editor.
    pub fn unsaved(file: &Path) -> Self {
        let name = skill::file_name(file.parent().unwrap_or(file));
        Self::new(
            name,
            EntryData::Skill,
            Scope::Path,
            file.into(),
            Arc::default(),
        )
    }

    /// Reads its file and its bundle. Every front end does so through this, to see the same files.
    pub fn load(&self) -> Result<Skill, ReadError> {
        Skill::load_summarised(&self.path, &self.summary, &self.ignored)
    }

    pub fn id(&self) -> EntryId {
        let file = Arc::clone(&self.path);
        match &self.data {
            EntryData::Skill | EntryData::Broken(_) | EntryData::Agent => {
                EntryId::File(self.kind(), file)
            }
            EntryData::Command => EntryId::Command {
                file,
                name: self.name.as_str().into(),
            },
            EntryData::Mcp(server) => EntryId::Server {
                file,
                section: server.section.key.as_str().into(),
                name: self.name.as_str().into(),
            },
            EntryData::Builtin { .. } => EntryId::Builtin {
                owner: self.owner,
                name: self.name.as_str().into(),
            },
        }
    }

    pub fn kind(&self) -> Kind {
        match self.data {
            EntryData::Skill | EntryData::Broken(_) => Kind::Skill,
            EntryData::Command => Kind::Command,
            EntryData::Agent => Kind::Agent,
            EntryData::Mcp(_) => Kind::Mcp,
            EntryData::Builtin { .. } => Kind::Builtin,
        }
    }

    /// Why it is not a skill, if it is a broken entry.
    pub fn why_broken(&self) -> Option<&BrokenEntry> {
        match &self.data {
            EntryData::Broken(cause) => Some(cause),
            _ => None,
        }
    }

    /// Its description, or nothing if that is only skilltop's word on why it cannot be read.
    pub fn own_description(&self) -> &str {
        if self.why_broken().is_some() || self.summary.unreadable.is_some() {
            ""
        } else {
            &self.summary.description
        }
    }

    /// Whether it has a SKILL.md. A broken entry is of the kind `Skill` too, but has none.
    pub fn has_skill_file(&self) -> bool {
        matches!(self.data, EntryData::Skill)
    }

    /// Whether `path` is a Markdown file that can be shown and edited. The file of an MCP server
    /// holds secrets, so it is not one.
    pub fn has_source(&self) -> bool {
        matches!(
            self.data,
            EntryData::Skill | EntryData::Command | EntryData::Agent
        )
    }

    pub fn plugin(&self) -> Option<&Plugin> {
        match &self.provenance {
            Provenance::Plugin(plugin) => Some(plugin),
            _ => None,
        }
    }

    /// The folder of its plugin, be that installed or below a PATH.
    pub fn plugin_folder(&self) -> Option<&Path> {
        match self.plugin() {
            Some(plugin) => Some(&plugin.folder),
            None if self.scope == Scope::Path => self.routes.first()?.plugin_folder.as_deref(),
            None => None,
        }
    }

    /// The host that `owner` names.
    pub fn owning_host(&self) -> Option<&'static Host> {
        self.owner.map(Host::get)
    }

    /// `plugin:name`, or outside a plugin the name alone.
    pub fn full_name(&self) -> Cow<'_, str> {
        match self.plugin() {
            Some(plugin) => Cow::Owned(format!("{}:{}", plugin.name, self.name)),
            None => Cow::Borrowed(&self.name),
        }
    }

    /// What `host` makes of its file, if that host was ever run and the entry has a file.
    pub fn reading(&self, host: HostId) -> Option<Result<&Reading, &ReadFlaw>> {
        if !self.has_source() {
            return None;
        }
        let Summary {
            head, description, ..
        } = &*self.summary;
        Some(self.readings.get(host, head, Some(description))?.as_ref())
    }

    /// The name by which `host` calls it when it comes by `route`. It is `None` if the host can
    /// make no name for it.
    pub fn call_name<'a>(&'a self, host: HostId, route: Option<&'a Route>) -> Option<Cow<'a, str>> {
        let Some(parser) = adapter_of(host).skill_parser() else {
            return Some(self.full_name());
        };
        let is_named_by_file = parser.names_by_frontmatter() && self.has_skill_file();
        let reading = is_named_by_file.then(|| self.reading(host)?.ok()).flatten();
        parser.call_name(NameParts {
            declared: reading.and_then(|reading| reading.name.as_deref()),
            folder: route.map_or(&self.name, |route| &route.folder_name),
            plugin: self.plugin_on(route).map(|plugin| plugin.name.as_str()),
        })
    }

    /// The plugin that a host finds it in. One folder can be in the plugins of several hosts.
    pub fn plugin_on<'a>(&'a self, route: Option<&'a Route>) -> Option<&'a Plugin> {
        match route {
            Some(route) => route.root.plugin().map(Arc::as_ref),
            None => self.plugin(),
        }
    }

    /// Every name that it answers to, without a plugin's prefix. There may be repeats.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let aliases = match self.data {
            EntryData::Builtin { aliases, .. } => aliases,
            _ => "",
        };
        iter::once(self.name.as_str())
            .chain(self.routes.iter().map(|route| route.folder_name.as_str()))
            .chain(aliases.split_whitespace())
    }

    /// Its real path, and then the path of each route.
    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        iter::once(&*self.path).chain(self.routes.iter().map(|route| route.path.as_path()))
    }

    /// The real folder that holds its Markdown file. An entry without one stands for itself.
    pub fn folder(&self) -> &Path {
        if self.has_source() {
            self.path.parent().unwrap_or(&self.path)
        } else {
            &self.path
        }
    }

    /// The path of the file that a finding calls `name`. An entry without files stands for itself.
    pub fn file_path(&self, name: &str) -> PathBuf {
        if self.has_source() {
            self.folder().join(name)
        } else {
            self.path.to_path_buf()
        }
    }

    /// Whether it is a skill that can be reached only from an archive.
    pub fn is_archived(&self) -> bool {
        !self.routes.is_empty() && self.routes.iter().all(|route| route.root.is_archive())
    }

    pub fn format(&self) -> BodyFormat {
        self.summary.format
    }

    /// Whether the two have the same name, file, library and routes, whatever their content.
    pub fn is_placed_like(&self, other: &Self) -> bool {
        self.name == other.name
            && self.has_skill_file() == other.has_skill_file()
            && self.library_id == other.library_id
            && self.paths().eq(other.paths())
    }

    /// The name of the skill that holds this one.
    pub fn pack(&self) -> Option<String> {
        let folder = self
            .routes
            .iter()
            .find_map(|route| route.enclosing_skill.as_deref())?;
        Some(skill::file_name(folder))
    }

    /// Whether its folder has this name, really or on any route.
    pub fn has_folder_named(&self, name: &str) -> bool {
        self.routes.iter().any(|route| route.folder_name == name)
            || skill::file_name(self.folder()) == name
    }

    /// Whether it is the one at fault for sharing its name with the skill whose file is `twin`.
    /// A twin in a folder of the same name is a copy or a translation, and no fault of either.
    pub fn clashes_with(&self, twin: &Path) -> bool {
        let twin_folder_name = twin.parent().and_then(Path::file_name);
        !self.has_folder_named(&self.name) && twin_folder_name != self.folder().file_name()
    }

    /// Whether its host prefers this command or agent to `other`, when the two share a name.
    pub fn outranks(&self, other: &Self) -> bool {
        if self.owner != other.owner || self.kind() != other.kind() {
            return false;
        }
        match (self.prompt_rank(), other.prompt_rank()) {
            (Some(rank), Some(other_rank)) => rank < other_rank,
            _ => false,
        }
    }

    fn prompt_rank(&self) -> Option<PromptRank> {
        let kind = match self.data {
            EntryData::Command => PromptKind::Command,
            EntryData::Agent => PromptKind::Agent,
            _ => return None,
        };
        adapter_of(self.owner?).prompt_rank(kind, self.scope, &self.path)
    }

    /// The defects that a host sees when it comes by `route`.
    pub fn defects(&self, route: &Route) -> Vec<Defect> {
        let mut defects = self.summary.defects.clone();
        if let Some(file_name) = route.path.file_name()
            && file_name != SKILL_FILE
        {
            defects.push(Defect::FileNameCase);
        }
        if let Some(name) = &self.summary.name
            && *name != route.folder_name
        {
            defects.push(Defect::NameMismatch);
        }
        defects
    }

    /// An estimate of the tokens that it costs in every conversation.
    pub fn tokens_always(&self) -> usize {
        let summary = &self.summary;
        if summary.user_only || !self.enabled || !self.has_source() {
            return 0;
        }
        let description_chars = summary.description.chars().count() + summary.when_to_use_chars;
        text::estimate_tokens(self.name.chars().count() + description_chars)
    }

    /// An estimate of the tokens that it costs once it is used.
    pub fn tokens_on_use(&self) -> usize {
        text::estimate_tokens(self.summary.body_chars)
    }

    /// One word for where it came from, for a narrow column and for the `from:` filter.
    pub fn source_word(&self) -> &'static str {
        if self.is_archived() {
            return "archive";
        }
        match self.provenance {
            Provenance::Plugin(_) => "plugin",
            Provenance::Gstack(_) => "gstack",
            Provenance::GhSkill(_) => "gh",
            Provenance::Locked(_) => "npx",
            Provenance::Synced(_) => "synced",
            Provenance::Bundled(_) => "built-in",
            Provenance::Added(_) | Provenance::Managed | Provenance::Local => match self.scope {
                Scope::User | Scope::Plugin => "user",
                Scope::Project => "project",
                Scope::Managed => "managed",
                Scope::Path => "path",
                Scope::Builtin => "built-in",
            },
        }
    }
}

impl BrokenEntry {
    /// What its row says in place of a description.
    pub(super) fn description(&self) -> String {
        match self {
            Self::Directory => "Directory without SKILL.md".to_owned(),
            Self::Dangling(target) => format!("Broken link to {}", target.display()),
            Self::Loop(target) => format!("Link that loops through {}", target.display()),
            Self::Unreadable(cause) => format!("Folder that cannot be read: {cause}"),
        }
    }
}
