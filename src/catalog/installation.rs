//! Everything about an installation but its skills. It is quick to read, and is read again whenever
//! part of it changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::discoveries::Discoveries;
use super::entry::{Entry, EntryData};
use super::host_rows;
use super::host_settings::HostSettings;
use super::locks::Locks;
use super::root::{Root, RootKind};
use super::root_search::find_roots;
use super::route::Route;
use crate::config::{Config, Environment, real_path};
use crate::finding::Problem;
use crate::hosts::{
    ConfigReader, Host, HostId, InstalledPlugins, McpServer, Plugin, PluginCache, Scope, Switch,
    adapter_of, adapters, hosts,
};

/// What a catalog is to hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Sources {
    /// All that is installed for any host, and the skills in these further roots of the user's.
    Installed(Vec<PathBuf>),
    /// Only what is at or below these real folders.
    Paths(Vec<PathBuf>, IgnoreMode),
}

/// Whether a catalog of paths leaves out what git ignores.
#[derive(Clone, Debug, PartialEq)]
pub enum IgnoreMode {
    /// It does, except where skills are installed, which includes these roots of the user's.
    Honour {
        user_roots: Vec<PathBuf>,
    },
    ReadAll,
}

impl Sources {
    /// The skills at or below the real `folders`, read as `config` asks.
    pub fn of_paths(folders: Vec<PathBuf>, config: &Config) -> Self {
        if config.no_ignore {
            return Self::Paths(folders, IgnoreMode::ReadAll);
        }
        let user_roots = config.roots.clone();
        Self::Paths(folders, IgnoreMode::Honour { user_roots })
    }
}

/// What the hosts' configuration says. For a catalog of paths, it holds only what is below them.
#[derive(Debug)]
pub struct Installation {
    pub environment: Environment,
    pub sources: Sources,
    pub roots: Vec<Arc<Root>>,
    pub installed_hosts: Vec<&'static Host>,
    pub plugins: Vec<Arc<Plugin>>,
    pub plugin_caches: Vec<PluginCache>,
    pub locks: Locks,
    pub discoveries: Discoveries,
    /// The settings of each host that has an adapter.
    settings: BTreeMap<HostId, HostSettings>,
    /// The commands, agents, MCP servers and built-ins.
    pub(super) host_entries: Vec<Entry>,
    pub problems: Vec<Problem>,
    /// Paths whose appearance, change or removal makes this out of date.
    pub inputs: Vec<PathBuf>,
    /// Folders in which any change makes this out of date.
    pub listed: Vec<PathBuf>,
}

/// The plugins of one host.
struct HostPlugins {
    host: HostId,
    installed: InstalledPlugins,
}

impl Installation {
    /// Reads what `sources` call for. A file that cannot be read becomes one of the `problems`.
    pub fn load(environment: &Environment, sources: &Sources) -> Self {
        Self::load_with(environment, sources, Discoveries::default())
    }

    /// Like [`Self::load`], with what a search has found.
    pub fn load_with(
        environment: &Environment,
        sources: &Sources,
        discoveries: Discoveries,
    ) -> Self {
        let mut installation = Self::empty(environment, sources);
        installation.discoveries = discoveries;
        let mut reader = ConfigReader::new(environment);
        match sources {
            Sources::Installed(user_roots) => installation.read_hosts(&mut reader, user_roots),
            Sources::Paths(paths, _) => installation.add_paths(&mut reader, paths),
        }
        installation.problems = reader.problems;
        installation.inputs = reader.inputs.paths;
        installation.listed = reader.inputs.folders;
        installation
    }

    /// Whether this reading of the hosts' configuration found what an `earlier` one did. The texts
    /// of commands and agents are not compared.
    pub fn says_same_as(&self, earlier: &Self) -> bool {
        // Every field is named, so that a new one cannot be forgotten here.
        let Self {
            environment: _,
            sources: _,
            roots,
            installed_hosts,
            plugins,
            plugin_caches,
            locks,
            discoveries,
            settings,
            host_entries,
            problems,
            inputs,
            listed,
        } = earlier;
        let mut entries = self.host_entries.iter().zip(host_entries);
        self.roots == *roots
            && self.installed_hosts == *installed_hosts
            && self.plugins == *plugins
            && self.plugin_caches == *plugin_caches
            && self.locks == *locks
            && self.discoveries == *discoveries
            && self.settings == *settings
            && self.problems == *problems
            && self.inputs == *inputs
            && self.listed == *listed
            && self.host_entries.len() == host_entries.len()
            && entries.all(|(entry, earlier)| is_same_host_entry(entry, earlier))
    }

