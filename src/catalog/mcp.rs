//! MCP servers, from every host's configuration. Secrets are masked here, so nothing later can show them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::claude::ClaudeSettings;
use super::plugins::Plugins;
use super::reader::{Reader, items, members, texts};
use super::{Body, Entry, Plugin, Provenance, Scope, secrets, switches};
use super::{CLAUDE_CODE, CODEX, host};
use crate::hosts::{Host, HostId};
use crate::skill::Summary;

#[derive(Debug)]
pub struct Server {
    #[deprecated(note = "use server.host()")]
    pub host: &'static str,
    /// Which part of its file holds it.
    pub section: String,
    #[deprecated(note = "use server.transport(), with .as_str() and .is_local()")]
    pub transport: String,
    /// The command line or URL.
    pub target: String,
    /// `NAME=****` for each variable and header.
    pub settings: Vec<String>,
    pub state: ServerState,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ServerState {
    Active,
    Disabled(String),
    /// The host never reads it, or skips it: why, and the repair.
    Dead(String, String),
}

/// A map of servers in one file.
struct Section<'a> {
    host: &'static str,
    scope: Scope,
    file: &'a Path,
    name: &'a str,
    plugin: Option<&'a Arc<Plugin>>,
}

impl<'a> Section<'a> {
    fn new(host: &'static str, scope: Scope, file: &'a Path) -> Self {
        Self {
            host,
            scope,
            file,
            name: "",
            plugin: None,
        }
    }
}

pub fn read(reader: &mut Reader, claude: &ClaudeSettings, plugins: &Plugins) -> Vec<Entry> {
    let mut entries = claude_servers(reader, claude, plugins);
    let environment = reader.environment;
    let (home, project) = (&environment.home, environment.project_root());
    let vscode_profile = match std::env::consts::OS {
        "macos" => home.join("Library/Application Support"),
        "windows" => environment.folder("APPDATA", "AppData/Roaming"),
        _ => environment.config_home(),
    };
    let mut files: Vec<(&str, Scope, PathBuf, &str)> = vec![
        (
            CODEX,
            Scope::User,
            environment.codex_folder().join("config.toml"),
            "mcp_servers",
        ),
        (
            "cursor",
            Scope::User,
            home.join(".cursor/mcp.json"),
            "mcpServers",
        ),
        (
            "vscode",
            Scope::User,
            vscode_profile.join("Code/User/mcp.json"),
            "servers",
        ),
        (
            "github-copilot",
            Scope::User,
            environment
                .folder("COPILOT_HOME", ".copilot")
                .join("mcp-config.json"),
            "mcpServers",
        ),
    ];
    files.extend(
        switches::gemini_settings(reader)
            .map(|(file, scope)| ("gemini-cli", scope, file, "mcpServers")),
    );
    for folder in [&environment.start, project] {
        files.push((
            CODEX,
            Scope::Project,
            folder.join(".codex/config.toml"),
            "mcp_servers",
        ));
        files.push((
            "cursor",
            Scope::Project,
            folder.join(".cursor/mcp.json"),
            "mcpServers",
        ));
        files.push((
            "vscode",
            Scope::Project,
            folder.join(".vscode/mcp.json"),
            "servers",
        ));
    }
    let toggles = reader.json(
        &environment
            .folder("GEMINI_CLI_HOME", "")
            .join(".gemini/mcp-server-enablement.json"),
    );
    for (index, (host, scope, file, key)) in files.iter().enumerate() {
        if files[..index].iter().all(|earlier| earlier.2 != *file) {
            let config = if *host == CODEX {
                reader.toml(file)
            } else {
                reader.json(file)
            };
            let toggled_off = |name: &str| {
                *host == "gemini-cli" && toggles[name.to_lowercase()]["enabled"] == false
            };
            let state = |name: &str| {
                toggled_off(name).then(|| {
                    ServerState::Disabled("switched off in mcp-server-enablement.json".into())
                })
            };
            entries.extend(Section::new(host, *scope, file).entries(&config[key], state));
        }
    }
    entries
}

