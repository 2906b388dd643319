//! Questions that are put to all hosts at once.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::host::hosts;
use super::sync::SyncService;
use crate::config::Environment;

pub static CLAUDE_AI: SyncService = SyncService {
    name: "claude.ai",
    label: "Synced (claude.ai)",
    prefix: "anthropic-skills",
    depth: 2,
};

/// The names of the agents that hosts bring along, which have no file and no row.
pub fn builtin_agent_names() -> impl Iterator<Item = &'static str> {
    ["general-purpose", "statusline-setup", "claude-code-guide"].into_iter()
}

/// Whether a file or folder of this name marks the folder that holds it as a plugin.
pub fn is_plugin_marker(name: &OsStr) -> bool {
    name == ".claude-plugin"
}

/// Whether `folder` holds the manifest of any host's plugin.
pub fn has_plugin_manifest(folder: &Path) -> bool {
    folder.join(".claude-plugin/plugin.json").exists()
}

/// The skills folder under home of the first host in the table, to name as an example.
pub fn example_user_root(environment: &Environment) -> PathBuf {
    let root = hosts().iter().find_map(|host| host.user_root(environment));
    root.unwrap_or_else(|| environment.home.clone())
}
