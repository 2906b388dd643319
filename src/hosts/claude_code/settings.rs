//! Claude Code's settings, which are layered from several files, and its `.claude.json`.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::folders::{self, LOCAL_SETTINGS, PROJECT_SETTINGS};
use crate::config::Environment;
use crate::hosts::json::members;
use crate::hosts::reader::ConfigReader;

/// The setting that maps the ids of plugins to whether each is on.
pub const ENABLED_KEY: &str = "enabledPlugins";
/// The key that maps the names of skills to how far each is available, and the values it takes.
pub const OVERRIDES_KEY: &str = "skillOverrides";
const OVERRIDE_VALUES: [&str; 4] = ["on", "name-only", "user-invocable-only", "off"];

const NOT_STRICT_JSON: &str = "Claude Code ignores a settings file with a comment or a final comma";
const UNKNOWN_OVERRIDE: &str = "Claude Code ignores a settings file whose skillOverrides has a \
                                value other than on, name-only, user-invocable-only or off";
const NOT_IN_START_FOLDER: &str = "Claude Code reads that file only when it starts in its folder";

/// All of Claude Code's configuration that applies in the start folder.
pub struct ClaudeSettings {
    /// Weakest first.
    pub layers: Vec<SettingsLayer>,
    /// The files that a user may expect to apply, and for each a clause on why it does not.
    pub unread_layers: Vec<(SettingsLayer, &'static str)>,
    pub state_file: PathBuf,
    /// The content of `.claude.json`. It holds account data too, so it must not outlive the scan.
    pub state: Rc<Value>,
}

/// One settings file. Its value is null if it does not exist.
pub struct SettingsLayer {
    pub file: PathBuf,
    pub value: Rc<Value>,
    /// Whether an administrator wrote it.
    pub is_managed: bool,
}

/// What `.claude.json` holds for one project.
pub struct ProjectRecord<'a> {
    /// The project's folder, as the file writes it.
    pub key: &'a str,
    pub value: &'a Value,
}

impl ClaudeSettings {
    pub fn read(reader: &mut ConfigReader) -> Self {
        let environment = reader.environment;
        let state_file = folders::state_file(environment);
        let mut settings = Self {
            layers: Vec::new(),
            unread_layers: Vec::new(),
            state: reader.json(&state_file),
            state_file,
        };
        let own_files = user_and_project_files(environment);
        for folder in &environment.project_folders {
            for file in [folder.join(PROJECT_SETTINGS), folder.join(LOCAL_SETTINGS)] {
                if !own_files.contains(&file) {
                    let layer = SettingsLayer::read(reader, file);
                    settings.unread_layers.push((layer, NOT_IN_START_FOLDER));
                }
            }
        }
        for file in own_files {
            let layer = SettingsLayer::read(reader, file);
            settings.add_layer(reader, layer);
        }
        for file in managed_files(reader) {
            let mut layer = SettingsLayer::read(reader, file);
            layer.is_managed = true;
            settings.add_layer(reader, layer);
        }
        settings
    }

    fn add_layer(&mut self, reader: &mut ConfigReader, layer: SettingsLayer) {
        let Some(fault) = layer.fault(reader) else {
            self.layers.push(layer);
            return;
        };
        reader.report(&layer.file, format!("has no effect: {fault}"));
        self.unread_layers.push((layer, fault));
    }

    /// The value of a variable, which the `env` of a settings file can set too.
    pub fn variable(&self, name: &str, environment: &Environment) -> Option<String> {
        for layer in self.strongest_first() {
            match &layer.value["env"][name] {
                Value::String(text) => return Some(text.clone()),
                Value::Null => {}
                other => return Some(other.to_string()),
            }
        }
        environment.variable(name)?.into_string().ok()
    }

    /// Whether a variable is set to anything that stands for true.
    pub fn is_set(&self, name: &str, environment: &Environment) -> bool {
        let value = self.variable(name, environment).unwrap_or_default();
        matches!(value.to_lowercase().as_str(), "1" | "true" | "yes" | "on")
    }

    pub fn strongest_first(&self) -> impl Iterator<Item = &SettingsLayer> {
        self.layers.iter().rev()
    }

    /// The strongest layer that sets `key`.
    pub fn layer_with(&self, key: &str) -> Option<&SettingsLayer> {
        self.strongest_first()
            .find(|layer| layer.value.get(key).is_some())
    }

    /// The value of `key` that is in force. It is null if no layer sets it.
    pub fn get(&self, key: &str) -> &Value {
        match self.layer_with(key) {
            Some(layer) => &layer.value[key],
            None => &Value::Null,
        }
    }

    /// The records for the start folder and its parents, nearest first.
    pub fn projects(&self, environment: &Environment) -> Vec<ProjectRecord<'_>> {
        let mut records = Vec::new();
        for folder in &environment.project_folders {
            let record = members(&self.state["projects"]).find(|(key, _)| Path::new(key) == folder);
            if let Some((key, value)) = record {
                records.push(ProjectRecord { key, value });
            }
        }
        records
    }
}

impl SettingsLayer {
    fn read(reader: &mut ConfigReader, file: PathBuf) -> Self {
        Self {
            value: reader.json(&file),
            file,
            is_managed: false,
        }
    }

    /// Why Claude Code throws the whole file away, if it does.
    fn fault(&self, reader: &mut ConfigReader) -> Option<&'static str> {
        if !reader.is_strict_json(&self.file) {
            return Some(NOT_STRICT_JSON);
        }
        let is_known = |value: &Value| OVERRIDE_VALUES.iter().any(|known| value == known);
        let are_all_known = members(&self.value[OVERRIDES_KEY]).all(|(_, value)| is_known(value));
        (!are_all_known).then_some(UNKNOWN_OVERRIDE)
    }
}

/// Weakest first. Of the folders above the start folder, only the repository's local file counts.
fn user_and_project_files(environment: &Environment) -> Vec<PathBuf> {
    let mut files = vec![folders::user_settings(environment)];
    if environment.start != environment.home {
        files.push(environment.start.join(PROJECT_SETTINGS));
    }
    files.push(environment.start.join(LOCAL_SETTINGS));
    files.push(environment.project_root().join(LOCAL_SETTINGS));
    files.dedup();
    files
}

/// The administrator's files, weakest first.
fn managed_files(reader: &mut ConfigReader) -> Vec<PathBuf> {
    let Some(folder) = folders::managed_folder(reader.environment) else {
        return Vec::new();
    };
    let mut files = vec![folder.join("managed-settings.json")];
    for file in reader.list(&folder.join("managed-settings.d")) {
        if file.extension() == Some("json".as_ref()) {
            files.push(file);
        }
    }
    files
}
