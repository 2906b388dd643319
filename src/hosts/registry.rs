//! The table that pairs each host with its adapter, and the questions that are put to all hosts.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::adapter::HostAdapter;
use super::host::hosts;
use super::id::HostId;
use super::{claude_code, codex, copilot, cursor, gemini_cli, opencode, vscode};
use crate::config::Environment;

/// The hosts that have code. MCP servers of the same name are listed in this order.
const ADAPTERS: &[(HostId, &dyn HostAdapter)] = &[
    (claude_code::ID, &claude_code::ClaudeCode),
    (codex::ID, &codex::Codex),
    (cursor::ID, &cursor::Cursor),
    (vscode::ID, &vscode::VsCode),
    (copilot::ID, &copilot::Copilot),
    (gemini_cli::ID, &gemini_cli::GeminiCli),
    (opencode::ID, &opencode::OpenCode),
];

pub(super) const ADAPTER_COUNT: usize = ADAPTERS.len();

/// The adapter of every host that differs from the others only in its row of `assets/hosts.toml`.
struct FoldersOnly;

impl HostAdapter for FoldersOnly {}

/// Each host that has code, with its adapter.
pub fn adapters() -> impl Iterator<Item = (HostId, &'static dyn HostAdapter)> {
    ADAPTERS.iter().copied()
}

/// The adapter of any host. One that has no code gets all of the defaults.
pub fn adapter_of(host: HostId) -> &'static dyn HostAdapter {
    match adapters().find(|(id, _)| *id == host) {
        Some((_, adapter)) => adapter,
        None => &FoldersOnly,
    }
}

/// The names of the agents that hosts bring along, which have no file and no row.
pub fn builtin_agent_names() -> impl Iterator<Item = &'static str> {
    adapters().flat_map(|(_, adapter)| adapter.builtin_agent_names())
}

/// Whether a file or folder of this name marks the folder that holds it as a plugin.
pub fn is_plugin_marker(name: &OsStr) -> bool {
    plugin_manifests().any(|manifest| Path::new(manifest).iter().next() == Some(name))
}

/// Whether `folder` holds the manifest of any host's plugin.
pub fn has_plugin_manifest(folder: &Path) -> bool {
    plugin_manifests().any(|manifest| folder.join(manifest).exists())
}

/// The skills folder under home of the first host in the table, to name as an example.
pub fn example_user_root(environment: &Environment) -> PathBuf {
    let root = hosts().iter().find_map(|host| host.user_root(environment));
    root.unwrap_or_else(|| environment.home.clone())
}

fn plugin_manifests() -> impl Iterator<Item = &'static str> {
    adapters().filter_map(|(_, adapter)| adapter.plugin_manifest())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_adapter_has_exactly_one_row() {
        for (id, _) in adapters() {
            let rows = hosts().iter().filter(|host| host.id == id).count();
            assert_eq!(rows, 1, "rows of assets/hosts.toml with the id {id}");
        }
    }
}
