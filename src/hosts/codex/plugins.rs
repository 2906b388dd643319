//! Codex's plugins. `config.toml` names them, and one version of each loads from the cache.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::folders::{user_config, user_folder};
use super::id::ID;
use crate::config::Environment;
use crate::hosts::adapter::PluginCacheLayout;
use crate::hosts::installed_plugins::InstalledPlugins;
use crate::hosts::json::members;
use crate::hosts::manifest::{Manifest, path_inside, split_plugin_id};
use crate::hosts::reader::ConfigReader;
use crate::skill;

const MANIFESTS: [&str; 3] = [
    ".codex-plugin/plugin.json",
    ".claude-plugin/plugin.json",
    ".cursor-plugin/plugin.json",
];
/// Where the installer puts the skills that it makes from a plugin's commands.
const MIGRATED_COMMANDS: &str = ".codex-plugin/migrated-command-skills";

/// The cache is laid out as `MARKETPLACE/PLUGIN/VERSION`.
pub fn cache_layout(environment: &Environment) -> PluginCacheLayout {
    PluginCacheLayout {
        folder: user_folder(environment).join("plugins/cache"),
        version_depth: 3,
    }
}

pub fn read(reader: &mut ConfigReader) -> InstalledPlugins {
    let environment = reader.environment;
    let file = user_config(environment);
    let config = reader.toml(&file);
    let cache = cache_layout(environment).folder;
    reader.expect_form(&file, "plugins", &config["plugins"], Value::is_object);

    let mut installed = InstalledPlugins::default();
    for (id, table) in members(&config["plugins"]) {
        let Some(folder) = version_in_use(reader, &cache, id) else {
            continue;
        };
        let manifest = Manifest::read(reader, &folder, &MANIFESTS);
        let mut plugin = manifest.to_plugin(ID, id);
        plugin.skills.push(folder.join(MIGRATED_COMMANDS));
        plugin.cached = true;
        let place = environment.shorten(&file);
        if config["features"]["plugins"] == false {
            plugin.disabled = Some(format!("features.plugins in {place}"));
        } else if table["enabled"] == false {
            plugin.disabled = Some(format!("its table under plugins in {place}"));
        }
        installed.add(reader, plugin, &manifest);
    }
    installed
}

/// The version called `local`, or else the highest.
fn version_in_use(reader: &mut ConfigReader, cache: &Path, id: &str) -> Option<PathBuf> {
    let (name, marketplace) = split_plugin_id(id);
    let versions = reader.list(&path_inside(cache, &format!("{marketplace}/{name}"))?);
    let folders = versions.into_iter().filter(|path| path.is_dir());
    folders.max_by_key(|folder| {
        let version = skill::file_name(folder);
        let (release, _) = version.split_once(['-', '+']).unwrap_or((&version, ""));
        let numbers: Vec<Option<u64>> = release.split('.').map(|part| part.parse().ok()).collect();
        let is_release = !version.contains('-');
        (version == "local", numbers, is_release)
    })
}
