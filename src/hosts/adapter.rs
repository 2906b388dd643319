//! The interface between a host's own code and the rest of skilltop.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builtin::Builtin;
use super::installed_plugins::InstalledPlugins;
use super::listing::Lister;
use super::mcp::McpServer;
use super::package::Package;
use super::parsing::SkillParser;
use super::plugin::{Plugin, PluginNaming};
use super::prompt::{Prompt, PromptKind, PromptRank};
use super::reader::ConfigReader;
use super::root_origin::ExtraRoot;
use super::scope::Scope;
use super::switch::Switch;
use super::sync::SyncedFolder;
use super::usage::{Transcripts, UseCounters};
use crate::config::Environment;
use crate::skill::Summary;

/// Where a host unpacks each version of each plugin.
pub struct PluginCacheLayout {
    pub folder: PathBuf,
    /// How many folders below `folder` one version of one plugin lies.
    pub version_depth: usize,
}

/// What a host does beyond reading the folders in its row of `assets/hosts.toml`.
///
/// Every method has a default that suits a host without the feature, so an adapter implements only
/// those that its host needs. The `read_` methods run on each scan, before the first row is shown,
/// and must go through their [`ConfigReader`] so that the watcher learns what they depend on.
#[expect(unused_variables, reason = "the defaults ignore their arguments")]
pub trait HostAdapter: Sync {
    // Where skills are.

    /// A skills folder of an administrator's, which outranks all of the host's other roots.
    fn managed_root(&self, environment: &Environment) -> Option<PathBuf> {
        None
    }

    /// The folder to which the host downloads the skills of the user's account.
    fn synced_folder(&self, environment: &Environment) -> Option<SyncedFolder> {
        None
    }

    /// The roots that settings and variables add.
    fn read_extra_roots(&self, reader: &mut ConfigReader) -> Vec<ExtraRoot> {
        Vec::new()
    }

    /// Whether the host passes over `root`, which its row names in the folder `project`.
    fn skips_project_root(&self, root: &Path, project: &Path, environment: &Environment) -> bool {
        false
    }

    /// The root that the host reads in any folder below the start folder, once it touches a file
    /// there.
    fn subfolder_root(&self) -> Option<&'static str> {
        None
    }

    /// Whether it looks in the hidden folders below `root`.
    fn searches_hidden_folders(&self, root: &Path) -> bool {
        false
    }

    /// Whether installers link each skill from the shared folder into one of this host's own, so
    /// that a missing link is worth a finding.
    fn expects_installer_links(&self) -> bool {
        false
    }

    /// What a card gives as the type of an installed skill that lacks such a link.
    fn unlinked_install_label(&self) -> Option<&'static str> {
        None
    }

    // Whether they load.

    /// How it reads a SKILL.md. A host that was never run has none, and its row speaks for it.
    fn skill_parser(&self) -> Option<&'static dyn SkillParser> {
        None
    }

    /// Which of two namesakes in one root it prefers. The lesser wins.
    fn compare_rivals(&self, one: &Path, other: &Path) -> Ordering {
        one.cmp(other)
    }

    /// The settings that turn skills off or on, weakest first.
    fn read_switches(&self, reader: &mut ConfigReader) -> Vec<Switch> {
        Vec::new()
    }

    // Plugins.

    /// The plugins that are installed for the user or for the current project, strongest first.
    /// `in_roots` are the folders directly in a skills root that are marked as plugins.
    fn read_plugins(&self, reader: &mut ConfigReader, in_roots: &[PathBuf]) -> InstalledPlugins {
        InstalledPlugins::default()
    }

    /// The host's word for a plugin.
    fn plugin_noun(&self) -> &'static str {
        "plugin"
    }

    fn plugin_naming(&self) -> PluginNaming {
        PluginNaming::Prefixed
    }

    /// Where the plugins are, if an update moves them. This reads no file.
    fn plugin_cache_layout(&self, environment: &Environment) -> Option<PluginCacheLayout> {
        None
    }

    /// The path of a plugin's manifest within the plugin. Its first part marks a folder as a
    /// plugin.
    fn plugin_manifest(&self) -> Option<&'static str> {
        None
    }

    // MCP servers.

    /// The servers that are configured anywhere but where
    /// [`read_project_servers`](Self::read_project_servers) looks.
    fn read_servers(
        &self,
        reader: &mut ConfigReader,
        plugins: &InstalledPlugins,
    ) -> Vec<McpServer> {
        Vec::new()
    }

    /// The servers that are configured in `folder`. This is called for the start folder and for
    /// the root of its repository.
    fn read_project_servers(&self, reader: &mut ConfigReader, folder: &Path) -> Vec<McpServer> {
        Vec::new()
    }

    /// The servers that a folder below a PATH declares.
    fn read_package_servers(&self, reader: &mut ConfigReader, package: &Package) -> Vec<McpServer> {
        self.read_project_servers(reader, package.folder())
    }

    /// The names of the environment variables that its settings give to the commands it runs.
    fn read_variable_names(&self, reader: &mut ConfigReader) -> Vec<String> {
        Vec::new()
    }

    // Commands, agents and built-ins.

    /// The commands and agents of a folder below a PATH.
    fn read_package_prompts(&self, reader: &mut ConfigReader, package: &Package) -> Vec<Prompt> {
        Vec::new()
    }

    /// The commands and agents, including those of `plugins`.
    fn read_prompts(&self, reader: &mut ConfigReader, plugins: &[Arc<Plugin>]) -> Vec<Prompt> {
        Vec::new()
    }

    /// The rank of a prompt among those of its name. One without a rank hides no other prompt and
    /// is hidden by none.
    fn prompt_rank(&self, kind: PromptKind, scope: Scope, file: &Path) -> Option<PromptRank> {
        None
    }

    /// Whether it also loads the command in `file`, which belongs to another host.
    fn borrows_command(&self, file: &Path, environment: &Environment) -> bool {
        false
    }

    /// A sentence for the card of each of the host's commands.
    fn command_note(&self) -> Option<&'static str> {
        None
    }

    /// Why the host skips the file of an agent outside plugins, if it does.
    fn why_agent_is_skipped(&self, name: &str, summary: &Summary) -> Option<&'static str> {
        None
    }

    /// The commands and skills that are part of the host.
    fn builtins(&self) -> Vec<Builtin> {
        Vec::new()
    }

    /// The names of the agents that are part of the host.
    fn builtin_agent_names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    // The listing that the model gets.

    /// How it lists skills. A host that was never run has none.
    fn lister(&self) -> Option<&'static dyn Lister> {
        None
    }

    // Usage.

    /// The host's own counts of how often each skill was called.
    fn read_use_counters(&self, reader: &mut ConfigReader) -> UseCounters {
        UseCounters::new()
    }

    /// The transcripts of the host's conversations. They are read later, in the background.
    fn transcripts(&self, environment: &Environment) -> Option<Transcripts> {
        None
    }
}
