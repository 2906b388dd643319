//! Where Claude Code keeps its files.

use std::path::PathBuf;

use crate::config::Environment;

/// Claude Code's folder in a project, in the managed folder and, unless it was moved, in home.
pub const CLAUDE_FOLDER: &str = ".claude";
/// Where the skills are, within a project or the managed folder.
pub const PROJECT_SKILLS: &str = ".claude/skills";
/// The settings that a project shares, and those that one user keeps for it.
pub const PROJECT_SETTINGS: &str = ".claude/settings.json";
pub const LOCAL_SETTINGS: &str = ".claude/settings.local.json";
/// Where the skills from claude.ai are, within [`user_folder`].
pub const SYNCED_SKILLS: &str = "skills/synced";
/// Where a plugin's manifest is, within the plugin.
pub const PLUGIN_MANIFEST: &str = ".claude-plugin/plugin.json";
/// The keys under which a manifest declares what the plugin holds. Each is also the name of the
/// usual folder.
pub const COMPONENT_KEYS: [&str; 3] = ["skills", "commands", "agents"];

const CONFIG_VARIABLE: &str = "CLAUDE_CONFIG_DIR";

/// The user's own settings, skills, commands and transcripts.
pub fn user_folder(environment: &Environment) -> PathBuf {
    environment.folder(CONFIG_VARIABLE, CLAUDE_FOLDER)
}

pub fn user_settings(environment: &Environment) -> PathBuf {
    user_folder(environment).join("settings.json")
}

/// The file in which Claude Code records MCP servers, projects and counts of use.
pub fn state_file(environment: &Environment) -> PathBuf {
    environment.folder(CONFIG_VARIABLE, "").join(".claude.json")
}

/// The install records, the marketplaces and the cache of plugins.
pub fn plugins_folder(environment: &Environment) -> PathBuf {
    environment
        .path_variable("CLAUDE_CODE_PLUGIN_CACHE_DIR")
        .unwrap_or_else(|| user_folder(environment).join("plugins"))
}

/// Where an administrator configures Claude Code. It lies outside home, so `--home` hides it.
pub fn managed_folder(environment: &Environment) -> Option<PathBuf> {
    if environment.isolated {
        return None;
    }
    let folder = match std::env::consts::OS {
        "macos" => "/Library/Application Support/ClaudeCode",
        "windows" => r"C:\Program Files\ClaudeCode",
        _ => "/etc/claude-code",
    };
    Some(folder.into())
}
