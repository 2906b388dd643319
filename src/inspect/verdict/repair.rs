//! Shell commands that would make a host load a skill. They are for the user to copy, and skilltop
//! never runs them.

use std::path::PathBuf;
use std::sync::Arc;

use super::alone::verdict_alone;
use super::decide::loads_in;
use super::outcome::{LoadStatus, LoadVerdict};
use crate::catalog::{Catalog, Entry, Root, RootKind, Route, Scope};
use crate::config::Environment;
use crate::hosts::{Host, ReadFlaw};
use crate::skill::{Defect, SKILL_FILE};

/// Asking about every namesake of every namesake would take quadratic time.
const MAX_NAMESAKES_ASKED: usize = 20;

/// The one command that would make `host` load `entry` despite `verdict`, if there is one.
pub fn repair_command(
    catalog: &Catalog,
    entry: &Entry,
    verdict: LoadVerdict,
    host: &Host,
) -> Option<String> {
    if !entry.has_skill_file() {
        return None;
    }
    match verdict {
        LoadVerdict::Refused(Defect::FileNameCase)
        | LoadVerdict::Rejected(ReadFlaw::FileNameCase) => {
            Some(rename_command(entry, catalog.environment()))
        }
        LoadVerdict::Absent | LoadVerdict::OutOfReach(_) => link_command(catalog, entry, host),
        _ => None,
    }
}

fn rename_command(entry: &Entry, environment: &Environment) -> String {
    let from = environment.quoted(&entry.path);
    let to = environment.quoted(&entry.path.with_file_name(SKILL_FILE));
    format!("mv {from} {to}")
}

/// The command that links the skill into one of the host's roots. There is none if the host would
/// still not load it, or if the link would meet another copy.
fn link_command(catalog: &Catalog, entry: &Entry, host: &Host) -> Option<String> {
    let environment = catalog.environment();
    let linked = route_through_link(entry, host, environment)?;
    let root = &linked.root.path;
    let link = root.join(&linked.folder_name);
    // If the name is taken, `ln` would put the link inside the other skill.
    let is_taken = link.symlink_metadata().is_ok() || root.join(SKILL_FILE).exists();
    if is_taken
        || verdict_alone(catalog, entry, Some(&linked), host).status() != LoadStatus::Loads
        || meets_another_copy(catalog, entry, &linked, host)
    {
        return None;
    }
    let target = environment.quoted(entry.folder());
    let command = format!("ln -s {target} {}", environment.quoted(&link));
    if root.is_dir() {
        return Some(command);
    }
    Some(format!(
        "mkdir -p {} && {command}",
        environment.quoted(root)
    ))
}

/// The route that a link would give. A project's skill stays in the project where the host allows
/// that. Any other goes under home.
fn route_through_link(entry: &Entry, host: &Host, environment: &Environment) -> Option<Route> {
    // A link to a root's own SKILL.md would bring the whole root along.
    let route = entry
        .routes
        .first()
        .filter(|route| route.depth > 0 || route.root.may_be_skill())?;
    let is_project_skill = entry.scope == Scope::Project && route.root.project.is_some();
    let (root, scope): (PathBuf, Scope) = match host.project_root(&environment.start) {
        Some(root) if is_project_skill => (root, Scope::Project),
        _ => (host.user_root(environment)?, Scope::User),
    };
    Some(Route {
        path: root.join(&route.folder_name).join(entry.path.file_name()?),
        root: Arc::new(Root::new(root, RootKind::Skills, scope)),
        folder_name: route.folder_name.clone(),
        depth: 1,
        is_below_root_file: false,
        through_folder_link: true,
        through_file_link: false,
        enclosing_skill: None,
        plugin_folder: None,
    })
}

/// Whether any host that reads the link's root loads another skill of the same name already.
fn meets_another_copy(catalog: &Catalog, entry: &Entry, linked: &Route, host: &Host) -> bool {
    let reads_root = |host: &&Host| {
        host.roots
            .iter()
            .any(|root| root.matches(&linked.root.path))
    };
    let readers: Vec<&Host> = catalog
        .installation
        .installed_hosts
        .iter()
        .copied()
        .filter(reads_root)
        .chain([host])
        .filter(|host| !host.shared)
        .collect();
    let names = [&entry.name, &linked.folder_name];
    let mut others = names
        .into_iter()
        .flat_map(|name| catalog.named(name))
        .filter(|other| other.has_skill_file() && other.path != entry.path)
        .take(MAX_NAMESAKES_ASKED);
    others.any(|other| readers.iter().any(|host| loads_in(catalog, other, host)))
}
