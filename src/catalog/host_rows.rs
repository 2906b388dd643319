//! Makes entries of the commands, agents, MCP servers and built-ins that adapters describe.

use std::path::Path;
use std::sync::Arc;

use super::entry::{Entry, EntryData};
use super::provenance::Provenance;
use crate::hosts::{
    Builtin, BuiltinKind, HostId, McpServer, Plugin, Prompt, PromptKind, Scope, ServerState,
    adapters,
};
use crate::skill::Summary;

/// The entries for what is part of any host itself.
pub fn builtins() -> impl Iterator<Item = Entry> {
    adapters().flat_map(|(host, adapter)| {
        let builtins = adapter.builtins().into_iter();
        builtins.map(move |builtin| builtin_entry(host, builtin))
    })
}

pub fn prompt_entry(host: HostId, prompt: Prompt) -> Entry {
    let data = match prompt.kind {
        PromptKind::Command => EntryData::Command,
        PromptKind::Agent => EntryData::Agent,
    };
    let summary = Arc::new(prompt.summary);
    Entry {
        owner: Some(host),
        provenance: provenance_of(prompt.plugin),
        ..Entry::new(prompt.name, data, prompt.scope, prompt.file.into(), summary)
    }
}

pub fn server_entry(server: McpServer) -> Entry {
    let name = server.name.clone();
    let section = server.section.clone();
    let summary = Arc::new(Summary::described(describe_server(&server)));
    let enabled = server.state == ServerState::Active;
    let data = EntryData::Mcp(Arc::new(server));
    Entry {
        owner: Some(section.host),
        provenance: provenance_of(section.plugin),
        enabled,
        ..Entry::new(name, data, section.scope, section.file.into(), summary)
    }
}

fn builtin_entry(host: HostId, builtin: Builtin) -> Entry {
    let name = builtin.name.to_owned();
    let data = EntryData::Builtin {
        kind: builtin.kind,
        can_be_switched_off: builtin.can_be_switched_off,
        aliases: builtin.aliases,
    };
    // This text is skilltop's own, so it needs no masking.
    let summary = Arc::new(Summary {
        description: builtin.description.into(),
        ..Summary::default()
    });
    Entry {
        owner: Some(host),
        enabled: builtin.kind != BuiltinKind::RemovedCommand,
        ..Entry::new(name, data, Scope::Builtin, Path::new("").into(), summary)
    }
}

/// How the server is reached, and then its host or the reason why that does not start it.
fn describe_server(server: &McpServer) -> String {
    let remark = match &server.state {
        ServerState::Active => &server.host().name,
        ServerState::Disabled { why } | ServerState::Dead { why, .. } => why,
    };
    format!("{} {} ({remark})", server.transport(), server.target)
}

fn provenance_of(plugin: Option<Arc<Plugin>>) -> Provenance {
    match plugin {
        Some(plugin) => Provenance::Plugin(plugin),
        None => Provenance::Local,
    }
}
