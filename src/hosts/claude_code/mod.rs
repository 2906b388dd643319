//! Claude Code. This file is its adapter, which hands each topic to a module of its own.

mod builtins;
mod cuts;
mod folders;
mod id;
mod install_records;
mod listing;
pub mod manifest_check;
mod marketplace;
mod model;
mod parser;
mod plugin_package;
mod plugins;
mod prompts;
mod servers;
mod settings;
mod switches;
mod usage;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::folders::PROJECT_SKILLS;
pub use self::id::ID;
use self::usage::ClaudeTranscriptParser;
use super::adapter::{HostAdapter, PluginCacheLayout};
use super::builtin::Builtin;
use super::installed_plugins::InstalledPlugins;
use super::json::members;
use super::listing::Lister;
use super::mcp::McpServer;
use super::package::Package;
use super::parsing::SkillParser;
use super::plugin::Plugin;
use super::prompt::{Prompt, PromptKind, PromptRank};
use super::reader::ConfigReader;
use super::root_origin::{ExtraRoot, ExtraRootSource};
use super::scope::Scope;
use super::switch::Switch;
use super::sync::{SyncService, SyncedFolder};
use super::usage::{Transcripts, UseCounters};
use crate::config::{Environment, main_checkout};
use crate::skill::Summary;

/// Skills from claude.ai lie one folder deeper than others, in a folder for their account.
static CLAUDE_AI: SyncService = SyncService {
    name: "claude.ai",
    label: "Synced (claude.ai)",
    prefix: "anthropic-skills",
    depth: 2,
};

/// The adapter for Claude Code.
pub struct ClaudeCode;

impl HostAdapter for ClaudeCode {
    fn managed_root(&self, environment: &Environment) -> Option<PathBuf> {
        Some(folders::managed_folder(environment)?.join(PROJECT_SKILLS))
    }

    fn synced_folder(&self, environment: &Environment) -> Option<SyncedFolder> {
        Some(SyncedFolder {
            path: folders::user_folder(environment).join(folders::SYNCED_SKILLS),
            service: &CLAUDE_AI,
        })
    }

    /// A worktree that has no skills of its own gets those of the checkout that it was made from.
    fn read_extra_roots(&self, reader: &mut ConfigReader) -> Vec<ExtraRoot> {
        let worktree = reader.environment.project_root();
        match main_checkout(worktree) {
            Some(main) if !reader.exists(&worktree.join(PROJECT_SKILLS)) => vec![ExtraRoot {
                path: main.join(PROJECT_SKILLS),
                source: ExtraRootSource::Project(main),
            }],
            _ => Vec::new(),
        }
    }

    fn skips_project_root(&self, _: &Path, project: &Path, environment: &Environment) -> bool {
        project == environment.home
    }

    fn subfolder_root(&self) -> Option<&'static str> {
        Some(PROJECT_SKILLS)
    }

    fn searches_hidden_folders(&self, _: &Path) -> bool {
        true
    }

    fn expects_installer_links(&self) -> bool {
        true
    }

    fn unlinked_install_label(&self) -> Option<&'static str> {
        Some("CLI-installed (not linked to Claude Code)")
    }

    fn skill_parser(&self) -> Option<&'static dyn SkillParser> {
        Some(&parser::ClaudeParser)
    }

    fn read_switches(&self, reader: &mut ConfigReader) -> Vec<Switch> {
        switches::read(reader)
    }

    fn read_plugins(&self, reader: &mut ConfigReader, in_roots: &[PathBuf]) -> InstalledPlugins {
        plugins::read(reader, in_roots)
    }

    fn plugin_cache_layout(&self, environment: &Environment) -> Option<PluginCacheLayout> {
        Some(plugins::cache_layout(&folders::plugins_folder(environment)))
    }

    fn plugin_manifest(&self) -> Option<&'static str> {
        Some(folders::PLUGIN_MANIFEST)
    }

    fn read_servers(
        &self,
        reader: &mut ConfigReader,
        plugins: &InstalledPlugins,
    ) -> Vec<McpServer> {
        servers::read(reader, plugins)
    }

    fn read_variable_names(&self, reader: &mut ConfigReader) -> Vec<String> {
        let settings = settings::ClaudeSettings::read(reader);
        let variables = settings
            .layers
            .iter()
            .flat_map(|layer| members(&layer.value["env"]));
        variables.map(|(name, _)| name.clone()).collect()
    }

    fn read_prompts(&self, reader: &mut ConfigReader, plugins: &[Arc<Plugin>]) -> Vec<Prompt> {
        prompts::read(reader, plugins)
    }

    fn read_package_servers(&self, reader: &mut ConfigReader, package: &Package) -> Vec<McpServer> {
        servers::read_package(reader, package)
    }

    fn read_package_prompts(&self, reader: &mut ConfigReader, package: &Package) -> Vec<Prompt> {
        prompts::read_package(reader, package)
    }

    fn prompt_rank(&self, kind: PromptKind, scope: Scope, file: &Path) -> Option<PromptRank> {
        prompts::rank(kind, scope, file)
    }

    fn command_note(&self) -> Option<&'static str> {
        Some("Commands are deprecated in favour of skills, though they still load.")
    }

    fn why_agent_is_skipped(&self, name: &str, summary: &Summary) -> Option<&'static str> {
        prompts::why_agent_is_skipped(name, summary)
    }

    fn builtins(&self) -> Vec<Builtin> {
        builtins::all()
    }

    fn builtin_agent_names(&self) -> Vec<&'static str> {
        builtins::AGENT_NAMES.entries().collect()
    }

    fn lister(&self) -> Option<&'static dyn Lister> {
        Some(&listing::ClaudeLister)
    }

    fn read_use_counters(&self, reader: &mut ConfigReader) -> UseCounters {
        usage::read_counters(reader)
    }

    fn transcripts(&self, environment: &Environment) -> Option<Transcripts> {
        Some(Transcripts {
            folders: vec![folders::user_folder(environment).join("projects")],
            parser: Box::new(ClaudeTranscriptParser),
        })
    }
}
