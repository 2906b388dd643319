//! What the second stage knows of a whole catalog: every name in it, and a profile of each library.

use std::iter;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::callees::Callees;
use super::profile::LibraryProfile;
use crate::audit::purpose::SkillPurpose;
use crate::catalog::{Catalog, Entry, LibraryId, builtins};
use crate::config::Config;
use crate::{hosts, skill};

/// The names and libraries of one catalog. It is built from the catalog's summaries, without
/// reading any skill again.
#[derive(Debug)]
pub struct AuditIndex {
    /// Everything that a skill may call: skills, agents, commands, plugins and built-ins.
    pub(super) callees: Callees,
    plugin_names: FxHashSet<String>,
    libraries: FxHashMap<LibraryId, LibraryProfile>,
}

impl AuditIndex {
    /// Indexes the entries of `catalog`, and those of `neighbours` that it lacks.
    pub fn new(catalog: &Catalog, neighbours: Option<&Catalog>, config: &Config) -> Self {
        let entries = all_entries(catalog, neighbours);
        let mut skills = entries.clone();
        // A fixture or an archived copy is no rival of a real skill, and keeps none of its conventions.
        skills.retain(|entry| {
            entry.has_skill_file() && SkillPurpose::by_place(entry) == SkillPurpose::Skill
        });
        let plugin_names = plugin_names(catalog, &entries);

        let mut callees = callees_without_entries(catalog, neighbours);
        for entry in &entries {
            callees.add_entry(entry);
        }
        for name in &plugin_names {
            callees.add_name(name);
        }

        Self {
            callees,
            plugin_names,
            libraries: profile_libraries(&skills, config),
        }
    }

    /// The profile of the library that `entry` is in, if that library has any skills.
    pub fn library(&self, entry: &Entry) -> Option<&LibraryProfile> {
        self.libraries.get(&entry.library_id)
    }

    /// Whether something gives itself this name in its frontmatter.
    pub fn is_declared_name(&self, name: &str) -> bool {
        self.callees
            .get(name)
            .is_some_and(|callee| callee.declares_name)
    }

    pub(super) fn is_callable(&self, name: &str) -> bool {
        self.callees.get(name).is_some()
    }

    pub(super) fn is_skill(&self, name: &str) -> bool {
        self.callees
            .get(name)
            .is_some_and(|callee| callee.has_skill_file)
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

/// What a skill may call although the catalog has no entry for it.
fn callees_without_entries(catalog: &Catalog, neighbours: Option<&Catalog>) -> Callees {
    let mut callees = Callees::default();
    for other in iter::once(catalog)
        .chain(neighbours)
        .flat_map(|each| &each.other_names)
    {
        callees.add_other(other);
    }
    // A catalog of what is installed has entries for the built-in commands. One of paths has none.
    if catalog.installation.is_of_paths() {
        for builtin in builtins() {
            callees.add_name(&builtin.name);
        }
    }
    for name in hosts::builtin_agent_names() {
        callees.add_name(name).is_plain_agent = true;
    }
    callees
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
