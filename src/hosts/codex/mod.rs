//! Codex. This file is its adapter, which hands each topic to a module of its own.

mod folders;
mod id;
mod listing;
mod model_settings;
mod parser;
mod plugins;
mod switches;
mod transcripts;

use std::path::{Path, PathBuf};

use serde_json::Value;

use self::folders::{user_config, user_folder};
pub use self::id::ID;
pub use self::model_settings::CodexModelSettings;
use self::transcripts::CodexTranscriptParser;
use super::adapter::{HostAdapter, PluginCacheLayout};
use super::installed_plugins::InstalledPlugins;
use super::listing::Lister;
use super::mcp::{McpSection, McpServer, ServerState};
use super::parsing::SkillParser;
use super::reader::ConfigReader;
use super::scope::Scope;
use super::switch::Switch;
use super::usage::Transcripts;
use crate::config::Environment;

/// The adapter for Codex.
pub struct Codex;

impl HostAdapter for Codex {
    fn skill_parser(&self) -> Option<&'static dyn SkillParser> {
        Some(&parser::CodexParser)
    }

    fn read_switches(&self, reader: &mut ConfigReader) -> Vec<Switch> {
        switches::read(reader)
    }

    fn read_plugins(&self, reader: &mut ConfigReader, _: &[PathBuf]) -> InstalledPlugins {
        plugins::read(reader)
    }

    fn plugin_cache_layout(&self, environment: &Environment) -> Option<PluginCacheLayout> {
        Some(plugins::cache_layout(environment))
    }

    fn read_servers(
        &self,
        reader: &mut ConfigReader,
        plugins: &InstalledPlugins,
    ) -> Vec<McpServer> {
        let file = user_config(reader.environment);
        let mut servers = servers_in(reader, &file, Scope::User);
        servers.extend_from_slice(&plugins.servers);
        servers
    }

    fn read_project_servers(&self, reader: &mut ConfigReader, folder: &Path) -> Vec<McpServer> {
        servers_in(
            reader,
            &folder.join(folders::PROJECT_CONFIG),
            Scope::Project,
        )
    }

    fn lister(&self) -> Option<&'static dyn Lister> {
        Some(&listing::CodexLister)
    }

    fn transcripts(&self, environment: &Environment) -> Option<Transcripts> {
        let folder = user_folder(environment);
        Some(Transcripts {
            folders: vec![folder.join("sessions"), folder.join("archived_sessions")],
            parser: Box::<CodexTranscriptParser>::default(),
        })
    }
}

/// The user's choice of model and provider. A bad file is a problem of the reader.
pub fn read_codex_model_settings(reader: &mut ConfigReader) -> CodexModelSettings {
    let file = user_config(reader.environment);
    CodexModelSettings::of(&reader.toml(&file))
}

fn servers_in(reader: &mut ConfigReader, file: &Path, scope: Scope) -> Vec<McpServer> {
    let config = reader.toml(file);
    McpSection::new(ID, scope, file).parse_checked(&config["mcp_servers"], check_bearer_token)
}

fn check_bearer_token(config: &Value) -> Option<ServerState> {
    if config["bearer_token"].is_null() {
        return None;
    }
    Some(ServerState::dead(
        "refused by Codex: it has a literal bearer_token",
        "Name a variable in `bearer_token_env_var` instead.",
    ))
}
