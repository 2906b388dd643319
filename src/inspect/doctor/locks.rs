//! Checks that each skill in a lock file is still installed.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::catalog::{Catalog, Lock};
use crate::config::Environment;
use crate::finding::{CatalogFinding, Rule};

pub fn check(catalog: &Catalog) -> Vec<CatalogFinding> {
    let locks = &catalog.installation.locks;
    // Two records can be alike in every field, so they are told apart by their addresses.
    let mut installed: FxHashSet<*const Lock> = FxHashSet::default();
    let mut uses_gh = locks.all().any(|lock| lock.is_from_gh);
    for skill in catalog
        .entries
        .iter()
        .filter(|entry| entry.has_skill_file())
    {
        let is_from_gh = skill.summary.gh_source.is_some();
        installed.extend(locks.for_skill(&skill.routes, is_from_gh).map(Arc::as_ptr));
        uses_gh |= is_from_gh;
    }
    locks
        .all()
        .filter(|lock| !installed.contains(&Arc::as_ptr(lock)))
        // An entry of `gh skill` may be about another project, and looks like any other.
        .filter(|lock| !uses_gh || lock.project.is_some())
        .map(|lock| stale_lock(lock, catalog.environment()))
        .collect()
}

fn stale_lock(lock: &Lock, environment: &Environment) -> CatalogFinding {
    let name = &lock.name;
    let file = environment.shorten(&lock.file);
    let message = format!("{name} is in the lock file, but is not installed");
    let mut repair =
        format!("Delete the entry \"{name}\" from {file}, or install the skill again.");
    if lock.project.is_none() {
        repair += " Keep it if `gh skill` installed it into another project.";
    }
    CatalogFinding::new(Rule::StaleLockEntry, &lock.file, message, repair).about(name)
}
