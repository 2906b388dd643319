//! Claude Code's installed plugins, found by their install records and never by globbing the cache.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;
use serde_json::Value;

use super::claude::ClaudeSettings;
use super::reader::{Reader, date, items, members, texts};
use crate::config::{normalize, real_path};
use crate::skill::SKILL_FILE;

#[derive(Debug)]
pub struct Plugin {
    /// `plugin@marketplace`.
    pub id: String,
    /// The prefix of its commands.
    pub name: String,
    pub version: Option<String>,
    pub folder: PathBuf,
    pub installed: Option<Date>,
    pub updated: Option<Date>,
    /// Why it is switched off.
    pub disabled: Option<String>,
    /// Whether `folder` is a copy that the next update replaces.
    pub cached: bool,
    /// The same plugin in the marketplace's clone.
    pub upstream: Option<PathBuf>,
    /// Each is a skill, or a folder of skills.
    pub skills: Vec<PathBuf>,
    /// Skill folders that are present, but that the marketplace's entry leaves out.
    pub undeclared: Vec<PathBuf>,
    pub commands: Vec<PathBuf>,
    pub agents: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Plugins {
    pub list: Vec<Arc<Plugin>>,
    /// Each plugin's MCP servers: the file, and its map of names to servers.
    pub servers: Vec<(Arc<Plugin>, PathBuf, Value)>,
    /// The install path of every record, whichever project it is for.
    pub recorded: Vec<PathBuf>,
    pub folder: PathBuf,
}

struct Marketplace {
    location: PathBuf,
    /// A folder of the user's own, whose plugins load in place.
    is_local: bool,
    catalog: Value,
}

pub fn read(reader: &mut Reader, settings: &ClaudeSettings) -> Plugins {
    let environment = reader.environment;
    let moved = environment
        .variable("CLAUDE_CODE_PLUGIN_CACHE_DIR")
        .map(|path| environment.expand(Path::new(&path)));
    let folder = moved.unwrap_or_else(|| environment.claude_folder().join("plugins"));
    let mut plugins = Plugins {
        folder,
        ..Plugins::default()
    };
    let mut records: BTreeMap<String, Value> = BTreeMap::new();
    for file in ["installed_plugins_v2.json", "installed_plugins.json"] {
        for (id, installs) in members(&reader.json(&plugins.folder.join(file))["plugins"]) {
            let paths = items(installs)
                .iter()
                .filter_map(|record| record["installPath"].as_str());
            plugins
                .recorded
                .extend(paths.map(|path| environment.expand(Path::new(path))));
            let is_for_here = |record: &&Value| match record["projectPath"].as_str() {
                Some(path) if record["scope"] != "user" => {
                    real_path(Path::new(path)).is_ok_and(|project| {
                        project == environment.start
                            || environment.project_folders.contains(&project)
                    })
                }
                _ => true,
            };
            let nearest = items(installs)
                .iter()
                .filter(is_for_here)
                .max_by_key(|record| record["projectPath"].is_string());
            records.extend(nearest.map(|record| (id.clone(), record.clone())));
        }
    }
    // A plugin with a relative path can load without a record.
    for layer in &settings.layers {
        for (id, _) in
            members(&layer.value["enabledPlugins"]).filter(|(_, enabled)| **enabled == true)
        {
            records.entry(id.clone()).or_default();
        }
    }
    let known = reader.json(&plugins.folder.join("known_marketplaces.json"));
    let mut marketplaces = BTreeMap::new();
    for (id, record) in &records {
        let name = id
            .rsplit_once('@')
            .map_or("", |(_, marketplace)| marketplace);
        let marketplace = marketplaces
            .entry(name)
            .or_insert_with(|| Marketplace::read(reader, &plugins.folder, name, &known[name]));
        plugins.add(reader, settings, id, record, marketplace);
    }
    plugins
}

impl Marketplace {
    fn read(reader: &mut Reader, plugins: &Path, name: &str, known: &Value) -> Self {
        let location = known["installLocation"]
            .as_str()
            .map(|path| reader.environment.expand(Path::new(path)));
        let location = location.unwrap_or_else(|| plugins.join("marketplaces").join(name));
        let catalog = reader.json(&location.join(".claude-plugin/marketplace.json"));
        Self {
            location,
            is_local: known["source"]["source"] == "directory",
            catalog,
        }
    }
}

impl Plugins {
    fn add(
        &mut self,
        reader: &mut Reader,
        settings: &ClaudeSettings,
        id: &str,
        record: &Value,
        marketplace: &Marketplace,
    ) {
        let environment = reader.environment;
        let entry_name = id.rsplit_once('@').map_or(id, |(name, _)| name);
        let entry_in = |catalog: &Value| {
            items(&catalog["plugins"])
                .iter()
                .find(|entry| entry["name"] == entry_name)
                .cloned()
        };
        let recorded = record["installPath"]
            .as_str()
            .map(|path| environment.expand(Path::new(path)));
        // A plugin cut from a whole repository carries the marketplace's file along.
        let carried = |reader: &mut Reader| {
            entry_in(&reader.json(&recorded.as_ref()?.join(".claude-plugin/marketplace.json")))
        };
        let entry = entry_in(&marketplace.catalog)
            .or_else(|| carried(reader))
            .unwrap_or_default();
        let upstream = entry["source"]
            .as_str()
            .and_then(|source| inside(&marketplace.location, source));
        let in_place = upstream
            .clone()
            .filter(|_| marketplace.is_local || recorded.is_none());
        let Some(folder) = in_place.or(recorded) else {
            return;
        };
        reader.exists(&folder);
        let manifest_path = folder.join(".claude-plugin/plugin.json");
        let manifest = reader.json(&manifest_path);
        let declared = |key: &str| -> Vec<PathBuf> {
            texts(&manifest[key])
                .chain(texts(&entry[key]))
                .filter_map(|path| inside(&folder, path))
                .collect()
        };
        let or_default = |key: &str| {
            Some(declared(key))
                .filter(|paths| !paths.is_empty())
                .unwrap_or_else(|| vec![folder.join(key)])
        };

        let mut skills = declared("skills");
        skills.retain(|path| reader.exists(path));
        let default = folder.join("skills");
        let is_whole_repository = entry["source"]
            .as_str()
            .is_some_and(|source| normalize(Path::new(source)).as_os_str().is_empty());
        let is_subset = is_whole_repository
            && !entry["skills"].is_null()
            && !skills.is_empty()
            && !skills.contains(&default)
            && !skills.contains(&folder);
        let mut undeclared = Vec::new();
        if is_subset {
            undeclared = reader.list(&default);
            undeclared.retain(|path| !skills.contains(path) && path.join(SKILL_FILE).exists());
        } else if reader.exists(&default) {
            skills.push(default);
        } else if skills.is_empty() && reader.exists(&folder.join(SKILL_FILE)) {
            skills.push(folder.clone());
        }
        // The plugin's root counts only as a skill of its own: below it is the whole repository.
        skills.retain(|path| *path != folder || folder.join(SKILL_FILE).exists());
        skills.sort();
        skills.dedup();

        let setting = settings
            .layers
            .iter()
            .rev()
            .find_map(|layer| Some((layer, layer.value["enabledPlugins"].get(id)?)));
        let conflicts = entry["strict"] == false
            && ["skills", "commands", "agents"]
                .iter()
                .any(|key| !manifest[key].is_null());
        let disabled = match setting {
            Some((layer, value)) if *value == false => Some(format!(
                "enabledPlugins in {}",
                environment.shorten(&layer.path)
            )),
            None if entry
                .get("defaultEnabled")
                .or(manifest.get("defaultEnabled"))
                == Some(&Value::Bool(false)) =>
            {
                Some("the plugin's defaultEnabled".to_owned())
            }
            _ => conflicts.then(|| {
                "`strict: false` in the marketplace, which conflicts with the plugin's manifest"
                    .to_owned()
            }),
        };
        let version = [&record["version"], &manifest["version"], &entry["version"]]
            .into_iter()
            .find_map(Value::as_str);
        let plugin = Arc::new(Plugin {
            id: id.to_owned(),
            name: manifest["name"].as_str().unwrap_or(entry_name).to_owned(),
            version: version.map(str::to_owned),
            installed: date(&record["installedAt"]),
            updated: date(&record["lastUpdated"]),
            disabled,
            cached: folder.starts_with(&self.folder),
            upstream: upstream.filter(|upstream| *upstream != folder),
            skills,
            undeclared,
            commands: or_default("commands"),
            agents: or_default("agents"),
            folder: folder.clone(),
        });
        let mut files = declared("mcpServers");
        files.push(folder.join(".mcp.json"));
        files.dedup();
        let inline = items(&manifest["mcpServers"])
            .iter()
            .chain(items(&entry["mcpServers"]))
            .filter(|it| it.is_object());
        let inline = inline.map(|servers| (manifest_path.clone(), servers.clone()));
        for (path, value) in files
            .into_iter()
            .map(|path| (reader.json(&path), path))
            .map(|(value, path)| (path, value))
            .chain(inline)
        {
            self.servers.push((
                plugin.clone(),
                path,
                value.get("mcpServers").cloned().unwrap_or(value),
            ));
        }
        self.list.push(plugin);
    }
}

/// A manifest's path, unless it leaves the folder.
fn inside(folder: &Path, relative: &str) -> Option<PathBuf> {
    Some(normalize(&folder.join(relative))).filter(|path| path.starts_with(folder))
}
