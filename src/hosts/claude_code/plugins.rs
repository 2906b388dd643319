//! Claude Code's installed plugins. They are found through their install records, and never by
//! searching the cache, which also holds old versions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folders;
use super::id::ID;
use super::install_records::{InstallRecord, InstallRecords};
use super::marketplace::Marketplace;
use super::plugin_package::PluginPackage;
use super::settings::{ClaudeSettings, ENABLED_KEY, SettingsLayer};
use crate::config::Environment;
use crate::hosts::adapter::PluginCacheLayout;
use crate::hosts::installed_plugins::{InstalledPlugins, PluginCache};
use crate::hosts::json::members;
use crate::hosts::manifest::split_plugin_id;
use crate::hosts::plugin::{Plugin, PluginRepairs};
use crate::hosts::prompt::PromptKind;
use crate::hosts::reader::ConfigReader;
use crate::text;

/// Stands for the marketplace in the id of a plugin that lies directly in a skills root.
const IN_ROOT: &str = "skills-dir";
/// The cache is laid out as `MARKETPLACE/PLUGIN/VERSION`.
const CACHE_VERSION_DEPTH: usize = 3;

/// The plugins that apply in the start folder, in the order in which the settings name them.
pub fn read(reader: &mut ConfigReader, in_roots: &[PathBuf]) -> InstalledPlugins {
    let settings = ClaudeSettings::read(reader);
    let folder = folders::plugins_folder(reader.environment);
    let mut records = InstallRecords::read(reader, &folder);
    // A plugin that lies inside its marketplace can load without a record.
    for id in enabled_ids(&settings) {
        records.in_force.entry(id.to_owned()).or_default();
    }
    let known_marketplaces = reader.json(&folder.join("known_marketplaces.json"));

    let named: Vec<&str> = enabled_ids(&settings).collect();
    let mut in_order: Vec<_> = records.in_force.iter().collect();
    in_order.sort_by_key(|(id, _)| named.iter().position(|named| named == id));

    let mut installed = InstalledPlugins::default();
    for (id, record) in in_order {
        let (name, marketplace) = split_plugin_id(id);
        let marketplace = Marketplace::locate(reader, &folder, &known_marketplaces, marketplace);
        let Some(package) = PluginPackage::read(reader, name, record, &marketplace) else {
            continue;
        };
        let mut plugin = read_plugin(reader, &settings, id, record, &package);
        if plugin.switched_in.is_none() && plugin.disabled.is_none() {
            plugin.disabled = Some(format!("{ENABLED_KEY}, which does not name it"));
        }
        add(reader, &mut installed, plugin, &package);
    }
    for folder in in_roots {
        add_plugin_in_root(reader, &mut installed, &settings, folder);
    }
    installed.cache = Some(cache(folder, records));
    installed
}

fn add(
    reader: &mut ConfigReader,
    installed: &mut InstalledPlugins,
    plugin: Plugin,
    package: &PluginPackage,
) {
    let plugin = Arc::new(plugin);
    let servers = package.read_servers(reader, &plugin);
    installed.servers.extend(servers);
    installed.plugins.push(plugin);
}

/// Such a plugin is on without being installed. In a project, the user must have trusted that.
fn add_plugin_in_root(
    reader: &mut ConfigReader,
    installed: &mut InstalledPlugins,
    settings: &ClaudeSettings,
    folder: &Path,
) {
    let environment = reader.environment;
    let is_users = folder.parent() == Some(&folders::user_folder(environment).join("skills"));
    if !is_users && folder.parent() != Some(&environment.start.join(folders::PROJECT_SKILLS)) {
        return;
    }
    let package = PluginPackage::in_place(reader, folder);
    let Some(name) = package.name() else {
        return;
    };
    let id = format!("{name}@{IN_ROOT}");
    let mut plugin = read_plugin(reader, settings, &id, &InstallRecord::default(), &package);
    // A SKILL.md at its top is an ordinary skill of the root.
    plugin.skills.retain(|path| path != folder);
    plugin.repairs = None;
    let projects = settings.projects(environment);
    let is_trusted = projects
        .iter()
        .any(|project| project.value["hasTrustDialogAccepted"] == true);
    if !is_users && !is_trusted {
        plugin.disabled = Some("the folder's trust, which you have not given".to_owned());
    }
    add(reader, installed, plugin, &package);
}

/// The plugins that any settings file switches on.
fn enabled_ids(settings: &ClaudeSettings) -> impl Iterator<Item = &str> {
    settings
        .layers
        .iter()
        .flat_map(|layer| members(&layer.value[ENABLED_KEY]))
        .filter(|(_, is_enabled)| **is_enabled == true)
        .map(|(id, _)| id.as_str())
}

fn read_plugin(
    reader: &mut ConfigReader,
    settings: &ClaudeSettings,
    id: &str,
    record: &InstallRecord,
    package: &PluginPackage,
) -> Plugin {
    let environment = reader.environment;
    let (name_in_marketplace, _) = split_plugin_id(id);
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
        switched_in: deciding_layer(settings, id).map(|layer| layer.file.clone()),
        source: None,
        cached: package
            .folder
            .starts_with(folders::plugins_folder(environment)),
        upstream: package.upstream.clone(),
        skills: skills.loaded,
        undeclared: skills.undeclared,
        commands: package.prompt_paths(PromptKind::Command),
        agents: package.prompt_paths(PromptKind::Agent),
        repairs: Some(repairs(id)),
    }
}

fn deciding_layer<'a>(settings: &'a ClaudeSettings, id: &str) -> Option<&'a SettingsLayer> {
    let mut layers = settings.strongest_first();
    layers.find(|layer| layer.value[ENABLED_KEY].get(id).is_some())
}

/// Says what switches the plugin off, if anything does.
fn disabling_setting(
    settings: &ClaudeSettings,
    id: &str,
    package: &PluginPackage,
    environment: &Environment,
) -> Option<String> {
    let deciding_layer = deciding_layer(settings, id);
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