    /// The roots of the installed skills, for which less is read than for a whole installation.
    pub(super) fn read_roots(reader: &mut ConfigReader, user_roots: &[PathBuf]) -> Vec<Arc<Root>> {
        let hosts = installed_hosts(reader);
        let mut plugins = Vec::new();
        for HostPlugins { installed, .. } in read_plugins(reader, &[]) {
            plugins.extend(installed.plugins);
        }
        find_roots(
            reader,
            &hosts,
            &plugins,
            user_roots,
            &Discoveries::default(),
        )
    }

    pub fn is_installed(&self, host: &Host) -> bool {
        self.installed_hosts
            .iter()
            .any(|installed| installed.id == host.id)
    }

    /// The hosts that cards and the doctor report on: the featured ones and the installed ones.
    /// Skills that are named by path may be meant for any host, so there the observed ones count too.
    pub fn shown_hosts(&self) -> impl Iterator<Item = &'static Host> {
        hosts().iter().filter(|host| {
            host.featured
                || self.is_installed(host)
                || (self.is_of_paths() && host.observed.is_some())
        })
    }

    /// Whether it was made from paths on the command line.
    pub fn is_of_paths(&self) -> bool {
        matches!(self.sources, Sources::Paths(..))
    }

    /// Whether `path` lies in one of the roots, really or as it is written.
    pub fn covers(&self, path: &Path) -> bool {
        let real = real_path(path).unwrap_or_else(|_| path.to_owned());
        self.roots.iter().any(|root| {
            path.starts_with(&root.path)
                || real_path(&root.path).is_ok_and(|real_root| real.starts_with(real_root))
        })
    }

    pub fn settings_of(&self, host: HostId) -> Option<&HostSettings> {
        self.settings.get(&host)
    }

    /// The switch by which `host` disables or narrows `entry`. For a skill, `route` is the way in
    /// which the host reaches it.
    pub fn switch_for(
        &self,
        host: HostId,
        entry: &Entry,
        route: Option<&Route>,
    ) -> Option<&Switch> {
        self.settings_of(host)?.switch_for(entry, route)
    }

    /// Whether every host that reads `entry` has been told not to load it.
    pub(super) fn is_switched_off(&self, entry: &Entry) -> bool {
        if entry.plugin().is_some_and(Plugin::is_disabled) {
            return true;
        }
        match entry.data {
            EntryData::Skill | EntryData::Broken(_) => self.is_off_on_every_route(entry),
            EntryData::Command => self.is_off_in_owner(entry),
            EntryData::Builtin {
                can_be_switched_off,
                ..
            } => can_be_switched_off && self.is_off_in_owner(entry),
            EntryData::Agent | EntryData::Mcp(_) => false,
        }
    }

    fn is_off_in_owner(&self, entry: &Entry) -> bool {
        entry
            .owner
            .is_some_and(|owner| self.is_off_in(owner, entry, None))
    }

    /// A skill that no installed host reads is not counted as switched off.
    fn is_off_on_every_route(&self, entry: &Entry) -> bool {
        let mut is_read = false;
        for route in &entry.routes {
            for host in route.root.hosts() {
                if host.shared || !self.is_installed(host) {
                    continue;
                }
                if !self.is_off_in(host.id, entry, Some(route)) {
                    return false;
                }
                is_read = true;
            }
        }
        is_read
    }

    fn is_off_in(&self, host: HostId, entry: &Entry, route: Option<&Route>) -> bool {
        self.switch_for(host, entry, route)
            .is_some_and(|switch| switch.effect.disables())
    }

    fn empty(environment: &Environment, sources: &Sources) -> Self {
        Self {
            environment: environment.clone(),
            sources: sources.clone(),
            roots: Vec::new(),
            installed_hosts: Vec::new(),
            plugins: Vec::new(),
            plugin_caches: Vec::new(),
            locks: Locks::default(),
            discoveries: Discoveries::default(),
            settings: BTreeMap::new(),
            host_entries: Vec::new(),
            problems: Vec::new(),
            inputs: Vec::new(),
            listed: Vec::new(),
        }
    }

    fn add_paths(&mut self, reader: &mut ConfigReader, paths: &[PathBuf]) {
        for path in paths {
            if reader.exists(path) {
                let root = Root::new(path.clone(), RootKind::Path, Scope::Path);
                self.roots.push(Arc::new(root));
            }
        }
        let mut packages = self.discoveries.packages.clone();
        for package in &self.discoveries.packages {
            packages.extend(package.offered_plugins(reader));
        }
        packages.sort();
        packages.dedup();
        for package in &packages {
            for (host, adapter) in adapters() {
                let prompts = adapter.read_package_prompts(reader, package).into_iter();
                self.host_entries
                    .extend(prompts.map(|prompt| host_rows::prompt_entry(host, prompt)));
                let servers = adapter.read_package_servers(reader, package).into_iter();
                self.host_entries
                    .extend(servers.map(host_rows::server_entry));
            }
        }
        // A folder can be both a project and a plugin.
        let mut seen = FxHashSet::default();
        self.host_entries.retain(|entry| seen.insert(entry.id()));
    }

    fn read_hosts(&mut self, reader: &mut ConfigReader, user_roots: &[PathBuf]) {
        self.installed_hosts = installed_hosts(reader);
        let plugins_by_host = read_plugins(reader, &self.discoveries.plugins_in_roots);
        for HostPlugins { installed, .. } in &plugins_by_host {
            self.plugins.extend(installed.plugins.iter().cloned());
        }
        self.roots = find_roots(
            reader,
            &self.installed_hosts,
            &self.plugins,
            user_roots,
            &self.discoveries,
        );
        self.locks = Locks::read(reader);
        for (host, _) in adapters() {
            self.settings.insert(host, HostSettings::read(host, reader));
        }
        self.host_entries = read_host_entries(reader, &plugins_by_host);
        for HostPlugins { installed, .. } in plugins_by_host {
            self.plugin_caches.extend(installed.cache);
        }
    }
}

