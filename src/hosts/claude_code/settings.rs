//! Claude Code's settings, which are layered from several files, and its `.claude.json`.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::folders;
use crate::config::Environment;
use crate::hosts::json::members;
use crate::hosts::reader::ConfigReader;

const PROJECT_SETTINGS: &str = ".claude/settings.json";
const LOCAL_SETTINGS: &str = ".claude/settings.local.json";

/// All of Claude Code's configuration that applies in the start folder.
pub struct ClaudeSettings {
    /// Weakest first.
    pub layers: Vec<SettingsLayer>,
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
        let mut layers = Vec::new();
        for file in user_and_project_files(reader.environment) {
            layers.push(SettingsLayer {
                value: reader.json(&file),
                file,
                is_managed: false,
            });
        }
        for file in managed_files(reader) {
            layers.push(SettingsLayer {
                value: reader.json(&file),
                file,
                is_managed: true,
            });
        }
        let state_file = folders::state_file(reader.environment);
        Self {
            layers,
            state: reader.json(&state_file),
            state_file,
        }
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

/// Weakest first: the user's file, the projects' shared files, and then their local ones.
fn user_and_project_files(environment: &Environment) -> Vec<PathBuf> {
    let mut files = vec![folders::user_folder(environment).join("settings.json")];
    for name in [PROJECT_SETTINGS, LOCAL_SETTINGS] {
        for folder in environment.project_folders.iter().rev() {
            let is_users_file = name == PROJECT_SETTINGS && *folder == environment.home;
            if !is_users_file {
                files.push(folder.join(name));
            }
        }
    }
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
