//! Finds the roots of an installation.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::discoveries::Discoveries;
use super::root::{Root, RootKind, RootRank};
use crate::config::{Environment, normalize};
use crate::hosts::{
    ConfigReader, ExtraRootSource, Host, Plugin, RootOrigin, RootPattern, Scope, adapter_of,
    adapters, hosts,
};

/// Where in a project the gem-squared tool puts skills that it has taken out of use.
const ARCHIVE_FOLDER: &str = ".gem-squared/external-skills";

/// Every root that exists. `user_roots` are those that skilltop's own settings add.
pub fn find_roots(
    reader: &mut ConfigReader,
    installed_hosts: &[&Host],
    plugins: &[Arc<Plugin>],
    user_roots: &[PathBuf],
    discoveries: &Discoveries,
) -> Vec<Arc<Root>> {
    let environment = reader.environment;
    let mut candidates = managed_roots(environment);
    for host in hosts() {
        let is_installed = installed_hosts.iter().any(|other| other.id == host.id);
        let patterns = host
            .roots
            .iter()
            .filter(|pattern| is_installed || !pattern.needs_installed_host());
        candidates.extend(listed_roots(host, patterns, environment));
    }
    candidates.extend(synced_roots(environment));
    candidates.extend(plugin_roots(plugins));
    candidates.extend(extra_roots(reader));
    candidates.extend(subfolder_roots(discoveries));
    candidates.extend(unread_roots(environment));
    for path in user_roots {
        if !path.exists() {
            reader.report(
                path,
                "is under `roots` in your settings, but does not exist",
            );
        }
        candidates.push(skills_root(path.clone(), Scope::User));
    }

    let mut roots = merge_duplicates(candidates);
    roots.retain(|root| reader.exists(&root.path));
    roots.into_iter().map(Arc::new).collect()
}

fn skills_root(path: PathBuf, scope: Scope) -> Root {
    Root::new(path, RootKind::Skills, scope)
}

fn managed_roots(environment: &Environment) -> Vec<Root> {
    let mut roots = Vec::new();
    for (host, adapter) in adapters() {
        if let Some(path) = adapter.managed_root(environment) {
            let root = skills_root(path, Scope::Managed);
            roots.push(root.read_by(Host::get(host), RootOrigin::Managed, RootRank::Managed));
        }
    }
    roots
}

/// The roots that `patterns`, from a host's row, stand for.
///
/// A project root in a parent of the start folder is returned even if the host does not look
/// there, so that its skills are listed and their cards can say so.
fn listed_roots<'a>(
    host: &'static Host,
    patterns: impl Iterator<Item = &'a RootPattern>,
    environment: &Environment,
) -> Vec<Root> {
    let own_folders = host.project_folders(environment);
    let folders = if own_folders.len() > environment.project_folders.len() {
        &own_folders
    } else {
        &environment.project_folders
    };
    let adapter = adapter_of(host.id);
    let places = patterns.flat_map(|pattern| expand(pattern, host, folders, environment));
    let mut roots = Vec::new();
    for (place, root) in places.enumerate() {
        let origin = match &root.project {
            None if root.scope == Scope::Managed => RootOrigin::Managed,
            None => RootOrigin::User,
            Some(project) if adapter.skips_project_root(&root.path, project, environment) => {
                continue;
            }
            Some(project) if !own_folders.contains(project) => {
                roots.push(root);
                continue;
            }
            Some(project) if *project == environment.start => RootOrigin::Project,
            Some(_) => RootOrigin::ParentProject,
        };
        roots.push(root.read_by(host, origin, RootRank::Listed(place)));
    }
    roots
}

fn expand(
    pattern: &RootPattern,
    host: &Host,
    project_folders: &[PathBuf],
    environment: &Environment,
) -> Vec<Root> {
    match pattern {
        RootPattern::User(path) => {
            vec![skills_root(host.user_path(path, environment), Scope::User)]
        }
        RootPattern::System(_) if environment.isolated => Vec::new(),
        RootPattern::System(path) => vec![skills_root(path.into(), Scope::Managed)],
        RootPattern::Project(path) | RootPattern::PlainProject(path) => project_folders
            .iter()
            .map(|project| project_root(project, path))
            .collect(),
    }
}