fn is_same_host_entry(entry: &Entry, earlier: &Entry) -> bool {
    entry.id() == earlier.id()
        && entry.name == earlier.name
        && entry.data == earlier.data
        && entry.scope == earlier.scope
        && entry.summary.description == earlier.summary.description
        && entry.summary.modified == earlier.summary.modified
}

fn installed_hosts(reader: &mut ConfigReader) -> Vec<&'static Host> {
    let environment = reader.environment;
    let mut installed = Vec::new();
    for host in hosts() {
        for path in &host.installed_by {
            if reader.exists(&host.user_path(path, environment)) {
                installed.push(host);
                break;
            }
        }
    }
    installed
}

fn read_plugins(reader: &mut ConfigReader, in_roots: &[PathBuf]) -> Vec<HostPlugins> {
    adapters()
        .map(|(host, adapter)| HostPlugins {
            host,
            installed: adapter.read_plugins(reader, in_roots),
        })
        .collect()
}

/// The entries for every host's commands, agents, MCP servers and built-ins.
fn read_host_entries(reader: &mut ConfigReader, plugins_by_host: &[HostPlugins]) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut servers = Vec::new();
    for HostPlugins { host, installed } in plugins_by_host {
        let adapter = adapter_of(*host);
        for prompt in adapter.read_prompts(reader, &installed.plugins) {
            entries.push(host_rows::prompt_entry(*host, prompt));
        }
        servers.extend(adapter.read_servers(reader, installed));
    }
    add_project_servers(reader, &mut servers);
    entries.extend(servers.into_iter().map(host_rows::server_entry));
    entries.extend(host_rows::builtins());
    entries
}

/// Adds the servers of the start folder and of its repository's root. Those two folders and home
/// may be one and the same, so a file that has already given servers is left out.
fn add_project_servers(reader: &mut ConfigReader, servers: &mut Vec<McpServer>) {
    let environment = reader.environment;
    for folder in [&environment.start, environment.project_root()] {
        let known_files: FxHashSet<PathBuf> = servers
            .iter()
            .map(|server| server.section.file.clone())
            .collect();
        for (_, adapter) in adapters() {
            let mut found = adapter.read_project_servers(reader, folder);
            found.retain(|server| !known_files.contains(&server.section.file));
            servers.extend(found);
        }
    }
}
