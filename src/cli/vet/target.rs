//! Gathers what `vet` says about one folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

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
    let mut results: Vec<PartResult> = packages.par_iter().filter_map(vet_package).collect();
    results.par_extend(skills.map(|entry| vet_skill(entry, folder, &auditor, &installed.catalog)));
    if results.is_empty() {
        return None;
    }
    let (powers, findings): (Vec<_>, Vec<_>) = results
        .into_iter()
        .map(|it| (it.powers, it.findings))
        .unzip();
    let mut powers = Powers::merge(powers);
    powers.check_needs(&installed.catalog);

    let plugins: Vec<&Path> = packages
        .iter()
        .filter(|it| matches!(it, Package::Plugin(_)))
        .map(Package::folder)
        .collect();
    let has_own_file =
        |entry: &Entry| entry.has_skill_file() && entry.routes.iter().any(|route| route.depth == 0);
    let kind = if plugins.contains(&folder) {
        TargetKind::Plugin
    } else if catalog.entries.iter().any(has_own_file) {
        TargetKind::Skill
    } else {
        TargetKind::Folder
    };
    Some(Vetting {
        folder: folder.to_owned(),
        kind,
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

/// The walk knows only Claude Code's manifests, so the folders above each skill are looked at too.
fn packages_in(folder: &Path, catalog: &Catalog) -> Vec<Package> {
    let mut packages: BTreeSet<Package> = catalog
        .installation
        .discoveries
        .packages
        .iter()
        .cloned()
        .collect();
    let mut reader = ConfigReader::new(catalog.environment());
    let mut folders = BTreeSet::from([folder]);
    for entry in catalog.of_kind(Kind::Skill) {
        folders.extend(
            entry
                .folder()
                .ancestors()
                .take_while(|above| above.starts_with(folder)),
        );
    }
    for package in &catalog.installation.discoveries.packages {
        packages.extend(package.offered_plugins(&mut reader));
    }
    packages.extend(folders.into_iter().filter_map(Package::plugin_in));
    // The folder of a marketplace is marked like a plugin's, and need not be one.
    let offered: Vec<Package> = packages
        .iter()
        .flat_map(|it| it.offered_plugins(&mut reader))
        .collect();
    let is_real = |package: &Package| match package {
        Package::Plugin(folder) => {
            offered.contains(package) || Package::plugin_in(folder).is_some()
        }
        Package::Project(_) => true,
    };
    packages.into_iter().filter(is_real).collect()
}

fn vet_package(package: &Package) -> Option<PartResult> {
    let parts = Bundle::read(&package.list_parts());
    if parts.files.is_empty() {
        return None;
    }
    let findings = audit::sweep_package(package, &parts);
    Some(PartResult {
        powers: Powers::of_package(package, &parts),
        findings: security_findings(findings, |name| package.folder().join(name)),
    })
}

fn vet_skill(entry: &Entry, folder: &Path, auditor: &Auditor, installed: &Catalog) -> PartResult {
    let (powers, audit) = match entry.load() {
        Ok(skill) => {
            // One skill of an installed plugin comes with that plugin's hooks and servers.
            let in_plugin = installed.get(&entry.id()).filter(|it| {
                it.plugin_folder()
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
    path_of: impl Fn(&str) -> std::path::PathBuf,
) -> Vec<CatalogFinding> {
    let mut located = Vec::new();
    for finding in findings
        .into_iter()
        .filter(|finding| finding.rule.guards_security())
    {
        located.push(CatalogFinding {
            path: path_of(&finding.file),
            finding,
        });
    }
    located
}

/// A file that belongs to both a skill and a plugin has been swept twice.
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
