//! Gemini CLI's settings files, and whether it trusts the start folder.

use std::path::{Path, PathBuf};

use crate::config::{Environment, real_path};
use crate::hosts::json::members;
use crate::hosts::reader::ConfigReader;
use crate::hosts::scope::Scope;

pub struct SettingsFile {
    pub path: PathBuf,
    pub scope: Scope,
}

pub fn user_folder(environment: &Environment) -> PathBuf {
    environment.folder("GEMINI_CLI_HOME", "").join(".gemini")
}

pub fn user_file(environment: &Environment) -> PathBuf {
    user_folder(environment).join("settings.json")
}

pub fn project_file(environment: &Environment) -> PathBuf {
    environment.start.join(".gemini/settings.json")
}

/// The settings files, weakest first. Started in home, Gemini CLI has only the user's.
pub fn files(environment: &Environment) -> Vec<SettingsFile> {
    let mut files = vec![
        SettingsFile {
            path: user_file(environment),
            scope: Scope::User,
        },
        SettingsFile {
            path: project_file(environment),
            scope: Scope::Project,
        },
    ];
    files.dedup_by(|one, other| one.path == other.path);
    files
}

/// The file that lists the folders that the user trusts or distrusts.
pub fn trust_file(environment: &Environment) -> PathBuf {
    environment
        .path_variable("GEMINI_CLI_TRUSTED_FOLDERS_PATH")
        .unwrap_or_else(|| user_folder(environment).join("trustedFolders.json"))
}

/// Of the rules that cover the start folder, the one with the longest path decides.
pub fn is_trusted(reader: &mut ConfigReader) -> bool {
    let environment = reader.environment;
    match environment.variable("GEMINI_CLI_TRUST_WORKSPACE") {
        Some(value) if value == "true" => return true,
        Some(value) if value == "false" => return false,
        _ => {}
    }
    if reader.json(&user_file(environment))["security"]["folderTrust"]["enabled"] == false {
        return true;
    }
    let rules = reader.json(&trust_file(environment));
    let covering = members(&rules).filter(|(path, level)| {
        let levels_up = usize::from(*level == "TRUST_PARENT");
        let folder = Path::new(path).ancestors().nth(levels_up);
        let real = folder.and_then(|folder| real_path(folder).ok());
        real.is_some_and(|real| environment.start.starts_with(real))
    });
    let deciding = covering.max_by_key(|(path, _)| path.len());
    deciding.is_some_and(|(_, level)| level == "TRUST_FOLDER" || level == "TRUST_PARENT")
}
