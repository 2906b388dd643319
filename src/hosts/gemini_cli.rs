//! Gemini CLI: its off switches and its MCP servers.

use std::path::PathBuf;

use super::adapter::HostAdapter;
use super::id::HostId;
use super::installed_plugins::InstalledPlugins;
use super::json::strings;
use super::mcp::{McpSection, McpServer, ServerState};
use super::reader::ConfigReader;
use super::scope::Scope;
use super::switch::{Switch, SwitchSetting, SwitchTarget};
use crate::config::Environment;

pub const ID: HostId = HostId::new("gemini-cli");

/// The file in which servers are switched off, by their names in lower case.
const SERVER_TOGGLES: &str = "mcp-server-enablement.json";

/// The adapter for Gemini CLI.
pub struct GeminiCli;

struct SettingsFile {
    path: PathBuf,
    scope: Scope,
}

impl HostAdapter for GeminiCli {
    fn read_switches(&self, reader: &mut ConfigReader) -> Vec<Switch> {
        let files = settings_files(reader.environment);
        let mut switches = Vec::new();
        for file in &files {
            let settings = reader.json(&file.path);
            for name in strings(&settings["skills"]["disabled"]) {
                let setting = SwitchSetting::new("skills.disabled", &file.path);
                switches.push(setting.turns_off(SwitchTarget::named(name)));
            }
            if settings["admin"]["skills"]["enabled"] == false {
                let setting = SwitchSetting::new("admin.skills.enabled", &file.path);
                switches.push(setting.turns_off(SwitchTarget::All));
            }
        }
        switches.extend(main_switch(reader, &files));
        switches
    }

    fn read_servers(&self, reader: &mut ConfigReader, _: &InstalledPlugins) -> Vec<McpServer> {
        let environment = reader.environment;
        let mut servers = Vec::new();
        for file in settings_files(environment) {
            let section = McpSection::new(ID, file.scope, &file.path);
            servers.extend(section.parse(&reader.json(&file.path)["mcpServers"]));
        }

        let toggles = reader.json(&user_folder(environment).join(SERVER_TOGGLES));
        for server in &mut servers {
            if toggles[server.name.to_lowercase()]["enabled"] == false {
                server.state = ServerState::disabled(format!("switched off in {SERVER_TOGGLES}"));
            }
        }
        servers
    }
}

fn user_folder(environment: &Environment) -> PathBuf {
    environment.folder("GEMINI_CLI_HOME", "").join(".gemini")
}

/// The settings files, weakest first. Started in home, Gemini CLI has only the user's.
fn settings_files(environment: &Environment) -> Vec<SettingsFile> {
    let mut files = vec![
        SettingsFile {
            path: user_folder(environment).join("settings.json"),
            scope: Scope::User,
        },
        SettingsFile {
            path: environment.start.join(".gemini/settings.json"),
            scope: Scope::Project,
        },
    ];
    files.dedup_by(|one, other| one.path == other.path);
    files
}

/// The switch for all skills, if the strongest file that sets `skills.enabled` makes it false.
fn main_switch(reader: &mut ConfigReader, files: &[SettingsFile]) -> Option<Switch> {
    for file in files.iter().rev() {
        match reader.json(&file.path)["skills"]["enabled"].as_bool() {
            Some(true) => return None,
            Some(false) => {
                let setting = SwitchSetting::new("skills.enabled", &file.path);
                return Some(setting.turns_off(SwitchTarget::All));
            }
            None => {}
        }
    }
    None
}