/// Strongest first, so that a later server of the same name is the one that loses.
fn claude_servers(reader: &mut Reader, claude: &ClaudeSettings, plugins: &Plugins) -> Vec<Entry> {
    let environment = reader.environment;
    let mut entries: Vec<Entry> = Vec::new();
    let managed = environment
        .managed_folder()
        .map(|folder| folder.join("managed-mcp.json"))
        .filter(|file| reader.exists(file));
    let mut add = |section: Section, servers: &Value| {
        let lists =
            |value: &Value, key: &str, name: &str| texts(&value[key]).any(|listed| listed == name);
        let state = |name: &str| {
            let in_projects = |key: &str| {
                claude
                    .projects(environment)
                    .any(|(_, project)| lists(project, key, name))
            };
            let winner = entries
                .iter()
                .find(|it| it.name == name && it.plugin().is_none() && section.plugin.is_none());
            let key = "disabledMcpjsonServers";
            let reason = if managed.is_some() && section.scope != Scope::Managed {
                "managed-mcp.json excludes every other server".to_owned()
            } else if let Some(setting) = section.plugin.and_then(|plugin| plugin.disabled.as_ref())
            {
                format!("switched off by {setting}")
            } else if in_projects("disabledMcpServers") {
                "switched off by disabledMcpServers".to_owned()
            } else if section.file.ends_with(".mcp.json")
                && (in_projects(key) || claude.layers.iter().any(|it| lists(&it.value, key, name)))
            {
                format!("switched off by {key}")
            } else {
                format!(
                    "shadowed by the {} server in {}",
                    winner?.scope,
                    environment.shorten(&winner?.path)
                )
            };
            Some(ServerState::Disabled(reason))
        };
        let found = section.entries(servers, state);
        entries.extend(found);
    };
    if let Some(file) = &managed {
        add(
            Section::new(CLAUDE_CODE, Scope::Managed, file),
            &reader.json(file)["mcpServers"],
        );
    }
    for (name, project) in claude.projects(environment) {
        add(
            Section {
                name,
                ..Section::new(CLAUDE_CODE, Scope::Project, &claude.state_path)
            },
            &project["mcpServers"],
        );
    }
    for file in environment
        .project_folders
        .iter()
        .map(|folder| folder.join(".mcp.json"))
    {
        add(
            Section::new(CLAUDE_CODE, Scope::Project, &file),
            &reader.json(&file)["mcpServers"],
        );
    }
    add(
        Section::new(CLAUDE_CODE, Scope::User, &claude.state_path),
        &claude.state["mcpServers"],
    );
    for (plugin, file, servers) in &plugins.servers {
        add(
            Section {
                name: &plugin.id,
                plugin: Some(plugin),
                ..Section::new(CLAUDE_CODE, Scope::Plugin, file)
            },
            servers,
        );
    }

    let loose = [".mcp.json", "mcp.json"]
        .map(|name| environment.claude_folder().join(name))
        .map(|file| (reader.json(&file), file));
    let settings = claude
        .layers
        .iter()
        .map(|layer| (&layer.value, &layer.path));
    for (config, file) in loose
        .iter()
        .map(|(config, file)| (config, file))
        .chain(settings)
    {
        let (scope, home) = if file.starts_with(environment.claude_folder()) {
            (Scope::User, environment.shorten(&claude.state_path))
        } else {
            (Scope::Project, "the project's .mcp.json".to_owned())
        };
        let why = format!(
            "not read by Claude Code: it takes no MCP servers from {}",
            environment.shorten(file)
        );
        let dead = ServerState::Dead(
            why,
            format!("Move it to `mcpServers` in {home}, or delete it."),
        );
        entries.extend(
            Section::new(CLAUDE_CODE, scope, file)
                .entries(&config["mcpServers"], |_| Some(dead.clone())),
        );
    }
    entries
}

impl Section<'_> {
    fn entries(&self, servers: &Value, state: impl Fn(&str) -> Option<ServerState>) -> Vec<Entry> {
        let entry = |(name, config): (&String, &Value)| {
            let server = self.server(config, state(name));
            let owner = host(self.host).map_or("", |host| &host.name);
            let remark = match &server.state {
                ServerState::Active => owner,
                ServerState::Disabled(why) | ServerState::Dead(why, _) => why,
            };
            let summary = Arc::new(Summary::described(format!(
                "{} {} ({remark})",
                server.transport, server.target
            )));
            let enabled = server.state == ServerState::Active;
            let provenance = self
                .plugin
                .cloned()
                .map_or(Provenance::Local, Provenance::Plugin);
            Entry {
                enabled,
                provenance,
                ..Entry::new(
                    name.clone(),
                    Body::Mcp(Arc::new(server)),
                    self.scope,
                    self.file.into(),
                    summary,
                )
            }
        };
        members(servers)
            .filter(|(_, config)| config.is_object())
            .map(entry)
            .collect()
    }

    fn server(&self, config: &Value, state: Option<ServerState>) -> Server {
        let url = ["url", "httpUrl", "serverUrl"]
            .iter()
            .find_map(|key| config[key].as_str());
        let arguments = items(&config["args"])
            .iter()
            .map(|argument| argument.as_str().unwrap_or(secrets::MASK));
        let target = url.map_or_else(
            || secrets::mask_command(texts(&config["command"]).chain(arguments)),
            secrets::mask_url,
        );
        let transport = match config["type"].as_str() {
            Some(known @ ("stdio" | "http" | "sse" | "ws")) => known,
            _ if url.is_some() => "http",
            _ => "stdio",
        };
        let settings = ["env", "headers", "http_headers"]
            .iter()
            .flat_map(|key| members(&config[key]));
        let settings = settings.map(|(name, value)| {
            format!(
                "{name}={}",
                secrets::mask_value(value.as_str().unwrap_or_default())
            )
        });
        let dead = |why: &str, repair: &str| ServerState::Dead(why.into(), repair.into());
        let own_state = if self.host == CLAUDE_CODE && url.is_some() && config["type"].is_null() {
            dead(
                "skipped by Claude Code: it has a url but no type",
                r#"Add "type": "http"."#,
            )
        } else if self.host == CODEX && !config["bearer_token"].is_null() {
            dead(
                "refused by Codex: it has a literal bearer_token",
                "Name a variable in `bearer_token_env_var` instead.",
            )
        } else if target.is_empty() {
            dead(
                "it has neither a command nor a url",
                "Add one, or delete the server.",
            )
        } else if config["enabled"] == false || config["disabled"] == true {
            ServerState::Disabled("switched off in its own entry".into())
        } else {
            ServerState::Active
        };
        let (section, transport) = (self.name.to_owned(), transport.to_owned());
        Server {
            host: self.host,
            section,
            transport,
            target,
            settings: settings.collect(),
            state: state.unwrap_or(own_state),
        }
    }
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

impl Transport {
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    /// Whether the server is a command that the host starts, rather than a URL.
    pub fn is_local(self) -> bool {
        self == Self::Stdio
    }
}

impl Server {
    pub fn host(&self) -> &'static Host {
        Host::get(HostId::new(self.host))
    }

    pub fn transport(&self) -> Transport {
        self.transport.parse().unwrap_or(Transport::Stdio)
    }
}
