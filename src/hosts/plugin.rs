//! A plugin: a package of skills, commands, agents and MCP servers that a host installs as one.

use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::id::HostId;

/// An installed plugin.
#[derive(Debug, PartialEq)]
pub struct Plugin {
    /// The host that installed it, which is the only one that loads it.
    pub host: HostId,
    /// The name by which its host knows it, such as `plugin@marketplace`.
    pub id: String,
    /// What stands before the colon when one of its skills or commands is called.
    pub name: String,
    pub version: Option<String>,
    pub folder: PathBuf,
    pub installed: Option<Date>,
    pub updated: Option<Date>,
    /// If it is switched off, the setting that does so, in words.
    pub disabled: Option<String>,
    /// The settings file that switches it on or off, if one does.
    pub switched_in: Option<PathBuf>,
    /// Where it was installed from, if its id does not say. Credentials are masked.
    pub source: Option<String>,
    /// Whether `folder` is a copy that the next update replaces.
    pub cached: bool,
    /// The same plugin in the clone of its marketplace.
    pub upstream: Option<PathBuf>,
    /// Each is a skill, or a folder of skills.
    pub skills: Vec<PathBuf>,
    /// The folders of skills that are present, but that the plugin does not declare.
    pub undeclared: Vec<PathBuf>,
    /// Each is a command's file, or a folder of them.
    pub commands: Vec<PathBuf>,
    /// Each is an agent's file, or a folder of them.
    pub agents: Vec<PathBuf>,
    pub repairs: Option<PluginRepairs>,
}

/// Shell commands for the user to copy. skilltop never runs them.
#[derive(Debug, PartialEq)]
pub struct PluginRepairs {
    /// Brings back a plugin whose folder is gone.
    pub install: String,
    /// Replaces the cached copy with the marketplace's.
    pub reinstall: String,
}

/// Whether the skills of a host's plugins can clash with others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PluginNaming {
    /// They are called with the plugin's name before theirs, and clash with none.
    Prefixed,
    /// They go by their own names.
    Bare,
    /// The same, but those that two plugins share get a prefix, and both load.
    BareUnlessShared,
}

impl Plugin {
    /// A plugin that is switched on, lies in place, and holds nothing yet.
    pub(super) fn new(host: HostId, id: &str, name: &str, folder: &Path) -> Self {
        Self {
            host,
            id: id.to_owned(),
            name: name.to_owned(),
            version: None,
            folder: folder.to_owned(),
            installed: None,
            updated: None,
            disabled: None,
            switched_in: None,
            source: None,
            cached: false,
            upstream: None,
            skills: Vec::new(),
            undeclared: Vec::new(),
            commands: Vec::new(),
            agents: Vec::new(),
            repairs: None,
        }
    }

    pub fn is_disabled(&self) -> bool {
        self.disabled.is_some()
    }
}
