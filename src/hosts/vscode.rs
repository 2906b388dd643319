//! VS Code: its MCP servers.

use std::path::{Path, PathBuf};

use super::adapter::HostAdapter;
use super::id::HostId;
use super::installed_plugins::InstalledPlugins;
use super::mcp::{McpSection, McpServer};
use super::reader::ConfigReader;
use super::scope::Scope;
use crate::config::Environment;

pub const ID: HostId = HostId::new("vscode");

/// The adapter for VS Code.
pub struct VsCode;

impl HostAdapter for VsCode {
    fn read_servers(&self, reader: &mut ConfigReader, _: &InstalledPlugins) -> Vec<McpServer> {
        let file = profile_folder(reader.environment).join("mcp.json");
        servers_in(reader, &file, Scope::User)
    }

    fn read_project_servers(&self, reader: &mut ConfigReader, folder: &Path) -> Vec<McpServer> {
        servers_in(reader, &folder.join(".vscode/mcp.json"), Scope::Project)
    }
}

/// The folder of the user's default profile.
fn profile_folder(environment: &Environment) -> PathBuf {
    let applications = match std::env::consts::OS {
        "macos" => environment.home.join("Library/Application Support"),
        "windows" => environment.folder("APPDATA", "AppData/Roaming"),
        _ => environment.config_home(),
    };
    applications.join("Code/User")
}

fn servers_in(reader: &mut ConfigReader, file: &Path, scope: Scope) -> Vec<McpServer> {
    McpSection::new(ID, scope, file).parse(&reader.json(file)["servers"])
}
