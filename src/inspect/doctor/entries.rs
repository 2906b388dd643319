//! Checks that hold for an entry in every host: broken links, dead servers and shared names.

use std::path::Path;

use crate::catalog::{Body, BrokenEntry, Catalog, Entry};
use crate::config::Environment;
use crate::finding::{PathFinding, Rule};
use crate::hosts::{McpServer, ServerState};
use crate::skill::{self, SKILL_FILE};

pub fn check(catalog: &Catalog, entry: &Entry) -> Option<PathFinding> {
    let finding = match &entry.body {
        Body::Skill => name_clash(catalog, entry),
        Body::Broken(broken) => broken_entry(entry, broken, catalog.environment()),
        Body::Mcp(server) => dead_server(entry, server),
        Body::Command | Body::Agent | Body::Builtin { .. } => None,
    };
    Some(finding?.about(&entry.name))
}

/// Finds another skill of the same library that has this one's name.
fn name_clash(catalog: &Catalog, entry: &Entry) -> Option<PathFinding> {
    let twin = catalog
        .named(&entry.name)
        .filter(|other| other.is_skill() && other.name == entry.name)
        .find(|other| other.library_id == entry.library_id && entry.clashes_with(&other.path))?;

    let environment = catalog.environment();
    let message = format!(
        "{} and {} are both named {}",
        environment.shorten(&entry.path),
        environment.shorten(&twin.path),
        entry.name
    );
    let folder_name = skill::file_name(entry.folder());
    let repair = format!("Set `name: {folder_name}`, to match its folder.");
    Some(PathFinding::new(
        Rule::NameClash,
        &*entry.path,
        message,
        repair,
    ))
}

/// A folder without a SKILL.md gives no finding here, since the audit reports it.
fn broken_entry(
    entry: &Entry,
    broken: &BrokenEntry,
    environment: &Environment,
) -> Option<PathFinding> {
    let name = &entry.name;
    let path: &Path = &entry.path;
    match broken {
        BrokenEntry::Directory => None,
        BrokenEntry::Dangling(target) => Some(PathFinding::new(
            Rule::BrokenSymlink,
            path,
            format!(
                "{name} is a link to {}, which does not exist",
                target.display()
            ),
            remove_link_command(path, environment),
        )),
        BrokenEntry::Loop(target) => Some(PathFinding::new(
            Rule::SymlinkLoop,
            path,
            format!("{name} is a link that loops through {}", target.display()),
            remove_link_command(path, environment),
        )),
        BrokenEntry::Unreadable(cause) => Some(PathFinding::new(
            Rule::FileUnreadable,
            path,
            format!("{name} cannot be read: {cause}"),
            "Give yourself read access.",
        )),
    }
}

/// The bad link is either the skill's folder or the SKILL.md in it.
fn remove_link_command(folder: &Path, environment: &Environment) -> String {
    if folder.is_symlink() {
        format!("rm {}", environment.quoted(folder))
    } else {
        format!("rm {}", environment.quoted(&folder.join(SKILL_FILE)))
    }
}

fn dead_server(entry: &Entry, server: &McpServer) -> Option<PathFinding> {
    let ServerState::Dead { why, repair } = &server.state else {
        return None;
    };
    let message = format!("the MCP server {} is dead configuration, {why}", entry.name);
    Some(PathFinding::new(
        Rule::DeadConfig,
        &*entry.path,
        message,
        repair,
    ))
}
