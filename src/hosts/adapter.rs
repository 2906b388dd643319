//! The interface between a host's own code and the rest of skilltop.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builtin::Builtin;
use super::installed_plugins::InstalledPlugins;
use super::listing::ListingLimits;
use super::mcp::McpServer;
use super::plugin::Plugin;
use super::prompt::{Prompt, PromptKind, PromptRank};
use super::reader::ConfigReader;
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

    /// The settings that turn skills off or on, weakest first.
    fn read_switches(&self, reader: &mut ConfigReader) -> Vec<Switch> {
        Vec::new()
    }

    // Plugins.

    /// The plugins that are installed for the user or for the current project.
    fn read_plugins(&self, reader: &mut ConfigReader) -> InstalledPlugins {
        InstalledPlugins::default()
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

    /// Whether a plugin that lies directly in a skills root is loaded without being installed.
    fn loads_plugins_in_roots(&self) -> bool {
        false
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

    // Commands, agents and built-ins.

    /// The commands and agents, including those of `plugins`.
    fn read_prompts(&self, reader: &mut ConfigReader, plugins: &[Arc<Plugin>]) -> Vec<Prompt> {
        Vec::new()
    }

    /// The rank of a prompt among those of its name. One without a rank hides no other prompt and
    /// is hidden by none.
    fn prompt_rank(&self, kind: PromptKind, scope: Scope, file: &Path) -> Option<PromptRank> {
        None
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

    /// The user's changes to the limits of the listing.
    fn read_listing_overrides(&self, reader: &mut ConfigReader) -> ListingLimits {
        ListingLimits::default()
    }

    /// How many characters of description the host lists for a skill, before any limit is applied.
    /// `None` means that it leaves the skill out.
    fn listed_description_chars(&self, summary: &Summary) -> Option<usize> {
        Some(summary.description.chars().count())
    }

    /// How to give the listing more room, as a clause in the imperative.
    fn budget_advice(&self) -> Option<&'static str> {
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
