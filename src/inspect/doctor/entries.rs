//! Checks that hold for an entry in every host: broken links, dead servers and shared names.

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::catalog::{BrokenEntry, Catalog, Entry, EntryData, LibraryId, Namesakes};
use crate::config::Environment;
use crate::finding::{CatalogFinding, Rule};
use crate::hosts::{McpServer, ServerState};
use crate::skill::{self, SKILL_FILE};

/// The skills of a catalog, by their library and their name.
pub type SkillsByName<'a> = FxHashMap<(&'a LibraryId, &'a str), Namesakes>;

pub fn skills_by_name(catalog: &Catalog) -> SkillsByName<'_> {
    let mut by_name = SkillsByName::default();
    for entry in &catalog.entries {
        if entry.has_skill_file() {
            let key = (&entry.library_id, entry.name.as_str());
            by_name.entry(key).or_default().add(entry);
        }
    }
    by_name
}

pub fn check(catalog: &Catalog, skills: &SkillsByName, entry: &Entry) -> Option<CatalogFinding> {
    let finding = match &entry.data {
        EntryData::Skill => name_clash(catalog, skills, entry),
        EntryData::Broken(broken) => broken_entry(entry, broken, catalog.environment()),
        EntryData::Mcp(server) => dead_server(entry, server),
        EntryData::Command | EntryData::Agent | EntryData::Builtin { .. } => None,
    };
    Some(finding?.about(&entry.name))
}

/// Finds another skill of the same library that has this one's name.
fn name_clash(catalog: &Catalog, skills: &SkillsByName, entry: &Entry) -> Option<CatalogFinding> {
    let namesakes = skills.get(&(&entry.library_id, entry.name.as_str()))?;
    let twin = namesakes.clash_of(entry)?;

    let environment = catalog.environment();
    let message = format!(
        "{} and {} are both named {}",
        environment.shorten(&entry.path),
        environment.shorten(twin),
        entry.name
    );
    // Hosts load what is in a hidden folder too, so a new name would leave the rival in place.
    let repair = match entry.routes.iter().find(|it| it.is_through_hidden_folder()) {
        Some(route) => format!(
            "If it is a backup, move it out of {}: a dot does not hide it from every host.",
            environment.shorten(&route.root.path)
        ),
        None => {
            let folder_name = skill::file_name(entry.folder());
            format!("Set `name: {folder_name}`, to match its folder.")
        }
    };
    Some(CatalogFinding::new(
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
) -> Option<CatalogFinding> {
    let name = &entry.name;
    let path: &Path = &entry.path;
    match broken {
        BrokenEntry::Directory => None,
        BrokenEntry::Dangling(target) => Some(CatalogFinding::new(
            Rule::BrokenSymlink,
            path,
            format!(
                "{name} is a link to {}, which does not exist",
                target.display()
            ),
            remove_link_command(path, environment),
        )),
        BrokenEntry::Loop(target) => Some(CatalogFinding::new(
            Rule::SymlinkLoop,
            path,
            format!("{name} is a link that loops through {}", target.display()),
            remove_link_command(path, environment),
        )),
        BrokenEntry::Unreadable(cause) => Some(CatalogFinding::new(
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

fn dead_server(entry: &Entry, server: &McpServer) -> Option<CatalogFinding> {
    let ServerState::Dead { why, repair } = &server.state else {
        return None;
    };
    let message = format!("the MCP server {} is dead configuration, {why}", entry.name);
    Some(CatalogFinding::new(
        Rule::DeadConfig,
        &*entry.path,
        message,
        repair,
    ))
}
