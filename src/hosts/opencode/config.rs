//! OpenCode's configuration, which is layered from many files.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use crate::config::Environment;
use crate::hosts::reader::ConfigReader;
use crate::hosts::scope::Scope;

const FILE_NAMES: [&str; 2] = ["opencode.json", "opencode.jsonc"];

/// One file that exists.
pub struct ConfigLayer {
    pub file: PathBuf,
    pub scope: Scope,
    pub value: Rc<Value>,
}

pub fn user_folder(environment: &Environment) -> PathBuf {
    environment.config_home().join("opencode")
}

/// The folder that `OPENCODE_CONFIG_DIR` adds to the others.
pub fn extra_folder(environment: &Environment) -> Option<PathBuf> {
    environment.path_variable("OPENCODE_CONFIG_DIR")
}

/// The files, weakest first.
pub fn read_layers(reader: &mut ConfigReader) -> Vec<ConfigLayer> {
    let environment = reader.environment;
    let mut files = vec![(user_folder(environment).join("config.json"), Scope::User)];
    let mut add_folder = |folder: &Path, scope| {
        files.extend(FILE_NAMES.map(|name| (folder.join(name), scope)));
    };
    add_folder(&user_folder(environment), Scope::User);
    let projects = environment.up_to_checkout_or_home();
    for project in projects.iter().rev() {
        add_folder(project, Scope::Project);
    }
    for project in projects
        .iter()
        .filter(|project| **project != environment.home)
    {
        add_folder(&project.join(".opencode"), Scope::Project);
    }
    add_folder(&environment.home.join(".opencode"), Scope::User);
    if let Some(folder) = extra_folder(environment) {
        add_folder(&folder, Scope::User);
    }

    let mut layers = Vec::new();
    for (file, scope) in files {
        let value = reader.json(&file);
        if !value.is_null() {
            layers.push(ConfigLayer { file, scope, value });
        }
    }
    layers
}
