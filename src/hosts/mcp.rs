//! MCP servers, which all hosts configure in nearly the same form. Secrets are masked as a server
//! is read, so nothing later can show them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::host::Host;
use super::id::HostId;
use super::json::{first_string, items, members, strings};
use super::plugin::Plugin;
use super::scope::Scope;
use super::secrets::{self, MASK};

/// The file in which a project or a plugin declares its servers.
pub const SERVERS_FILE: &str = ".mcp.json";
/// The key of the map from names to servers, in the files of most hosts.
pub const SERVERS_KEY: &str = "mcpServers";
/// The keys under which one host or another takes a server's URL.
pub const SERVER_URL_KEYS: [&str; 3] = ["url", "httpUrl", "serverUrl"];
/// The keys under which one host or another takes variables and headers.
pub const SERVER_SETTINGS_KEYS: [&str; 4] = ["env", "environment", "headers", "http_headers"];

/// One configured MCP server.
#[derive(Clone, Debug, PartialEq)]
pub struct McpServer {
    pub name: String,
    /// Where it is configured.
    pub section: McpSection,
    transport: Transport,
    /// The command line or URL, masked.
    pub target: String,
    /// `NAME=****` for each variable and header.
    pub settings: Vec<String>,
    pub state: ServerState,
}

/// The part of a configuration file that maps names to servers.
#[derive(Clone, Debug, PartialEq)]
pub struct McpSection {
    pub host: HostId,
    pub scope: Scope,
    pub file: PathBuf,
    /// Tells the sections of one file apart. It is empty for a file's main section.
    pub key: String,
    pub plugin: Option<Arc<Plugin>>,
}

/// How a host talks to an MCP server.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Transport {
    Stdio,
    Http,
    Sse,
    Ws,
}

/// Whether the host starts a server. Each `why` is a clause to be used inside a sentence.
#[derive(Clone, Debug, PartialEq)]
pub enum ServerState {
    Active,
    /// A setting or another server keeps it from starting.
    Disabled {
        why: String,
    },
    /// The host never reads its configuration, or rejects it.
    Dead {
        why: String,
        repair: String,
    },
}

impl McpServer {
    pub fn host(&self) -> &'static Host {
        Host::get(self.section.host)
    }

    pub fn transport(&self) -> Transport {
        self.transport
    }
}

impl McpSection {
    /// The main section of a file that belongs to no plugin.
    pub fn new(host: HostId, scope: Scope, file: &Path) -> Self {
        Self {
            host,
            scope,
            file: file.to_owned(),
            key: String::new(),
            plugin: None,
        }
    }

    /// The servers in `servers`, which is the section's value.
    pub fn parse(&self, servers: &Value) -> Vec<McpServer> {
        self.parse_checked(servers, |_| None)
    }

    /// Like [`Self::parse`], for a host that has rules of its own. `check` gets each server's
    /// configuration, and any state that it returns wins over the common rules.
    pub fn parse_checked(
        &self,
        servers: &Value,
        check: fn(&Value) -> Option<ServerState>,
    ) -> Vec<McpServer> {
        let mut parsed = Vec::new();
        for (name, config) in members(servers) {
            if !config.is_object() {
                continue;
            }
            let target = masked_target(config);
            parsed.push(McpServer {
                name: name.clone(),
                section: self.clone(),
                transport: Transport::of(config),
                settings: masked_settings(config),
                state: check(config).unwrap_or_else(|| common_state(config, &target)),
                target,
            });
        }
        parsed
    }
}

impl Transport {
    /// The transport that a server's configuration names, or else the one that it implies.
    fn of(config: &Value) -> Self {
        let named = config["type"].as_str().and_then(|name| name.parse().ok());
        match named {
            Some(transport) => transport,
            None if url_of(config).is_some() => Self::Http,
            None => Self::Stdio,
        }
    }

    pub fn as_str(self) -> &'static str {
        self.into()
    }

    /// Whether the server is a command that the host starts, rather than a URL.
    pub fn is_local(self) -> bool {
        self == Self::Stdio
    }
}

impl ServerState {
    pub(super) fn disabled(why: impl Into<String>) -> Self {
        Self::Disabled { why: why.into() }
    }

    pub(super) fn dead(why: impl Into<String>, repair: impl Into<String>) -> Self {
        Self::Dead {
            why: why.into(),
            repair: repair.into(),
        }
    }
}

/// The URL in a server's configuration, unmasked.
pub fn url_of(config: &Value) -> Option<&str> {
    first_string(config, &SERVER_URL_KEYS)
}

fn masked_target(config: &Value) -> String {
    if let Some(url) = url_of(config) {
        return secrets::mask_url(url);
    }
    let arguments = items(&config["args"])
        .iter()
        .map(|argument| argument.as_str().unwrap_or(MASK));
    secrets::mask_command(strings(&config["command"]).chain(arguments))
}

fn masked_settings(config: &Value) -> Vec<String> {
    let mut settings = Vec::new();
    for key in SERVER_SETTINGS_KEYS {
        for (name, value) in members(&config[key]) {
            let value = secrets::mask_value(value.as_str().unwrap_or_default());
            settings.push(format!("{name}={value}"));
        }
    }
    settings
}

/// The state that follows from a server's own configuration in every host.
fn common_state(config: &Value, target: &str) -> ServerState {
    if target.is_empty() {
        ServerState::dead(
            "it has neither a command nor a url",
            "Add one, or delete the server.",
        )
    } else if config["enabled"] == false || config["disabled"] == true {
        ServerState::disabled("switched off in its own entry")
    } else {
        ServerState::Active
    }
}
