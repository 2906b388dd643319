//! The manifest of a plugin, which several hosts read in nearly the same form.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use super::id::HostId;
use super::json::{items, strings};
use super::mcp::{McpSection, McpServer, SERVERS_FILE, SERVERS_KEY};
use super::plugin::Plugin;
use super::reader::ConfigReader;
use super::scope::Scope;
use crate::config::normalize;

/// Where the list of plugins is, within a marketplace in Claude Code's layout.
pub const MARKETPLACE_LIST: &str = ".claude-plugin/marketplace.json";

/// A plugin's folder, and the first manifest in it that its host knows.
pub struct Manifest {
    folder: PathBuf,
    file: PathBuf,
    /// It is null if the plugin has none.
    pub value: Rc<Value>,
}

impl Manifest {
    /// `places` are the paths within a plugin at which the host looks, in its order.
    pub fn read(reader: &mut ConfigReader, folder: &Path, places: &[&str]) -> Self {
        let mut files = places.iter().map(|place| folder.join(place));
        let file = files.find(|file| reader.exists(file));
        let value = file.as_ref().map(|file| reader.json(file));
        Self {
            folder: folder.to_owned(),
            file: file.unwrap_or_default(),
            value: value.unwrap_or_default(),
        }
    }

    /// The plugin, with the skills that it declares, or else with those in `skills`.
    pub fn to_plugin(&self, host: HostId, id: &str) -> Plugin {
        let (name_in_id, _) = split_plugin_id(id);
        let name = self.value["name"].as_str().unwrap_or(name_in_id);
        Plugin {
            version: self.value["version"].as_str().map(str::to_owned),
            skills: self.paths("skills"),
            ..Plugin::new(host, id, name, &self.folder)
        }
    }

    /// The paths that it declares under `key`, or else the folder of that name.
    pub fn paths(&self, key: &str) -> Vec<PathBuf> {
        let declared = strings(&self.value[key]).filter_map(|path| path_inside(&self.folder, path));
        let mut paths: Vec<PathBuf> = declared.collect();
        if paths.is_empty() {
            paths.push(self.folder.join(key));
        }
        paths
    }

    /// The MCP servers that it writes out, or else those in the plugin's file of servers.
    pub fn read_servers(&self, reader: &mut ConfigReader, plugin: &Arc<Plugin>) -> Vec<McpServer> {
        let declared = &self.value[SERVERS_KEY];
        if declared.is_object() {
            return plugin_section(plugin, &self.file).parse(declared);
        }
        let name = declared.as_str().unwrap_or(SERVERS_FILE);
        let Some(file) = path_inside(&self.folder, name) else {
            return Vec::new();
        };
        let content = reader.json(&file);
        plugin_section(plugin, &file).parse(content.get(SERVERS_KEY).unwrap_or(&content))
    }
}

/// The section of `file` in which `plugin` declares MCP servers.
pub fn plugin_section(plugin: &Arc<Plugin>, file: &Path) -> McpSection {
    McpSection {
        key: plugin.id.clone(),
        plugin: Some(Arc::clone(plugin)),
        ..McpSection::new(plugin.host, Scope::Plugin, file)
    }
}

/// Splits `plugin@marketplace` into the two names.
pub fn split_plugin_id(id: &str) -> (&str, &str) {
    id.rsplit_once('@').unwrap_or((id, ""))
}

/// Resolves a path that a plugin or marketplace declares, unless it leads out of `folder`.
pub fn path_inside(folder: &Path, relative: &str) -> Option<PathBuf> {
    let path = normalize(&folder.join(relative));
    path.starts_with(folder).then_some(path)
}

/// What a marketplace's `list` says about the plugin called `name`.
pub fn find_offer<'a>(list: &'a Value, name: &str) -> Option<&'a Value> {
    items(&list["plugins"])
        .iter()
        .find(|offer| offer["name"] == name)
}

/// The folder that a marketplace's list gives for the plugin of this `offer`, if it is its own.
pub fn offered_folder(marketplace: &Path, list: &Value, offer: &Value) -> Option<PathBuf> {
    let source = offer["source"].as_str()?;
    match list["metadata"]["pluginRoot"].as_str() {
        Some(root) if !source.starts_with('.') => {
            path_inside(marketplace, &format!("{root}/{source}"))
        }
        _ => path_inside(marketplace, source),
    }
}
