//! Codex: its off switches, its MCP servers, its choice of model and its transcripts.

mod model_settings;
mod transcripts;

pub use model_settings::CodexModelSettings;

use std::path::{Path, PathBuf};

use serde_json::Value;

use self::transcripts::CodexTranscriptParser;
use super::adapter::HostAdapter;
use super::id::HostId;
use super::installed_plugins::InstalledPlugins;
use super::json::items;
use super::mcp::{McpSection, McpServer, ServerState};
use super::reader::ConfigReader;
use super::scope::Scope;
use super::switch::{Switch, SwitchEffect, SwitchSetting, SwitchTarget};
use super::usage::Transcripts;
use crate::config::{Environment, real_path};

pub const ID: HostId = HostId::new("codex");

/// The ending of the root to which Codex writes the skills that it brings along.
const BUNDLED_ROOT: &str = ".system";

/// The adapter for Codex.
pub struct Codex;

impl HostAdapter for Codex {
    fn read_switches(&self, reader: &mut ConfigReader) -> Vec<Switch> {
        let environment = reader.environment;
        let file = user_config(environment);
        let config = reader.toml(&file);

        let mut switches = Vec::new();
        for rule in items(&config["skills"]["config"]) {
            let Some(target) = target_of(rule, environment) else {
                continue;
            };
            let effect = if rule["enabled"] == false {
                SwitchEffect::Off
            } else {
                SwitchEffect::On
            };
            switches.push(SwitchSetting::new("skills.config", &file).switch(target, effect));
        }
        if config["skills"]["bundled"]["enabled"] == false {
            let setting = SwitchSetting::new("skills.bundled.enabled", &file);
            switches.push(setting.turns_off(SwitchTarget::Root(BUNDLED_ROOT)));
        }
        switches
    }

    fn read_servers(&self, reader: &mut ConfigReader, _: &InstalledPlugins) -> Vec<McpServer> {
        let file = user_config(reader.environment);
        servers_in(reader, &file, Scope::User)
    }

    fn read_project_servers(&self, reader: &mut ConfigReader, folder: &Path) -> Vec<McpServer> {
        servers_in(reader, &folder.join(".codex/config.toml"), Scope::Project)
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

fn user_folder(environment: &Environment) -> PathBuf {
    environment.folder("CODEX_HOME", ".codex")
}

fn user_config(environment: &Environment) -> PathBuf {
    user_folder(environment).join("config.toml")
}

/// The skill that a `[[skills.config]]` table is about. It must give a path or a name, not both.
fn target_of(rule: &Value, environment: &Environment) -> Option<SwitchTarget> {
    match (rule["path"].as_str(), rule["name"].as_str()) {
        (Some(path), None) => {
            let path = environment.expand(Path::new(path));
            Some(SwitchTarget::Path(real_path(&path).unwrap_or(path)))
        }
        (None, Some(name)) => Some(SwitchTarget::named(name)),
        _ => None,
    }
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
