//! Cursor: its plugins and its MCP servers. It was never run, and only third parties describe
//! where its plugins are.

use std::path::{Path, PathBuf};

use super::adapter::HostAdapter;
use super::id::HostId;
use super::installed_plugins::InstalledPlugins;
use super::manifest::Manifest;
use super::mcp::{McpSection, McpServer, SERVERS_KEY};
use super::reader::ConfigReader;
use super::scope::Scope;
use crate::skill;

pub const ID: HostId = HostId::new("cursor");

const MANIFESTS: [&str; 2] = [".cursor-plugin/plugin.json", ".claude-plugin/plugin.json"];

/// The adapter for Cursor.
pub struct Cursor;

impl HostAdapter for Cursor {
    fn read_plugins(&self, reader: &mut ConfigReader, _: &[PathBuf]) -> InstalledPlugins {
        let top = reader.environment.home.join(".cursor/plugins");
        let mut installed = InstalledPlugins::default();
        for folder in subfolders(reader, &top.join("local")) {
            let manifest = Manifest::read(reader, &folder, &MANIFESTS);
            let id = format!("{}@local", skill::file_name(&folder));
            installed.add(reader, manifest.to_plugin(ID, &id), &manifest);
        }
        for marketplace in subfolders(reader, &top.join("cache")) {
            for plugin in subfolders(reader, &marketplace) {
                add_newest_version(reader, &mut installed, &marketplace, &plugin);
            }
        }
        installed
    }

    fn read_servers(
        &self,
        reader: &mut ConfigReader,
        plugins: &InstalledPlugins,
    ) -> Vec<McpServer> {
        let home = &reader.environment.home;
        let mut servers = servers_in(reader, home, Scope::User);
        servers.extend_from_slice(&plugins.servers);
        servers
    }

    fn read_project_servers(&self, reader: &mut ConfigReader, folder: &Path) -> Vec<McpServer> {
        servers_in(reader, folder, Scope::Project)
    }
}

/// A version is named by its commit, and no file says which is in use, so the newest is taken.
fn add_newest_version(
    reader: &mut ConfigReader,
    installed: &mut InstalledPlugins,
    marketplace: &Path,
    plugin: &Path,
) {
    let versions = subfolders(reader, plugin).into_iter();
    let newest = versions.max_by_key(|folder| folder.metadata().ok()?.modified().ok());
    if let Some(folder) = newest {
        let manifest = Manifest::read(reader, &folder, &MANIFESTS);
        let id = format!(
            "{}@{}",
            skill::file_name(plugin),
            skill::file_name(marketplace)
        );
        let mut plugin = manifest.to_plugin(ID, &id);
        plugin.cached = true;
        installed.add(reader, plugin, &manifest);
    }
}

fn subfolders(reader: &mut ConfigReader, folder: &Path) -> Vec<PathBuf> {
    let mut paths = reader.list(folder);
    paths.retain(|path| path.is_dir());
    paths
}

fn servers_in(reader: &mut ConfigReader, folder: &Path, scope: Scope) -> Vec<McpServer> {
    let file = folder.join(".cursor/mcp.json");
    McpSection::new(ID, scope, &file).parse(&reader.json(&file)[SERVERS_KEY])
}
