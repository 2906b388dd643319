//! Works out a skill's name, scope, provenance and library from all of its routes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry::Entry;
use super::installation::Installation;
use super::library::LibraryId;
use super::provenance::Provenance;
use super::root::{Root, RootKind};
use super::route::Route;
use crate::hosts::{Plugin, Scope, adapters, mask_credentials};

/// The name of the folder that the gstack pack is cloned into.
const GSTACK_FOLDER: &str = "gstack";
const HIDDEN_GSTACK_FOLDER: &str = ".gstack";

/// Completes the entry of a skill to which all routes have been added.
pub fn settle(entry: &mut Entry, installation: &Installation) {
    order_routes(&mut entry.routes);
    let Some(main_route) = entry.routes.first() else {
        return;
    };
    entry.name = match &entry.summary.name {
        Some(name) => name.clone(),
        None => main_route.folder_name.clone(),
    };
    entry.provenance = provenance_of(entry, &main_route.root, installation);
    entry.scope = match entry.provenance {
        Provenance::Plugin(_) => Scope::Plugin,
        _ => main_route.root.scope,
    };
    if let Some(library) = library_by_provenance(entry) {
        entry.library_id = library;
    }
}

/// Puts first the route by which the skill was most likely installed: one that is in no archive,
/// in no other skill, and through no link. A route that two roots share is kept once.
fn order_routes(routes: &mut Vec<Route>) {
    routes.sort_by_key(|route| {
        let is_nested = route.enclosing_skill.is_some();
        (route.root.is_archive(), is_nested, route.is_linked())
    });
    routes.dedup_by(|route, previous| {
        route.path == previous.path && !route.root.may_overlap() && route.root.plugin().is_none()
    });
}

fn provenance_of(entry: &Entry, main_root: &Root, installation: &Installation) -> Provenance {
    if let Some(plugin) = plugin_of(entry) {
        return Provenance::Plugin(Arc::clone(plugin));
    }
    if let Some(folder) = gstack_folder(entry, main_root) {
        return Provenance::Gstack(folder);
    }
    let lock = installation
        .locks
        .for_skill(&entry.routes, entry.summary.gh_source.is_some())
        .next();
    if entry.summary.gh_source.is_some() {
        return Provenance::GhSkill(lock.cloned());
    }
    if let Some(lock) = lock {
        return Provenance::Locked(Arc::clone(lock));
    }
    if let RootKind::Synced(service) = main_root.kind {
        return Provenance::Synced(service);
    }
    if let Some(setting) = &main_root.added_by {
        return Provenance::Added(setting.clone());
    }
    if main_root.is_hidden() {
        for (host, adapter) in adapters() {
            let lister = adapter.lister();
            let bundled_root = lister.and_then(|it| it.bundled_root(&installation.environment));
            if bundled_root.as_ref() == Some(&main_root.path) {
                return Provenance::Bundled(host);
            }
        }
    }
    match main_root.scope {
        Scope::Managed => Provenance::Managed,
        _ => Provenance::Local,
    }
}

/// The plugin that holds the skill. If several do, one that is switched on is preferred.
fn plugin_of(entry: &Entry) -> Option<&Arc<Plugin>> {
    entry
        .routes
        .iter()
        .filter_map(|route| route.root.plugin())
        .min_by_key(|plugin| plugin.is_disabled())
}

/// The folder of the gstack pack, if the skill lies in it or was generated from it.
fn gstack_folder(entry: &Entry, main_root: &Root) -> Option<PathBuf> {
    for folder in entry.path.ancestors() {
        // A project that is itself named gstack does not make its own skills part of the pack.
        if is_named_gstack(folder) && !holds_installed_root(folder, entry) {
            return Some(folder.to_owned());
        }
    }
    if entry.summary.generated_by_gstack && !main_root.is_given_path() {
        return Some(main_root.path.join(GSTACK_FOLDER));
    }
    None
}

fn is_named_gstack(folder: &Path) -> bool {
    folder
        .file_name()
        .is_some_and(|name| name == GSTACK_FOLDER || name == HIDDEN_GSTACK_FOLDER)
}

fn holds_installed_root(folder: &Path, entry: &Entry) -> bool {
    entry
        .routes
        .iter()
        .any(|route| !route.root.is_given_path() && route.root.path.starts_with(folder))
}

/// The library that the skill's provenance puts it in, whichever folder it lies in.
fn library_by_provenance(entry: &Entry) -> Option<LibraryId> {
    match &entry.provenance {
        Provenance::Plugin(plugin) => Some(LibraryId::Plugin(plugin.id.as_str().into())),
        Provenance::Gstack(_) if entry.scope == Scope::Path => None,
        Provenance::Gstack(folder) => Some(LibraryId::Folder(folder.as_path().into())),
        Provenance::GhSkill(_) => {
            let source = entry.summary.gh_source.as_ref()?;
            Some(LibraryId::source(&mask_credentials(source)))
        }
        Provenance::Locked(lock) => Some(LibraryId::source(&lock.source)),
        Provenance::Managed
        | Provenance::Synced(_)
        | Provenance::Bundled(_)
        | Provenance::Added(_)
        | Provenance::Local => None,
    }
}
