//! Copilot CLI's plugins. Most are copies that `config.json` records. Those of a marketplace in a
//! folder of the user's own load from there, and only the settings name them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::folders::{user_folder, user_settings};
use super::id::ID;
use crate::config::real_path;
use crate::hosts::installed_plugins::InstalledPlugins;
use crate::hosts::json::{date, first_string, members};
use crate::hosts::manifest::{Manifest, find_offer, offered_folder, split_plugin_id};
use crate::hosts::plugin::Plugin;
use crate::hosts::prompt::{Prompt, PromptKind};
use crate::hosts::reader::ConfigReader;
use crate::hosts::scope::Scope;
use crate::hosts::secrets::mask_credentials;
use crate::skill::{self, Summary};

const MANIFESTS: [&str; 4] = [
    ".plugin/plugin.json",
    "plugin.json",
    ".github/plugin/plugin.json",
    ".claude-plugin/plugin.json",
];
const PLUGIN_LISTS: [&str; 4] = [
    "marketplace.json",
    ".plugin/marketplace.json",
    ".github/plugin/marketplace.json",
    ".claude-plugin/marketplace.json",
];

pub fn read(reader: &mut ConfigReader) -> InstalledPlugins {
    let environment = reader.environment;
    let settings_file = user_settings(environment);
    let settings = reader.json(&settings_file);
    let records_file = user_folder(environment).join("config.json");
    let by_settings = format!("enabledPlugins in {}", environment.shorten(&settings_file));

    let records = &reader.json(&records_file)["installedPlugins"];
    reader.expect_form(&records_file, "installedPlugins", records, Value::is_array);

    let mut installed = InstalledPlugins::default();
    for record in records.as_array().into_iter().flatten() {
        let (Some(id), Some(folder)) = (id_of(record), record["cache_path"].as_str()) else {
            reader.report(
                &records_file,
                "records a plugin without a name or a cache_path",
            );
            continue;
        };
        let manifest = Manifest::read(reader, &environment.expand(Path::new(folder)), &MANIFESTS);
        let mut plugin = to_plugin(&manifest, &id);
        plugin.cached = true;
        plugin.installed = date(&record["installed_at"]);
        let source = first_string(&record["source"], &["repo", "url", "path"]);
        plugin.source = source.map(mask_credentials);
        plugin.disabled = match settings["enabledPlugins"][&id].as_bool() {
            Some(false) => Some(by_settings.clone()),
            None if record["enabled"] == false => Some(environment.shorten(&records_file)),
            _ => None,
        };
        installed.add(reader, plugin, &manifest);
    }
    for (id, is_on) in members(&settings["enabledPlugins"]) {
        let is_known = installed.plugins.iter().any(|plugin| plugin.id == *id);
        if !is_known && let Some(folder) = folder_in_marketplace(reader, &settings, id) {
            let manifest = Manifest::read(reader, &folder, &MANIFESTS);
            let mut plugin = to_plugin(&manifest, id);
            plugin.disabled = (*is_on == false).then(|| by_settings.clone());
            installed.add(reader, plugin, &manifest);
        }
    }
    installed
}

fn id_of(record: &Value) -> Option<String> {
    let name = record["name"].as_str()?;
    Some(match record["marketplace"].as_str() {
        None | Some("") => name.to_owned(),
        Some(marketplace) => format!("{name}@{marketplace}"),
    })
}

fn to_plugin(manifest: &Manifest, id: &str) -> Plugin {
    Plugin {
        commands: manifest.paths(PromptKind::Command.folder_name()),
        ..manifest.to_plugin(ID, id)
    }
}

fn folder_in_marketplace(reader: &mut ConfigReader, settings: &Value, id: &str) -> Option<PathBuf> {
    let (name, marketplace) = split_plugin_id(id);
    let source = &settings["extraKnownMarketplaces"][marketplace]["source"];
    if source["source"] != "directory" {
        return None;
    }
    let folder = reader
        .environment
        .expand(Path::new(source["path"].as_str()?));
    let list = Manifest::read(reader, &folder, &PLUGIN_LISTS).value;
    offered_folder(&folder, &list, find_offer(&list, name)?)
}

/// The Markdown files directly in the plugin's folders of commands.
pub fn read_commands(reader: &mut ConfigReader, plugin: &Arc<Plugin>) -> Vec<Prompt> {
    let mut commands = Vec::new();
    for folder in &plugin.commands {
        for path in reader.list(folder) {
            if path.extension() == Some("md".as_ref()) {
                let file = real_path(&path).unwrap_or(path.clone());
                commands.push(Prompt {
                    kind: PromptKind::Command,
                    name: skill::file_stem(&path),
                    scope: Scope::Plugin,
                    summary: Summary::read(&file),
                    file,
                    plugin: Some(Arc::clone(plugin)),
                });
            }
        }
    }
    commands
}
