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
    for skill in catalog
        .entries
        .iter()
        .filter(|entry| entry.has_skill_file())
    {
        for route in &skill.routes {
            installed.extend(locks.for_route(route).map(Arc::as_ptr));
        }
    }
    locks
        .all()
        .filter(|lock| !installed.contains(&Arc::as_ptr(lock)))
        .map(|lock| stale_lock(lock, catalog.environment()))
        .collect()
}

fn stale_lock(lock: &Lock, environment: &Environment) -> CatalogFinding {
    let name = &lock.name;
    let file = environment.shorten(&lock.file);
    let message = format!("{name} is in the lock file, but is not installed");
    let repair = format!("Delete the entry \"{name}\" from {file}, or install the skill again.");
    CatalogFinding::new(Rule::StaleLockEntry, &lock.file, message, repair).about(name)
}
