//! Checks for skills and commands that an installed host fails to load against the user's intent,
//! or whose description it misreads.

use std::collections::BTreeMap;

use crate::catalog::{Catalog, Entry, EntryData, Provenance, Route};
use crate::config::Environment;
use crate::finding::{CatalogFinding, Rule};
use crate::hosts::{Host, adapter_of};
use crate::inspect::verdict::{
    LoadVerdict, Loading, explain, loads_a_namesake, repair_command, verdict,
};

/// How many of the first roots in a host's row count as its main ones. It reads the others mostly
/// for the sake of other hosts, whose skills may be laid out for them.
const MAIN_ROOTS: usize = 2;

/// One way in which an entry fails to load.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LoadFailure {
    rule: Rule,
    reason: String,
}

/// The hosts in which an entry fails in the same way.
struct AffectedHosts {
    names: Vec<&'static str>,
    /// The command that mends it for the first of them.
    command: Option<String>,
}

/// One finding for each way in which `entry` fails to load, naming every host that it holds for.
pub fn check(catalog: &Catalog, entry: &Entry) -> Vec<CatalogFinding> {
    if !matches!(entry.data, EntryData::Skill | EntryData::Command) {
        return Vec::new();
    }
    let mut findings = Vec::new();
    for (failure, affected) in failures(catalog, entry) {
        let hosts = affected.names.join(", ");
        let message = format!("{} in {hosts}: {}", entry.full_name(), failure.reason);
        let repair = match affected.command {
            Some(command) => command,
            None => advice(failure.rule, entry, catalog.environment()),
        };
        findings
            .push(CatalogFinding::new(failure.rule, &*entry.path, message, repair).about(&hosts));
    }
    findings
}

fn failures(catalog: &Catalog, entry: &Entry) -> BTreeMap<LoadFailure, AffectedHosts> {
    let environment = catalog.environment();
    let mut failures = BTreeMap::new();
    for &host in &catalog.installation.installed_hosts {
        if host.shared {
            continue;
        }
        let verdict = verdict(catalog, entry, host);
        let Some(rule) = rule_for(verdict, entry, host) else {
            continue;
        };
        // Where the host has a copy of its own, a link would only shadow one of the two.
        if rule == Rule::SkillNotLinked && loads_a_namesake(catalog, entry, host) {
            continue;
        }
        let reason = match verdict {
            LoadVerdict::Loads(Loading {
                reading: Some(reading),
                ..
            }) => reading.describe_misreading(),
            _ => explain(verdict, entry, host, environment),
        };
        let affected = failures
            .entry(LoadFailure { rule, reason })
            .or_insert_with(|| AffectedHosts {
                names: Vec::new(),
                command: repair_command(catalog, entry, verdict, host),
            });
        affected.names.push(&host.name);
    }
    failures
}

/// The rule under which `verdict` is reported, or `None` if it is nothing to worry about.
fn rule_for(verdict: LoadVerdict, entry: &Entry, host: &Host) -> Option<Rule> {
    match verdict {
        LoadVerdict::Loads(loading) => {
            let is_misread = loading.reading?.misreads(&entry.summary);
            is_misread.then_some(Rule::DescriptionMisread)
        }
        LoadVerdict::SwitchedOff(_) | LoadVerdict::PluginOff(_) | LoadVerdict::Unstartable => None,
        LoadVerdict::Shadowed(_) => Some(Rule::ShadowedSkill),
        LoadVerdict::Refused(_)
        | LoadVerdict::Rejected(_)
        | LoadVerdict::Broken
        | LoadVerdict::FileLink(_) => Some(Rule::RefusedSkill),
        LoadVerdict::OutOfReach(route) => {
            is_too_deep_by_mistake(route, host).then_some(Rule::SkillTooDeep)
        }
        LoadVerdict::Absent => lacks_installer_link(entry, host).then_some(Rule::SkillNotLinked),
    }
}

/// What a pack keeps inside itself, or a user in a hidden folder, is out of reach on purpose.
fn is_too_deep_by_mistake(route: &Route, host: &Host) -> bool {
    // A SKILL.md directly in the root has a finding of its own.
    let is_about_root_file = route.depth == 0 || route.is_below_root_file;
    if is_about_root_file || route.enclosing_skill.is_some() || route.is_through_hidden_folder() {
        return false;
    }
    let mut main_roots = host.roots.iter().take(MAIN_ROOTS);
    main_roots.any(|pattern| pattern.matches(&route.root.path))
}

fn lacks_installer_link(entry: &Entry, host: &Host) -> bool {
    matches!(entry.provenance, Provenance::Locked(_))
        && adapter_of(host.id).expects_installer_links()
}

/// The repair for a failure that no single command mends.
fn advice(rule: Rule, entry: &Entry, environment: &Environment) -> String {
    match rule {
        Rule::ShadowedSkill => {
            "Rename one of the two, or delete the one that you no longer want.".to_owned()
        }
        Rule::RefusedSkill | Rule::DescriptionMisread => {
            format!("skilltop audit {}", environment.quoted(entry.folder()))
        }
        _ => "Move it, or link it, directly under the skills folder.".to_owned(),
    }
}
