//! Where Copilot CLI keeps its files.

use std::path::PathBuf;

use crate::config::Environment;

pub fn user_folder(environment: &Environment) -> PathBuf {
    environment.folder("COPILOT_HOME", ".copilot")
}

pub fn user_settings(environment: &Environment) -> PathBuf {
    user_folder(environment).join("settings.json")
}
