//! The folder of one plugin, and what its manifest and its marketplace say is in it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use super::folders::{COMPONENT_KEYS, PLUGIN_MANIFEST};
use super::install_records::InstallRecord;
use super::marketplace::{self, Marketplace};
use super::servers;
use crate::config::normalize;
use crate::hosts::json::{items, strings};
use crate::hosts::manifest::{path_inside, plugin_section};
use crate::hosts::mcp::{McpServer, SERVERS_FILE, SERVERS_KEY};
use crate::hosts::plugin::Plugin;
use crate::hosts::prompt::PromptKind;
use crate::hosts::reader::ConfigReader;
use crate::skill::SKILL_FILE;

/// A plugin's folder and its two descriptions, either of which may be null.
pub struct PluginPackage {
    /// The folder that Claude Code loads the plugin from.
    pub folder: PathBuf,
    /// The plugin's folder in the marketplace, if that is another one.
    pub upstream: Option<PathBuf>,
    /// The plugin's own `plugin.json`.
    manifest: Rc<Value>,
    /// The plugin's entry in the marketplace's list.
    offer: Value,
}

/// The skills in a plugin's folder.
#[derive(Default)]
pub struct PluginSkills {
    /// Each is a skill, or a folder of skills.
    pub loaded: Vec<PathBuf>,
    /// Skills that are present, but that the marketplace's entry leaves out.
    pub undeclared: Vec<PathBuf>,
}

impl PluginPackage {
    /// Finds the plugin that `marketplace` offers as `name`. It returns `None` if neither the
    /// record nor the marketplace says where the plugin is.
    pub fn read(
        reader: &mut ConfigReader,
        name: &str,
        record: &InstallRecord,
        marketplace: &Marketplace,
    ) -> Option<Self> {
        let mut offer = marketplace::read_offer(reader, &marketplace.folder, name);
        // A plugin that was cut from a whole repository carries the marketplace's list along.
        if offer.is_none()
            && let Some(installed) = &record.path
        {
            offer = marketplace::read_offer(reader, installed, name);
        }
        let offer = offer.unwrap_or_default();

        let in_marketplace = marketplace::folder_of_offer(reader, &marketplace.folder, &offer);
        let folder = if marketplace.is_local {
            in_marketplace.clone().or(record.path.clone())?
        } else {
            record.path.clone().or(in_marketplace.clone())?
        };
        reader.watch(&folder);
        Some(Self {
            manifest: reader.json(&folder.join(PLUGIN_MANIFEST)),
            upstream: in_marketplace.filter(|upstream| *upstream != folder),
            folder,
            offer,
        })
    }

    /// The plugin in `folder`, which belongs to no marketplace.
    pub fn in_place(reader: &mut ConfigReader, folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            upstream: None,
            manifest: reader.json(&folder.join(PLUGIN_MANIFEST)),
            offer: Value::Null,
        }
    }

    /// The name that the plugin gives itself.
    pub fn name(&self) -> Option<&str> {
        self.manifest["name"].as_str()
    }

    pub fn version(&self) -> Option<&str> {
        let own = self.manifest["version"].as_str();
        own.or(self.offer["version"].as_str())
    }

    /// Whether the plugin stays off until a setting enables it.
    pub fn is_off_by_default(&self) -> bool {
        const KEY: &str = "defaultEnabled";
        let default = self.offer.get(KEY).or(self.manifest.get(KEY));
        default == Some(&Value::Bool(false))
    }

    /// With `strict: false` the marketplace claims to describe the whole plugin, and Claude Code
    /// refuses one whose manifest also declares components.
    pub fn has_conflicting_manifest(&self) -> bool {
        let declares_components = COMPONENT_KEYS
            .iter()
            .any(|key| !self.manifest[key].is_null());
        self.offer["strict"] == false && declares_components
    }

    /// The declared files and folders of commands or agents, or else the usual folder.
    pub fn prompt_paths(&self, kind: PromptKind) -> Vec<PathBuf> {
        let declared = self.declared_paths(kind.folder_name());
        if declared.is_empty() {
            vec![self.folder.join(kind.folder_name())]
        } else {
            declared
        }
    }

    /// The declared skills, which as a rule load in addition to those in the `skills` folder.
    pub fn read_skills(&self, reader: &mut ConfigReader) -> PluginSkills {
        let usual_folder = self.folder.join("skills");
        let own_skill_file = self.folder.join(SKILL_FILE);
        let mut loaded = self.declared_paths("skills");
        loaded.retain(|path| reader.exists(path));

        let mut undeclared = Vec::new();
        if self.is_subset_of_repository(&loaded, &usual_folder) {
            undeclared = reader.list(&usual_folder);
            undeclared.retain(|path| !loaded.contains(path) && path.join(SKILL_FILE).exists());
        } else if reader.exists(&usual_folder) {
            loaded.push(usual_folder);
        } else if loaded.is_empty() && reader.exists(&own_skill_file) {
            loaded.push(self.folder.clone());
        }
        // The plugin's folder counts only as a skill of its own. Below it is a whole repository.
        loaded.retain(|path| *path != self.folder || own_skill_file.exists());
        loaded.sort();
        loaded.dedup();
        PluginSkills { loaded, undeclared }
    }

    /// The servers in the plugin's files, and then those written out in its descriptions.
    pub fn read_servers(&self, reader: &mut ConfigReader, plugin: &Arc<Plugin>) -> Vec<McpServer> {
        let mut files = self.declared_paths(SERVERS_KEY);
        files.push(self.folder.join(SERVERS_FILE));
        files.dedup();

        let mut servers = Vec::new();
        for file in files {
            servers.extend(plugin_servers(plugin, &file, &reader.json(&file)));
        }
        let manifest_file = self.folder.join(PLUGIN_MANIFEST);
        for description in self.descriptions() {
            for declaration in items(&description[SERVERS_KEY]) {
                servers.extend(plugin_servers(plugin, &manifest_file, declaration));
            }
        }
        servers
    }

    /// Whether the marketplace cuts this plugin from its whole repository by naming some of the
    /// repository's skills. Each such plugin is a full copy, of which only the named skills load.
    fn is_subset_of_repository(&self, declared: &[PathBuf], usual_folder: &Path) -> bool {
        let Some(source) = self.offer["source"].as_str() else {
            return false;
        };
        let is_whole_repository = normalize(Path::new(source)).as_os_str().is_empty();
        let names_skills = !self.offer["skills"].is_null() && !declared.is_empty();
        let names_all_skills = declared
            .iter()
            .any(|path| path == usual_folder || *path == self.folder);
        is_whole_repository && names_skills && !names_all_skills
    }

    /// The paths that the two descriptions list under `key`.
    fn declared_paths(&self, key: &str) -> Vec<PathBuf> {
        self.descriptions()
            .into_iter()
            .flat_map(|description| strings(&description[key]))
            .filter_map(|path| path_inside(&self.folder, path))
            .collect()
    }

    fn descriptions(&self) -> [&Value; 2] {
        [&self.manifest, &self.offer]
    }
}

/// The servers in `declaration`, which a plugin may write with or without the `mcpServers` key.
fn plugin_servers(plugin: &Arc<Plugin>, file: &Path, declaration: &Value) -> Vec<McpServer> {
    servers::parse(
        &plugin_section(plugin, file),
        declaration.get(SERVERS_KEY).unwrap_or(declaration),
    )
}
