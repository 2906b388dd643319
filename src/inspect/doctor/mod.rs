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

use super::budget::Budget;
use crate::catalog::{Catalog, Entry, Kind, Root};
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
        for entry in &catalog.entries {
            findings.extend(entries::check(catalog, entry));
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
        let roots = installation.roots.iter();
        Self {
            roots: roots.map(|root| RootCount::of(catalog, root)).collect(),
            budgets,
            findings,
        }
    }
}

impl RootCount {
    fn of(catalog: &Catalog, root: &Arc<Root>) -> Self {
        let skills = catalog.of_kind(Kind::Skill).iter();
        let rows = skills.filter(|entry| is_reached_from(entry, root)).count();
        Self {
            root: Arc::clone(root),
            rows,
        }
    }
}

fn is_reached_from(entry: &Entry, root: &Arc<Root>) -> bool {
    entry
        .routes
        .iter()
        .any(|route| Arc::ptr_eq(&route.root, root))
}
