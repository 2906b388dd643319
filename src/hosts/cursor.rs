//! Cursor: its MCP servers.

use std::path::Path;

use super::adapter::HostAdapter;
use super::id::HostId;
use super::installed_plugins::InstalledPlugins;
use super::mcp::{McpSection, McpServer};
use super::reader::ConfigReader;
use super::scope::Scope;

pub const ID: HostId = HostId::new("cursor");

/// The adapter for Cursor.
pub struct Cursor;

impl HostAdapter for Cursor {
    fn read_servers(&self, reader: &mut ConfigReader, _: &InstalledPlugins) -> Vec<McpServer> {
        let home = &reader.environment.home;
        servers_in(reader, home, Scope::User)
    }

    fn read_project_servers(&self, reader: &mut ConfigReader, folder: &Path) -> Vec<McpServer> {
        servers_in(reader, folder, Scope::Project)
    }
}

fn servers_in(reader: &mut ConfigReader, folder: &Path, scope: Scope) -> Vec<McpServer> {
    let file = folder.join(".cursor/mcp.json");
    McpSection::new(ID, scope, &file).parse(&reader.json(&file)["mcpServers"])
}
