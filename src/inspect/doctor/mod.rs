//! The doctor, which finds what is wrong with the installation as a whole.
//!
//! Each submodule is a group of checks that return their findings. A repair is advice or a command
//! to copy, and is never run.

mod budgets;
mod entries;
mod loading;
mod locks;
mod plugins;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::listing::Budget;
use crate::catalog::{Catalog, Kind, Root};
use crate::finding::CatalogFinding;

/// The doctor's report.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// Each root that was read.
    pub roots: Vec<RootCount>,
    /// One for each host that is featured or installed.
    pub budgets: Vec<Budget>,
    /// Worst first.
    pub findings: Vec<CatalogFinding>,
}

/// A root, and how many rows of the catalog it gave.
#[derive(Clone, Debug)]
pub struct RootCount {
    pub root: Arc<Root>,
    pub rows: usize,
}

impl Diagnosis {
    /// Runs every check. This reads the disk, to compare plugins with their marketplaces.
    pub fn of(catalog: &Catalog) -> Self {
        let installation = &catalog.installation;
        let budgets: Vec<Budget> = installation
            .shown_hosts()
            .filter(|host| !host.shared)
            .map(|host| Budget::of(catalog, host))
            .collect();

        let mut findings = catalog.findings.clone();
        let skills = entries::skills_by_name(catalog);
        for entry in &catalog.entries {
            findings.extend(entries::check(catalog, &skills, entry));
            findings.extend(loading::check(catalog, entry));
            findings.extend(plugins::check_drift(entry));
        }
        for budget in &budgets {
            findings.extend(budgets::check(budget, catalog.environment()));
        }
        findings.extend(locks::check(catalog));
        findings.extend(plugins::check(catalog));

        for found in &mut findings {
            found.finding.mask_secrets();
        }
        findings.sort_by_key(|found| (found.finding.severity, found.finding.rule));
        Self {
            roots: count_rows(catalog),
            budgets,
            findings,
        }
    }
}

fn count_rows(catalog: &Catalog) -> Vec<RootCount> {
    // Two plugins can have roots with one path, so roots are told apart by their addresses.
    let mut rows: FxHashMap<*const Root, usize> = FxHashMap::default();
    for entry in catalog.of_kind(Kind::Skill) {
        let roots = entry.routes.iter().map(|route| Arc::as_ptr(&route.root));
        for root in roots.collect::<FxHashSet<_>>() {
            *rows.entry(root).or_default() += 1;
        }
    }
    let roots = catalog.installation.roots.iter();
    roots
        .map(|root| RootCount {
            root: Arc::clone(root),
            rows: rows.get(&Arc::as_ptr(root)).copied().unwrap_or(0),
        })
        .collect()
}
