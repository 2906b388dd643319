//! Claude Code's MCP servers, and the settings that keep one from starting.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::folders;
use super::id::ID;
use super::settings::{ClaudeSettings, ProjectRecord};
use crate::config::Environment;
use crate::hosts::installed_plugins::InstalledPlugins;
use crate::hosts::json::has_string;
use crate::hosts::mcp::{McpSection, McpServer, SERVERS_FILE, SERVERS_KEY, ServerState, url_of};
use crate::hosts::package::Package;
use crate::hosts::reader::ConfigReader;
use crate::hosts::scope::Scope;

const MANAGED_FILE: &str = "managed-mcp.json";
/// Lists servers that are switched off for one project, wherever they are configured.
const DISABLED_KEY: &str = "disabledMcpServers";
/// Lists servers of `.mcp.json` files that the user has declined.
const DECLINED_KEY: &str = "disabledMcpjsonServers";

/// Every server that is configured for Claude Code, including those in files that it never reads.
pub fn read(reader: &mut ConfigReader, plugins: &InstalledPlugins) -> Vec<McpServer> {
    let environment = reader.environment;
    let settings = ClaudeSettings::read(reader);
    let managed_file = existing_managed_file(reader);

    let mut servers = strongest_first(reader, &settings, managed_file.as_deref());
    disable_shadowed(&mut servers, environment);
    servers.extend(plugins.servers.iter().cloned());

    let policy = ServerPolicy {
        settings: &settings,
        projects: settings.projects(environment),
        has_managed_file: managed_file.is_some(),
    };
    for server in &mut servers {
        if let Some(why) = policy.why_disabled(server) {
            server.state = ServerState::disabled(why);
        }
    }

    servers.extend(misplaced_servers(reader, &settings));
    servers
}

/// A plugin's file may be the bare map of servers.
pub fn read_package(reader: &mut ConfigReader, package: &Package) -> Vec<McpServer> {
    let file = package.folder().join(SERVERS_FILE);
    let json = reader.json(&file);
    let is_bare = matches!(package, Package::Plugin(_)) && json[SERVERS_KEY].is_null();
    let servers = if is_bare { &json } else { &json[SERVERS_KEY] };
    parse(&McpSection::new(ID, Scope::Path, &file), servers)
}

/// The servers of one section, with Claude Code's own check applied.
pub fn parse(section: &McpSection, servers: &Value) -> Vec<McpServer> {
    section.parse_checked(servers, check_type)
}

fn check_type(config: &Value) -> Option<ServerState> {
    if url_of(config).is_some() && config["type"].is_null() {
        return Some(ServerState::dead(
            "skipped by Claude Code: it has a url but no type",
            r#"Add "type": "http"."#,
        ));
    }
    None
}

fn existing_managed_file(reader: &mut ConfigReader) -> Option<PathBuf> {
    let file = folders::managed_folder(reader.environment)?.join(MANAGED_FILE);
    reader.exists(&file).then_some(file)
}

/// The servers outside plugins, in the order in which Claude Code prefers them.
fn strongest_first(
    reader: &mut ConfigReader,
    settings: &ClaudeSettings,
    managed_file: Option<&Path>,
) -> Vec<McpServer> {
    let environment = reader.environment;
    let mut servers = Vec::new();
    if let Some(file) = managed_file {
        servers.extend(servers_in(reader, file, Scope::Managed));
    }
    for project in settings.projects(environment) {
        let section = McpSection {
            key: project.key.to_owned(),
            ..McpSection::new(ID, Scope::Project, &settings.state_file)
        };
        servers.extend(parse(&section, &project.value[SERVERS_KEY]));
    }
    for folder in &environment.project_folders {
        servers.extend(servers_in(
            reader,
            &folder.join(SERVERS_FILE),
            Scope::Project,
        ));
    }
    servers.extend(servers_in(reader, &settings.state_file, Scope::User));
    servers
}

fn servers_in(reader: &mut ConfigReader, file: &Path, scope: Scope) -> Vec<McpServer> {
    let section = McpSection::new(ID, scope, file);
    parse(&section, &reader.json(file)[SERVERS_KEY])
}

/// Disables each server whose name an earlier one has.
fn disable_shadowed(servers: &mut [McpServer], environment: &Environment) {
    let mut winners: FxHashMap<String, McpSection> = FxHashMap::default();
    for server in servers {
        if let Some(winner) = winners.get(&server.name) {
            let file = environment.shorten(&winner.file);
            let why = format!("shadowed by the {} server in {file}", winner.scope);
            server.state = ServerState::disabled(why);
        } else {
            winners.insert(server.name.clone(), server.section.clone());
        }
    }
}

/// The settings that switch servers off.
struct ServerPolicy<'a> {
    settings: &'a ClaudeSettings,
    projects: Vec<ProjectRecord<'a>>,
    has_managed_file: bool,
}

impl ServerPolicy<'_> {
    fn why_disabled(&self, server: &McpServer) -> Option<String> {
        let section = &server.section;
        if self.has_managed_file && section.scope != Scope::Managed {
            return Some(format!("{MANAGED_FILE} excludes every other server"));
        }
        if let Some(plugin) = &section.plugin
            && let Some(setting) = &plugin.disabled
        {
            return Some(format!("switched off by {setting}"));
        }
        if self.a_project_lists(DISABLED_KEY, &server.name) {
            return Some(format!("switched off by {DISABLED_KEY}"));
        }
        if section.file.ends_with(SERVERS_FILE) && self.is_declined(&server.name) {
            return Some(format!("switched off by {DECLINED_KEY}"));
        }
        None
    }

    fn is_declined(&self, name: &str) -> bool {
        let in_settings = self
            .settings
            .strongest_first()
            .any(|layer| has_string(&layer.value[DECLINED_KEY], name));
        in_settings || self.a_project_lists(DECLINED_KEY, name)
    }

    fn a_project_lists(&self, key: &str, name: &str) -> bool {
        self.projects
            .iter()
            .any(|project| has_string(&project.value[key], name))
    }
}

/// The servers in files where people put them, but from which Claude Code takes none.
fn misplaced_servers(reader: &mut ConfigReader, settings: &ClaudeSettings) -> Vec<McpServer> {
    let environment = reader.environment;
    let user_folder = folders::user_folder(environment);
    let mut files = vec![user_folder.join(SERVERS_FILE), user_folder.join("mcp.json")];
    files.extend(settings.layers.iter().map(|layer| layer.file.clone()));

    let mut servers = Vec::new();
    for file in files {
        let (scope, right_place) = if file.starts_with(&user_folder) {
            (Scope::User, environment.shorten(&settings.state_file))
        } else {
            (Scope::Project, format!("the project's {SERVERS_FILE}"))
        };
        for mut server in servers_in(reader, &file, scope) {
            let file = environment.shorten(&file);
            server.state = ServerState::dead(
                format!("not read by Claude Code: it takes no MCP servers from {file}"),
                format!("Move it to `{SERVERS_KEY}` in {right_place}, or delete it."),
            );
            servers.push(server);
        }
    }
    servers
}
