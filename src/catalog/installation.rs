//! Everything about an installation but its skills: quick to read, and read again whenever part of it changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;

use super::claude::ClaudeSettings;
use super::reader::{Reader, members};
use super::{
    Entry, Locks, Plugin, Root, RootKind, Scope, Switch, mcp, plugins, prompts, roots, switches,
};
use crate::config::{Environment, real_path};
use crate::finding::Problem;
use crate::hosts::{Host, hosts};

/// What the catalog is to hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Sources {
    /// Every host's roots, and these of the user's own.
    Installed(Vec<PathBuf>),
    /// Every skill at or below these real folders.
    Paths(Vec<PathBuf>),
}

#[derive(Debug)]
pub struct Installation {
    pub environment: Environment,
    pub sources: Sources,
    pub roots: Vec<Arc<Root>>,
    pub installed_hosts: Vec<&'static Host>,
    pub plugins: Vec<Arc<Plugin>>,
    pub plugin_folder: PathBuf,
    /// Where any project has a plugin installed.
    pub plugin_records: Vec<PathBuf>,
    pub locks: Locks,
    pub switches: Vec<Switch>,
    /// Commands, agents, MCP servers and built-ins.
    pub others: Vec<Entry>,
    pub claude_listing: ClaudeListing,
    /// Claude Code's own count and last use, by command name.
    pub skill_usage: BTreeMap<String, (usize, Option<Timestamp>)>,
    pub problems: Vec<Problem>,
    /// Paths whose appearance, change or removal calls for a new installation.
    pub inputs: Vec<PathBuf>,
    /// Folders in which any change does.
    pub listed: Vec<PathBuf>,
}

/// The user's changes to Claude Code's listing budget.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClaudeListing {
    pub fraction: Option<f64>,
    pub budget: Option<usize>,
    pub description: Option<usize>,
}

impl Installation {
    pub fn load(environment: &Environment, sources: &Sources) -> Self {
        let mut installation = Self {
            environment: environment.clone(),
            sources: sources.clone(),
            roots: Vec::new(),
            installed_hosts: Vec::new(),
            plugins: Vec::new(),
            plugin_folder: PathBuf::new(),
            plugin_records: Vec::new(),
            locks: Locks::default(),
            switches: Vec::new(),
            others: Vec::new(),
            claude_listing: ClaudeListing::default(),
            skill_usage: BTreeMap::new(),
            problems: Vec::new(),
            inputs: Vec::new(),
            listed: Vec::new(),
        };
        let mut reader = Reader::new(environment);
        match sources {
            Sources::Installed(extra) => installation.read_installation(&mut reader, extra),
            Sources::Paths(paths) => {
                let present = paths.iter().filter(|path| reader.exists(path));
                installation.roots = present
                    .map(|path| Arc::new(Root::new(path.clone(), RootKind::Path, Scope::Path)))
                    .collect();
            }
        }
        Self {
            problems: reader.problems,
            inputs: reader.inputs,
            listed: reader.listed,
            ..installation
        }
    }

    fn read_installation(&mut self, reader: &mut Reader, extra_roots: &[PathBuf]) {
        let environment = reader.environment;
        let mut is_installed = |host: &Host| {
            host.installed_by
                .iter()
                .any(|path| reader.exists(&host.user_path(path, environment)))
        };
        self.installed_hosts = hosts().iter().filter(|host| is_installed(host)).collect();
        let claude = ClaudeSettings::read(reader);
        let plugins = plugins::read(reader, &claude);
        self.roots = roots::find(reader, &self.installed_hosts, &plugins.list, extra_roots)
            .into_iter()
            .map(Arc::new)
            .collect();
        self.locks = Locks::read(reader);
        self.switches = switches::read(reader, &claude);
        self.others = prompts::read(reader, &plugins.list);
        self.others.extend(
            mcp::read(reader, &claude, &plugins)
                .into_iter()
                .chain(prompts::builtins()),
        );
        (self.plugins, self.plugin_folder, self.plugin_records) =
            (plugins.list, plugins.folder, plugins.recorded);

        const BUDGET: &str = "SLASH_COMMAND_TOOL_CHAR_BUDGET";
        let in_settings = claude
            .layers
            .iter()
            .rev()
            .find_map(|layer| layer.value["env"][BUDGET].as_str());
        self.claude_listing = ClaudeListing {
            fraction: claude
                .get("skillListingBudgetFraction")
                .and_then(|(_, value)| value.as_f64()),
            budget: in_settings
                .map(Into::into)
                .or(environment.variable(BUDGET))
                .and_then(|it| it.to_str()?.trim().parse().ok()),
            description: claude
                .get("skillListingMaxDescChars")
                .and_then(|(_, value)| value.as_u64())
                .map(|it| it as usize),
        };
        for (name, record) in members(&claude.state["skillUsage"]) {
            let last = record["lastUsedAt"]
                .as_i64()
                .and_then(|milliseconds| Timestamp::from_millisecond(milliseconds).ok());
            self.skill_usage.insert(
                name.clone(),
                (record["usageCount"].as_u64().unwrap_or(0) as usize, last),
            );
        }
    }

    pub fn is_installed(&self, host: &Host) -> bool {
        self.installed_hosts
            .iter()
            .any(|installed| installed.id == host.id)
    }

    pub fn is_of_paths(&self) -> bool {
        matches!(self.sources, Sources::Paths(_))
    }

    /// Whether a path lies in one of the roots, really or as it is written.
    pub fn covers(&self, path: &Path) -> bool {
        let real = real_path(path).unwrap_or_else(|_| path.to_owned());
        self.roots.iter().any(|root| {
            path.starts_with(&root.path)
                || real_path(&root.path).is_ok_and(|root| real.starts_with(root))
        })
    }
}
