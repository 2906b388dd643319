//! The sentences at the end of a card.

use crate::catalog::{Catalog, Entry, EntryData, Kind, Provenance};
use crate::hosts::{BuiltinKind, McpServer, ServerState, adapter_of};
use crate::inspect::copies::are_identical;
use crate::inspect::lock_hash;
use crate::inspect::upstream::upstream_file;
use crate::inspect::verdict::{LoadVerdict, loads_in, verdict};
use crate::skill::{IgnoredPath, Skill};

/// The notes on `entry`. `skill` is its file, if it has one that could be read.
pub fn of(catalog: &Catalog, entry: &Entry, skill: Option<&Skill>) -> Vec<String> {
    let mut notes = Vec::new();
    match &entry.data {
        EntryData::Skill => notes.extend(replaced_builtin_note(catalog, entry)),
        EntryData::Broken(_) => {}
        EntryData::Command => notes.extend(command_note(entry)),
        EntryData::Agent => notes.extend(agent_note(catalog, entry)),
        EntryData::Mcp(server) => {
            notes.extend(server_state_note(server));
            notes.push("An MCP server is a tool provider, not a skill.".to_owned());
        }
        EntryData::Builtin { kind, .. } => notes.extend(builtin_notes(catalog, entry, *kind)),
    }
    notes.extend(ineffective_setting_notes(catalog, entry));
    notes.extend(ignored_note(entry));
    if let Some(skill) = skill {
        notes.extend(lock_note(entry, skill));
        notes.extend(drift_note(entry, skill));
    }
    notes
}

/// Says so where a setting seems to switch the entry off, and does not.
fn ineffective_setting_notes(catalog: &Catalog, entry: &Entry) -> Vec<String> {
    let mut notes = Vec::new();
    for &host in &catalog.installation.installed_hosts {
        if let LoadVerdict::Loads(loading) = verdict(catalog, entry, host)
            && let Some(settings) = catalog.installation.settings_of(host.id)
        {
            for (switch, why) in settings.ineffective_switches(entry, loading.route) {
                let setting = switch.describe(catalog.environment());
                notes.push(format!("{setting} names it, but has no effect: {why}."));
            }
        }
    }
    notes.dedup();
    notes
}

fn ignored_note(entry: &Entry) -> Option<String> {
    IgnoredPath::notice(&entry.ignored, |path| {
        let within = path.strip_prefix(entry.folder()).unwrap_or(path);
        within.display().to_string()
    })
}

/// A plugin's skill is called with a prefix, so it replaces nothing.
fn replaced_builtin_note(catalog: &Catalog, skill: &Entry) -> Option<String> {
    if skill.plugin().is_some() {
        return None;
    }
    let name = &skill.name;
    let builtin = catalog
        .named_of_kind(name, Kind::Builtin)
        .find(|other| other.enabled && other.name == *name)?;
    let host = &builtin.owning_host()?.name;
    Some(format!(
        "Where {host} loads it, it replaces the built-in /{name}."
    ))
}

fn command_note(command: &Entry) -> Option<String> {
    let note = adapter_of(command.owner?).command_note()?;
    Some(note.to_owned())
}

/// Says why the agent's host does not use it, if it does not.
fn agent_note(catalog: &Catalog, agent: &Entry) -> Option<String> {
    let host = agent.owning_host()?;
    if agent.plugin().is_none()
        && let Some(why) = adapter_of(host.id).why_agent_is_skipped(&agent.name, &agent.summary)
    {
        return Some(format!("{} skips this file: {why}.", host.name));
    }
    let winner = catalog
        .named_of_kind(&agent.name, Kind::Agent)
        .find(|rival| rival.outranks(agent))?;
    let file = catalog.environment().shorten(&winner.path);
    Some(format!("Shadowed by {file}."))
}

fn server_state_note(server: &McpServer) -> Option<String> {
    match &server.state {
        ServerState::Active => None,
        ServerState::Disabled { why } => Some(format!("Not started: {why}.")),
        ServerState::Dead { why, repair } => Some(format!("Dead configuration, {why}. {repair}")),
    }
}

fn builtin_notes(catalog: &Catalog, builtin: &Entry, kind: BuiltinKind) -> Vec<String> {
    let Some(host) = builtin.owning_host() else {
        return Vec::new();
    };
    if kind == BuiltinKind::RemovedCommand {
        return vec![format!("This was part of {} itself.", host.name)];
    }
    let mut notes = vec![format!("This {kind} is part of {} itself.", host.name)];
    let replacement = catalog
        .named(&builtin.name)
        .filter(|other| other.has_skill_file() && other.plugin().is_none())
        .find(|skill| loads_in(catalog, skill, host));
    if let Some(skill) = replacement {
        let folder = catalog.environment().shorten(skill.folder());
        notes.push(format!("The skill in {folder} replaces it."));
    }
    notes
}

/// Says what the hash in the skill's lock proves. A mismatch is no sign of tampering.
fn lock_note(entry: &Entry, skill: &Skill) -> Option<String> {
    let Provenance::Locked(lock) = &entry.provenance else {
        return None;
    };
    let note = if lock_hash::matches(skill, &lock.hash)? {
        "Unchanged since it was installed: it matches the lock's hash."
    } else {
        "The lock's hash cannot be verified: it covers source files that the installer leaves \
         out, and line ends change it too."
    };
    Some(note.to_owned())
}

fn drift_note(entry: &Entry, skill: &Skill) -> Option<String> {
    if are_identical(skill, &upstream_file(entry)?) {
        return None;
    }
    Some("This cached copy has drifted from the marketplace's.".to_owned())
}
