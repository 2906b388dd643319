//! Gathers what `vet` says about one folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::overlaps;
use crate::audit::{self, Auditor, Policy};
use crate::catalog::{Catalog, Entry, Kind};
use crate::finding::{CatalogFinding, Finding, Risk};
use crate::hosts::{ConfigReader, Package};
use crate::powers::Powers;
use crate::report::vetting::{TargetContents, TargetKind, Vetting};
use crate::search::triggers::Listings;
use crate::skill::Bundle;

/// The powers and the security findings of one skill or package.
#[derive(Default)]
struct PartResult {
    powers: Powers,
    findings: Vec<CatalogFinding>,
}

/// `catalog` holds what is at or below `folder`. Returns `None` if there is nothing to vet.
pub fn vet(
    folder: &Path,
    catalog: &Catalog,
    installed: &Listings,
    policy: Policy,
) -> Option<Vetting> {
    let packages = packages_in(folder, catalog);
    let auditor = Auditor::new(catalog, None, policy);
    let skills = catalog.of_kind(Kind::Skill).par_iter();
    let mut results: Vec<PartResult> = packages
        .par_iter()
        .filter_map(|package| vet_package(package, catalog))
        .collect();
    results.par_extend(skills.map(|entry| vet_skill(entry, folder, &auditor, &installed.catalog)));
    if results.is_empty() {
        return None;
    }
    let (powers, findings): (Vec<_>, Vec<_>) = results
        .into_iter()
        .map(|part| (part.powers, part.findings))
        .unzip();
    let mut powers = Powers::merge(powers);
    powers.check_needs(&installed.catalog);

    let plugins: Vec<&Path> = packages
        .iter()
        .filter(|package| matches!(package, Package::Plugin(_)))
        .map(Package::folder)
        .collect();
    Some(Vetting {
        folder: folder.to_owned(),
        kind: kind_of(folder, catalog, &plugins),
        contents: TargetContents {
            plugins: plugins.len(),
            skills: catalog
                .entries
                .iter()
                .filter(|entry| entry.has_skill_file())
                .count(),
            commands: catalog.of_kind(Kind::Command).len(),
            agents: catalog.of_kind(Kind::Agent).len(),
        },
        powers,
        findings: riskiest_first(findings.concat()),
        tokens_always: tokens_always(catalog),
        overlaps: overlaps::find(catalog, &plugins, installed),
    })
}

fn kind_of(folder: &Path, catalog: &Catalog, plugins: &[&Path]) -> TargetKind {
    let is_at_top =
        |entry: &Entry| entry.has_skill_file() && entry.routes.iter().any(|route| route.depth == 0);
    if plugins.contains(&folder) {
        TargetKind::Plugin
    } else if catalog.entries.iter().any(is_at_top) {
        TargetKind::Skill
    } else {
        TargetKind::Folder
    }
}

/// The walk knows only Claude Code's manifests, so the folders above each skill are looked at too.
fn packages_in(folder: &Path, catalog: &Catalog) -> Vec<Package> {
    let discovered = &catalog.installation.discoveries.packages;
    let mut packages: BTreeSet<Package> = discovered.iter().cloned().collect();
    let mut reader = ConfigReader::new(catalog.environment());
    let mut folders = BTreeSet::from([folder]);
    for entry in catalog.of_kind(Kind::Skill) {
        let ancestors = entry.folder().ancestors();
        folders.extend(ancestors.take_while(|above| above.starts_with(folder)));
    }
    for package in discovered {
        packages.extend(package.offered_plugins(&mut reader));
    }
    packages.extend(folders.into_iter().filter_map(Package::plugin_in));
    // The folder of a marketplace is marked like a plugin's, and need not be one.
    let offered: Vec<Package> = packages
        .iter()
        .flat_map(|package| package.offered_plugins(&mut reader))
        .collect();
    let is_real = |package: &Package| match package {
        Package::Plugin(folder) => {
            offered.contains(package) || Package::plugin_in(folder).is_some()
        }
        Package::Project(_) => true,
    };
    packages.into_iter().filter(is_real).collect()
}

fn vet_package(package: &Package, catalog: &Catalog) -> Option<PartResult> {
    let parts = Bundle::read(&package.list_parts());
    if parts.files.is_empty() {
        return None;
    }
    let findings = audit::sweep_package(package, &parts);
    let entries = catalog.of_kind(Kind::Skill).iter();
    let skills = entries
        .filter(|entry| entry.path.starts_with(package.folder()))
        .filter_map(|entry| entry.load().ok());
    Some(PartResult {
        powers: Powers::of_package(package, &parts, skills),
        findings: security_findings(findings, |name| package.folder().join(name)),
    })
}

fn vet_skill(entry: &Entry, folder: &Path, auditor: &Auditor, installed: &Catalog) -> PartResult {
    let (powers, audit) = match entry.load() {
        Ok(skill) => {
            // One skill of an installed plugin comes with that plugin's hooks and servers.
            let in_plugin = installed.get(&entry.id()).filter(|known| {
                known
                    .plugin_folder()
                    .is_some_and(|plugin| !plugin.starts_with(folder))
            });
            let powers = match in_plugin {
                Some(in_plugin) => Powers::of_entry(installed, in_plugin, &skill),
                None => Powers::of_skill(&skill),
            };
            (powers, auditor.audit_loaded(entry, &skill))
        }
        Err(_) => (Powers::default(), auditor.audit(entry)),
    };
    PartResult {
        powers,
        findings: security_findings(audit.findings, |name| entry.file_path(name)),
    }
}

fn security_findings(
    findings: Vec<Finding>,
    path_of: impl Fn(&str) -> PathBuf,
) -> Vec<CatalogFinding> {
    let mut located = Vec::new();
    for finding in findings {
        if finding.rule.guards_security() {
            let path = path_of(&finding.file);
            located.push(CatalogFinding { path, finding });
        }
    }
    located
}

/// Sorts the findings and drops repeats, since a file of both a skill and a plugin is swept twice.
fn riskiest_first(mut findings: Vec<CatalogFinding>) -> Vec<CatalogFinding> {
    findings.sort_by_cached_key(|found| {
        let finding = &found.finding;
        (
            finding.risk.unwrap_or(Risk::High),
            finding.severity,
            found.path.clone(),
            finding.span,
            finding.rule,
        )
    });
    findings.dedup_by(|one, other| {
        one.path == other.path
            && one.finding.span == other.finding.span
            && one.finding.rule == other.finding.rule
    });
    findings
}

/// A repository often holds one copy of a skill for each host, of which each host lists one.
fn tokens_always(catalog: &Catalog) -> usize {
    let mut by_name = BTreeMap::new();
    for entry in &catalog.entries {
        by_name.insert((entry.kind(), &entry.name), entry.tokens_always());
    }
    by_name.values().sum()
}
