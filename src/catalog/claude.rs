//! Claude Code's layered settings and its `.claude.json`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::reader::{Reader, members};
use crate::config::Environment;

pub struct ClaudeSettings {
    /// Weakest first.
    pub layers: Vec<Layer>,
    pub state_path: PathBuf,
    /// Holds account data too, so it is dropped once the installation has taken what it needs.
    pub state: Value,
}

pub struct Layer {
    pub path: PathBuf,
    pub value: Value,
    pub managed: bool,
}

impl ClaudeSettings {
    pub fn read(reader: &mut Reader) -> Self {
        let environment = reader.environment;
        let mut paths = vec![(environment.claude_folder().join("settings.json"), false)];
        for name in [".claude/settings.json", ".claude/settings.local.json"] {
            let projects = environment
                .project_folders
                .iter()
                .rev()
                .map(|folder| folder.join(name));
            paths.extend(
                projects
                    .filter(|path| *path != environment.home.join(".claude/settings.json"))
                    .map(|it| (it, false)),
            );
        }
        if let Some(managed) = environment.managed_folder() {
            paths.push((managed.join("managed-settings.json"), true));
            let parts = reader.list(&managed.join("managed-settings.d")).into_iter();
            paths.extend(
                parts
                    .filter(|path| path.extension().is_some_and(|it| it == "json"))
                    .map(|it| (it, true)),
            );
        }
        let layers = paths
            .into_iter()
            .map(|(path, managed)| Layer {
                value: reader.json(&path),
                path,
                managed,
            })
            .collect();
        let state_path = environment
            .folder("CLAUDE_CONFIG_DIR", "")
            .join(".claude.json");
        Self {
            layers,
            state: reader.json(&state_path),
            state_path,
        }
    }

    /// The strongest file that sets `key`, and its value there.
    pub fn get(&self, key: &str) -> Option<(&Path, &Value)> {
        self.layers
            .iter()
            .rev()
            .find_map(|layer| Some((&*layer.path, layer.value.get(key)?)))
    }

    /// The records of `.claude.json` for the start folder and its parents, nearest first.
    pub fn projects<'a>(
        &'a self,
        environment: &'a Environment,
    ) -> impl Iterator<Item = (&'a String, &'a Value)> {
        environment.project_folders.iter().filter_map(|folder| {
            members(&self.state["projects"]).find(|(path, _)| Path::new(path) == folder)
        })
    }
}
