//! Shell commands that would make a host load a skill. They are for the user to copy, and skilltop
//! never runs them.

use std::path::PathBuf;

use super::outcome::LoadVerdict;
use crate::catalog::{Entry, Route, Scope};
use crate::config::Environment;
use crate::hosts::Host;
use crate::skill::{Defect, SKILL_FILE};

/// The one command that would make `host` load `entry` despite `verdict`, if there is one.
pub fn repair_command(
    verdict: LoadVerdict,
    entry: &Entry,
    host: &Host,
    environment: &Environment,
) -> Option<String> {
    if !entry.has_skill_file() {
        return None;
    }
    match verdict {
        LoadVerdict::Refused(Defect::FileNameCase) => Some(rename_command(entry, environment)),
        LoadVerdict::Absent | LoadVerdict::OutOfReach(_) => link_command(entry, host, environment),
        _ => None,
    }
}

fn rename_command(entry: &Entry, environment: &Environment) -> String {
    let from = environment.quoted(&entry.path);
    let to = environment.quoted(&entry.path.with_file_name(SKILL_FILE));
    format!("mv {from} {to}")
}

/// The command that links the skill into one of the host's roots.
fn link_command(entry: &Entry, host: &Host, environment: &Environment) -> Option<String> {
    let route = entry.routes.first()?;
    let root = root_to_link_into(entry, route, host, environment)?;
    let link = root.join(&route.folder_name);
    // If the name is taken, `ln` would put the link inside the other skill.
    if link.symlink_metadata().is_ok() {
        return None;
    }
    let target = environment.quoted(entry.folder());
    let command = format!("ln -s {target} {}", environment.quoted(&link));
    if root.is_dir() {
        Some(command)
    } else {
        Some(format!(
            "mkdir -p {} && {command}",
            environment.quoted(&root)
        ))
    }
}

/// A project's skill stays in the project where the host allows that. Any other goes under home.
fn root_to_link_into(
    entry: &Entry,
    route: &Route,
    host: &Host,
    environment: &Environment,
) -> Option<PathBuf> {
    let is_project_skill = entry.scope == Scope::Project && route.root.project.is_some();
    if is_project_skill && let Some(root) = host.project_root(&environment.start) {
        return Some(root);
    }
    host.user_root(environment)
}
