//! Finds out which needs are not met on this machine. It starts nothing, and keeps no value.

use std::env;

use super::power::{NeedKind, Powers, Presence};
use crate::catalog::{Catalog, Entry, Kind};
use crate::hosts::{ConfigReader, adapters};

impl Powers {
    /// Looks for each need: on the PATH, in the environment and the hosts' settings, and among the
    /// MCP servers that are `installed`.
    pub fn check_needs(&mut self, installed: &Catalog) {
        let mut variables = Vec::new();
        if self
            .needs
            .iter()
            .any(|need| need.kind == NeedKind::Variable)
        {
            let mut reader = ConfigReader::new(installed.environment());
            for (_, adapter) in adapters() {
                variables.extend(adapter.read_variable_names(&mut reader));
            }
        }
        for need in &mut self.needs {
            let name = &need.name;
            let is_present = match need.kind {
                NeedKind::Program => which::which(name).is_ok(),
                NeedKind::Variable => {
                    env::var_os(name).is_some_and(|value| !value.is_empty())
                        || variables.contains(name)
                }
                // These are part of the host or of the user's account, and are in no file.
                NeedKind::McpServer if name.starts_with("claude") || name == "ide" => continue,
                NeedKind::McpServer => {
                    let mut servers = installed.of_kind(Kind::Mcp).iter();
                    servers.any(|server| server.enabled && is_called(server, name))
                }
            };
            need.presence = if is_present {
                Presence::Present
            } else {
                Presence::Missing
            };
        }
    }
}

/// Whether the tools of `server` begin with `mcp__NAME__`.
fn is_called(server: &Entry, name: &str) -> bool {
    let in_tool_names = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let with_plugin = server
        .plugin()
        .map(|plugin| format!("plugin_{}_{}", plugin.name, server.name));
    let mut names = [Some(&server.name), with_plugin.as_ref()]
        .into_iter()
        .flatten();
    names.any(|own| in_tool_names(own) == in_tool_names(name))
}
