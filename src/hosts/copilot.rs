//! GitHub's Copilot CLI: its off switch and its MCP servers.

use std::path::PathBuf;

use super::adapter::HostAdapter;
use super::id::HostId;
use super::installed_plugins::InstalledPlugins;
use super::json::strings;
use super::mcp::{McpSection, McpServer};
use super::reader::ConfigReader;
use super::scope::Scope;
use super::switch::{Switch, SwitchSetting, SwitchTarget};
use crate::config::Environment;

pub const ID: HostId = HostId::new("github-copilot");

/// The adapter for Copilot CLI.
pub struct Copilot;

impl HostAdapter for Copilot {
    fn read_switches(&self, reader: &mut ConfigReader) -> Vec<Switch> {
        let file = user_folder(reader.environment).join("settings.json");
        let settings = reader.json(&file);
        let setting = SwitchSetting::new("disabledSkills", &file);
        strings(&settings[setting.key])
            .map(|name| setting.turns_off(SwitchTarget::named(name)))
            .collect()
    }

    fn read_servers(&self, reader: &mut ConfigReader, _: &InstalledPlugins) -> Vec<McpServer> {
        let file = user_folder(reader.environment).join("mcp-config.json");
        McpSection::new(ID, Scope::User, &file).parse(&reader.json(&file)["mcpServers"])
    }
}

fn user_folder(environment: &Environment) -> PathBuf {
    environment.folder("COPILOT_HOME", ".copilot")
}