fn project_root(project: &Path, path: &str) -> Root {
    Root {
        project: Some(project.to_owned()),
        ..skills_root(normalize(&project.join(path)), Scope::Project)
    }
}

fn synced_roots(environment: &Environment) -> Vec<Root> {
    let mut roots = Vec::new();
    for (host, adapter) in adapters() {
        if let Some(folder) = adapter.synced_folder(environment) {
            let root = Root::new(folder.path, RootKind::Synced(folder.service), Scope::User);
            roots.push(root.read_by(Host::get(host), RootOrigin::Synced, RootRank::Prefixed));
        }
    }
    roots
}

fn plugin_roots(plugins: &[Arc<Plugin>]) -> Vec<Root> {
    let mut roots = Vec::new();
    for (place, plugin) in plugins.iter().enumerate() {
        for path in &plugin.skills {
            let kind = RootKind::Plugin(Arc::clone(plugin));
            let root = Root::new(path.clone(), kind, Scope::Plugin);
            roots.push(root.read_by(
                Host::get(plugin.host),
                RootOrigin::Plugin,
                RootRank::Plugin(place),
            ));
        }
    }
    roots
}

fn extra_roots(reader: &mut ConfigReader) -> Vec<Root> {
    let start = &reader.environment.start;
    let mut roots = Vec::new();
    for (host, adapter) in adapters() {
        for (place, extra) in adapter.read_extra_roots(reader).into_iter().enumerate() {
            let is_in_project = extra.path.starts_with(start) && *start != reader.environment.home;
            let scope = if is_in_project {
                Scope::Project
            } else {
                Scope::User
            };
            let mut root = skills_root(extra.path, scope);
            let (origin, rank) = match extra.source {
                ExtraRootSource::WeakSetting(setting) => {
                    root.added_by = Some(setting);
                    (RootOrigin::Added, RootRank::AddedWeak(place))
                }
                ExtraRootSource::StrongSetting(setting) => {
                    root.added_by = Some(setting);
                    (RootOrigin::Added, RootRank::AddedStrong)
                }
                ExtraRootSource::Project(project) => {
                    root.scope = Scope::Project;
                    root.project = Some(project);
                    (RootOrigin::ParentProject, RootRank::Listed(usize::MAX))
                }
            };
            roots.push(root.read_by(Host::get(host), origin, rank));
        }
    }
    roots
}

fn subfolder_roots(discoveries: &Discoveries) -> Vec<Root> {
    let mut roots = Vec::new();
    for found in &discoveries.subfolder_roots {
        let root = project_root(&found.folder, found.root);
        let host = Host::get(found.host);
        roots.push(root.read_by(host, RootOrigin::Subfolder, RootRank::Prefixed));
    }
    roots
}

/// The folders that hold skills although no host reads them.
fn unread_roots(environment: &Environment) -> Vec<Root> {
    let mut roots = Vec::new();
    for project in &environment.project_folders {
        let path = project.join(ARCHIVE_FOLDER);
        roots.push(Root::new(path, RootKind::Archive, Scope::Project));
    }
    for path in hosts().iter().flat_map(|host| &host.unread_roots) {
        roots.push(skills_root(environment.home.join(path), Scope::User));
    }
    roots
}

/// Makes one root of all those with the same path. Only a plugin's roots stay apart, since two
/// plugins may share a folder and each can be switched off by itself.
fn merge_duplicates(candidates: Vec<Root>) -> Vec<Root> {
    let mut roots: Vec<Root> = Vec::new();
    let mut positions: FxHashMap<OsString, usize> = FxHashMap::default();
    for root in candidates {
        let first = *positions
            .entry(root.path.clone().into())
            .or_insert(roots.len());
        let stays_apart = |other: &Root| root.plugin().or(other.plugin()).is_some();
        if roots.get(first).is_none_or(stays_apart) {
            roots.push(root);
        } else {
            merge_into(&mut roots[first], root);
        }
    }
    roots
}

fn merge_into(root: &mut Root, duplicate: Root) {
    root.readers.extend(duplicate.readers);
    // When skilltop is started in home, the project's roots are the user's.
    if duplicate.scope == Scope::User && duplicate.added_by.is_none() {
        root.scope = Scope::User;
    }
    if root.project.is_none() {
        root.project = duplicate.project;
    }
}
