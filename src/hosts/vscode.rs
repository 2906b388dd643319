//! VS Code: the folders and plugins that its settings add, and its MCP servers. It was never run.

use std::path::{Path, PathBuf};

use super::adapter::HostAdapter;
use super::id::HostId;
use super::installed_plugins::InstalledPlugins;
use super::json::{members, strings};
use super::manifest::Manifest;
use super::mcp::{McpSection, McpServer};
use super::reader::ConfigReader;
use super::root_origin::{ExtraRoot, ExtraRootSource};
use super::scope::Scope;
use crate::config::Environment;
use crate::skill;

pub const ID: HostId = HostId::new("vscode");

const MANIFESTS: [&str; 4] = [
    ".plugin/plugin.json",
    "plugin.json",
    ".github/plugin/plugin.json",
    ".claude-plugin/plugin.json",
];

/// The adapter for VS Code.
pub struct VsCode;

/// A folder that a setting names.
struct Location {
    folder: PathBuf,
    is_on: bool,
    /// The key and its file, in words.
    setting: String,
}

impl HostAdapter for VsCode {
    fn read_extra_roots(&self, reader: &mut ConfigReader) -> Vec<ExtraRoot> {
        let locations = read_locations(reader, "chat.agentSkillsLocations").into_iter();
        locations
            .filter(|location| location.is_on)
            .map(|location| ExtraRoot {
                path: location.folder,
                source: ExtraRootSource::WeakSetting(location.setting),
            })
            .collect()
    }

    fn read_plugins(&self, reader: &mut ConfigReader, _: &[PathBuf]) -> InstalledPlugins {
        let mut installed = InstalledPlugins::default();
        for location in read_locations(reader, "chat.pluginLocations") {
            let manifest = Manifest::read(reader, &location.folder, &MANIFESTS);
            let mut plugin = manifest.to_plugin(ID, &skill::file_name(&location.folder));
            plugin.source = Some(location.setting.clone());
            plugin.disabled = (!location.is_on).then_some(location.setting);
            installed.add(reader, plugin, &manifest);
        }
        installed
    }

    fn read_servers(
        &self,
        reader: &mut ConfigReader,
        plugins: &InstalledPlugins,
    ) -> Vec<McpServer> {
        let file = profile_folder(reader.environment).join("mcp.json");
        let mut servers = servers_in(reader, &file, Scope::User);
        servers.extend_from_slice(&plugins.servers);
        servers
    }

    fn read_project_servers(&self, reader: &mut ConfigReader, folder: &Path) -> Vec<McpServer> {
        servers_in(reader, &folder.join(".vscode/mcp.json"), Scope::Project)
    }
}

/// The folders under `key`, which maps each to whether it is on. Older versions took a list. The
/// workspace's value for a folder replaces the user's.
fn read_locations(reader: &mut ConfigReader, key: &str) -> Vec<Location> {
    let environment = reader.environment;
    let user_file = profile_folder(environment).join("settings.json");
    let mut locations: Vec<Location> = Vec::new();
    for file in [user_file, environment.start.join(".vscode/settings.json")] {
        let value = &reader.json(&file)[key];
        let mapped = members(value).map(|(path, is_on)| (path.as_str(), *is_on == true));
        for (path, is_on) in mapped.chain(strings(value).map(|path| (path, true))) {
            let folder = environment.expand(Path::new(path));
            locations.retain(|earlier| earlier.folder != folder);
            locations.push(Location {
                folder,
                is_on,
                setting: format!("{key} in {}", environment.shorten(&file)),
            });
        }
    }
    locations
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
