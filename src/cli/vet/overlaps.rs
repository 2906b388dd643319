//! Finds what a target's skills and commands would shadow or compete with.

use std::path::Path;

use rayon::prelude::*;

use crate::catalog::{Catalog, Entry, Kind};
use crate::inspect;
use crate::report::vetting::{Namesake, Overlap};
use crate::search::triggers::{Listings, SkillTrial};
use crate::skill::Skill;

/// `plugins` are the folders of the plugins in `target`.
pub fn find(target: &Catalog, plugins: &[&Path], installed: &Listings) -> Vec<Overlap> {
    let mut entries: Vec<&Entry> = target
        .entries
        .iter()
        .filter(|entry| is_called_by_name(entry))
        .collect();
    entries.dedup_by_key(|entry| entry.name.clone());
    let overlaps = entries.into_par_iter().filter_map(|entry| {
        let skill = entry.load().ok()?;
        let is_in_plugin = plugins.iter().any(|plugin| entry.path.starts_with(plugin));
        let overlap = Overlap {
            name: entry.name.clone(),
            namesakes: namesakes(entry, &skill, is_in_plugin, &installed.catalog),
            rivals: rivals(entry, &skill, target, installed).unwrap_or_default(),
        };
        (!overlap.namesakes.is_empty() || !overlap.rivals.is_empty()).then_some(overlap)
    });
    overlaps.collect()
}

fn is_called_by_name(entry: &Entry) -> bool {
    entry.has_skill_file() || matches!(entry.kind(), Kind::Command | Kind::Builtin)
}

fn namesakes(
    entry: &Entry,
    skill: &Skill,
    is_in_plugin: bool,
    installed: &Catalog,
) -> Vec<Namesake> {
    let mut namesakes = Vec::new();
    for other in installed.named(&entry.name) {
        if is_called_by_name(other)
            && other.enabled
            && !other.is_archived()
            && other.path != entry.path
        {
            namesakes.push(Namesake {
                is_identical: other.has_source() && inspect::are_identical(skill, &other.path),
                clashes: !is_in_plugin && other.plugin().is_none(),
                entry: other.clone(),
            });
        }
    }
    namesakes
}

fn rivals(
    entry: &Entry,
    skill: &Skill,
    target: &Catalog,
    installed: &Listings,
) -> Option<Vec<String>> {
    if !entry.has_skill_file() || entry.summary.user_only {
        return None;
    }
    let listing = installed.of(installed.hosts().next()?)?;
    let mut rivals = SkillTrial::of_unsaved(listing, target, entry, skill).rivals;
    // If the target is installed already, its own skills are in the listing too.
    rivals.retain(|rival| {
        let without_plugin = rival.rsplit(':').next().unwrap_or(rival);
        target.named(without_plugin).next().is_none()
    });
    Some(rivals)
}
