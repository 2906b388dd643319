//! What the second stage knows of a whole catalog: every name in it, and a profile of each library.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::profile::LibraryProfile;
use crate::catalog::{Catalog, Entry, LibraryId, builtins};
use crate::config::Config;
use crate::{hosts, skill};

/// The names and libraries of one catalog. It is built from the catalog's summaries, without
/// reading any skill again.
#[derive(Debug)]
pub struct AuditIndex {
    /// Everything that a skill may call: skills, agents, commands, plugins and built-ins.
    callable_names: FxHashSet<String>,
    skill_names: FxHashSet<String>,
    plugin_names: FxHashSet<String>,
    libraries: FxHashMap<LibraryId, LibraryProfile>,
}

impl AuditIndex {
    /// Indexes the entries of `catalog`, and those of `neighbours` that it lacks.
    pub fn new(catalog: &Catalog, neighbours: Option<&Catalog>, config: &Config) -> Self {
        let entries = all_entries(catalog, neighbours);
        let mut skills = entries.clone();
        skills.retain(|entry| entry.has_skill_file());
        let plugin_names = plugin_names(catalog, &entries);

        let mut callable_names = names_of(&entries);
        callable_names.extend(plugin_names.iter().cloned());
        callable_names.extend(names_without_entries(catalog, neighbours));

        Self {
            callable_names,
            skill_names: names_of(&skills),
            plugin_names,
            libraries: profile_libraries(&skills, config),
        }
    }

    /// The profile of the library that `entry` is in, if that library has any skills.
    pub fn library(&self, entry: &Entry) -> Option<&LibraryProfile> {
        self.libraries.get(&entry.library_id)
    }

    pub(super) fn is_callable(&self, name: &str) -> bool {
        self.callable_names.contains(name)
    }

    pub(super) fn is_skill(&self, name: &str) -> bool {
        self.skill_names.contains(name)
    }

    pub(super) fn is_plugin(&self, name: &str) -> bool {
        self.plugin_names.contains(name)
    }
}

fn all_entries<'a>(catalog: &'a Catalog, neighbours: Option<&'a Catalog>) -> Vec<&'a Entry> {
    let mut entries: Vec<_> = catalog.entries.iter().collect();
    if let Some(neighbours) = neighbours {
        let is_new = |entry: &&Entry| catalog.get(&entry.id()).is_none();
        entries.extend(neighbours.entries.iter().filter(is_new));
    }
    entries
}

fn names_of(entries: &[&Entry]) -> FxHashSet<String> {
    entries
        .iter()
        .flat_map(|entry| entry.names())
        .map(str::to_owned)
        .collect()
}

/// The names of the installed plugins, and of the plugins' folders in which entries were found.
fn plugin_names(catalog: &Catalog, entries: &[&Entry]) -> FxHashSet<String> {
    let mut names = FxHashSet::default();
    for plugin in &catalog.installation.plugins {
        names.insert(plugin.name.clone());
    }
    for route in entries.iter().flat_map(|entry| &entry.routes) {
        if let Some(folder) = &route.plugin_folder {
            names.insert(skill::file_name(folder));
        }
    }
    names
}

/// The names that a skill may call although the catalog has no entry for them.
fn names_without_entries(catalog: &Catalog, neighbours: Option<&Catalog>) -> Vec<String> {
    let mut names = catalog.other_names.clone();
    if let Some(neighbours) = neighbours {
        names.extend_from_slice(&neighbours.other_names);
    }
    // A catalog of what is installed has entries for the built-in commands. One of paths has none.
    if catalog.installation.is_of_paths() {
        names.extend(builtins().map(|entry| entry.name));
    }
    names.extend(hosts::builtin_agent_names().map(str::to_owned));
    names
}

fn profile_libraries(skills: &[&Entry], config: &Config) -> FxHashMap<LibraryId, LibraryProfile> {
    let mut by_library: FxHashMap<&LibraryId, Vec<&Entry>> = FxHashMap::default();
    for entry in skills {
        by_library.entry(&entry.library_id).or_default().push(entry);
    }
    by_library
        .into_par_iter()
        .map(|(id, members)| (id.clone(), LibraryProfile::new(&members, config)))
        .collect()
}
