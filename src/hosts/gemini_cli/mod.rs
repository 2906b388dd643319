//! Gemini CLI. This file is its adapter, which hands each topic to a module of its own.

mod extensions;
mod id;
mod listing;
mod parser;
mod settings;
mod switches;

use std::path::PathBuf;

pub use self::id::ID;
use super::adapter::HostAdapter;
use super::installed_plugins::InstalledPlugins;
use super::listing::Lister;
use super::mcp::{McpSection, McpServer, SERVERS_KEY, ServerState};
use super::parsing::SkillParser;
use super::plugin::PluginNaming;
use super::reader::ConfigReader;
use super::switch::Switch;

/// The file in which servers are switched off, by their names in lower case.
const SERVER_TOGGLES: &str = "mcp-server-enablement.json";

/// The adapter for Gemini CLI.
pub struct GeminiCli;

impl HostAdapter for GeminiCli {
    fn skill_parser(&self) -> Option<&'static dyn SkillParser> {
        Some(&parser::GeminiParser)
    }

    fn read_switches(&self, reader: &mut ConfigReader) -> Vec<Switch> {
        switches::read(reader)
    }

    fn read_plugins(&self, reader: &mut ConfigReader, _: &[PathBuf]) -> InstalledPlugins {
        extensions::read(reader)
    }

    fn plugin_noun(&self) -> &'static str {
        "extension"
    }

    fn plugin_naming(&self) -> PluginNaming {
        PluginNaming::Bare
    }

    fn read_servers(
        &self,
        reader: &mut ConfigReader,
        plugins: &InstalledPlugins,
    ) -> Vec<McpServer> {
        let environment = reader.environment;
        let mut servers = Vec::new();
        for file in settings::files(environment) {
            let section = McpSection::new(ID, file.scope, &file.path);
            servers.extend(section.parse(&reader.json(&file.path)[SERVERS_KEY]));
        }
        servers.extend_from_slice(&plugins.servers);

        let toggles = reader.json(&settings::user_folder(environment).join(SERVER_TOGGLES));
        for server in &mut servers {
            if toggles[server.name.to_lowercase()]["enabled"] == false {
                server.state = ServerState::disabled(format!("switched off in {SERVER_TOGGLES}"));
            }
        }
        servers
    }

    fn lister(&self) -> Option<&'static dyn Lister> {
        Some(&listing::GeminiLister)
    }
}
