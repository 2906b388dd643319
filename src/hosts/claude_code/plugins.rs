//! Claude Code's installed plugins. They are found through their install records, and never by
//! searching the cache, which also holds old versions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folders;
use super::id::ID;
use super::install_records::{InstallRecord, InstallRecords};
use super::marketplace::Marketplace;
use super::plugin_package::PluginPackage;
use super::settings::ClaudeSettings;
use crate::config::Environment;
use crate::hosts::adapter::PluginCacheLayout;
use crate::hosts::installed_plugins::{InstalledPlugins, PluginCache};
use crate::hosts::json::members;
use crate::hosts::plugin::{Plugin, PluginRepairs};
use crate::hosts::prompt::PromptKind;
use crate::hosts::reader::ConfigReader;
use crate::text;

/// The setting that maps the ids of plugins to whether each is on.
const ENABLED_KEY: &str = "enabledPlugins";
/// The cache is laid out as `MARKETPLACE/PLUGIN/VERSION`.
const CACHE_VERSION_DEPTH: usize = 3;

/// The plugins that apply in the start folder, in the order of their ids.
pub fn read(reader: &mut ConfigReader) -> InstalledPlugins {
    let settings = ClaudeSettings::read(reader);
    let folder = folders::plugins_folder(reader.environment);
    let mut records = InstallRecords::read(reader, &folder);
    // A plugin that lies inside its marketplace can load without a record.
    for id in enabled_ids(&settings) {
        records.in_force.entry(id.to_owned()).or_default();
    }
    let known_marketplaces = reader.json(&folder.join("known_marketplaces.json"));

    let mut installed = InstalledPlugins::default();
    for (id, record) in &records.in_force {
        let (name, marketplace) = split_id(id);
        let marketplace = Marketplace::locate(reader, &folder, &known_marketplaces, marketplace);
        let Some(package) = PluginPackage::read(reader, name, record, &marketplace) else {
            continue;
        };
        let plugin = Arc::new(read_plugin(reader, &settings, id, record, &package));
        installed
            .servers
            .extend(package.read_servers(reader, &plugin));
        installed.plugins.push(plugin);
    }
    installed.cache = Some(cache(folder, records));
    installed
}

/// The plugins that any settings file switches on.
fn enabled_ids(settings: &ClaudeSettings) -> impl Iterator<Item = &str> {
    settings
        .strongest_first()
        .flat_map(|layer| members(&layer.value[ENABLED_KEY]))
        .filter(|(_, is_enabled)| **is_enabled == true)
        .map(|(id, _)| id.as_str())
}

/// Splits `plugin@marketplace` into the two names.
fn split_id(id: &str) -> (&str, &str) {
    id.rsplit_once('@').unwrap_or((id, ""))
}

fn read_plugin(
    reader: &mut ConfigReader,
    settings: &ClaudeSettings,
    id: &str,
    record: &InstallRecord,
    package: &PluginPackage,
) -> Plugin {
    let environment = reader.environment;
    let (name_in_marketplace, _) = split_id(id);
    let version = record.version.as_deref().or(package.version());
    let skills = package.read_skills(reader);
    Plugin {
        host: ID,
        id: id.to_owned(),
        name: package.name().unwrap_or(name_in_marketplace).to_owned(),
        version: version.map(str::to_owned),
        folder: package.folder.clone(),
        installed: record.installed,
        updated: record.updated,
        disabled: disabling_setting(settings, id, package, environment),
        cached: package
            .folder
            .starts_with(folders::plugins_folder(environment)),
        upstream: package.upstream.clone(),
        skills: skills.loaded,
        undeclared: skills.undeclared,
        commands: package.prompt_paths(PromptKind::Command),
        agents: package.prompt_paths(PromptKind::Agent),
        repairs: repairs(id),
    }
}

/// Says what switches the plugin off, if anything does.
fn disabling_setting(
    settings: &ClaudeSettings,
    id: &str,
    package: &PluginPackage,
    environment: &Environment,
) -> Option<String> {
    let deciding_layer = settings
        .strongest_first()
        .find(|layer| layer.value[ENABLED_KEY].get(id).is_some());
    if let Some(layer) = deciding_layer
        && layer.value[ENABLED_KEY][id] == false
    {
        let file = environment.shorten(&layer.file);
        return Some(format!("{ENABLED_KEY} in {file}"));
    }
    if deciding_layer.is_none() && package.is_off_by_default() {
        return Some("the plugin's defaultEnabled".to_owned());
    }
    if package.has_conflicting_manifest() {
        let conflict =
            "`strict: false` in the marketplace, which conflicts with the plugin's manifest";
        return Some(conflict.to_owned());
    }
    None
}

fn repairs(id: &str) -> PluginRepairs {
    let id = text::shell_quote(id);
    PluginRepairs {
        install: format!("claude plugin install {id}"),
        reinstall: format!("claude plugin uninstall {id} && claude plugin install {id}"),
    }
}

pub fn cache_layout(plugins_folder: &Path) -> PluginCacheLayout {
    PluginCacheLayout {
        folder: plugins_folder.join("cache"),
        version_depth: CACHE_VERSION_DEPTH,
    }
}

fn cache(plugins_folder: PathBuf, records: InstallRecords) -> PluginCache {
    let layout = cache_layout(&plugins_folder);
    PluginCache {
        folder: layout.folder,
        version_depth: layout.version_depth,
        records_folder: plugins_folder,
        install_paths: records.all_paths,
    }
}
