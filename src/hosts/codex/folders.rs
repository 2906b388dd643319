//! Where Codex keeps its files.

use std::path::PathBuf;

use crate::config::Environment;

pub const PROJECT_CONFIG: &str = ".codex/config.toml";
/// The root, within [`user_folder`], to which Codex writes the skills that it brings along.
pub const BUNDLED_ROOT: &str = "skills/.system";

pub fn user_folder(environment: &Environment) -> PathBuf {
    environment.folder("CODEX_HOME", ".codex")
}

pub fn user_config(environment: &Environment) -> PathBuf {
    user_folder(environment).join("config.toml")
}
