//! The sections of the health report that look at the skills together.

use std::collections::{BTreeMap, BTreeSet};

use super::section::ReportSection;
use crate::audit::{Auditor, LibraryProfile};
use crate::catalog::{Catalog, Entry, LibraryId};
use crate::finding::{Convention, Finding, Priority, Rule, explain};
use crate::report::audit_run::{AuditRun, AuditedSkill};
use crate::text;

/// A rule is reported once for a whole library if at least this many of its skills break it,
/// and they are the majority.
const MIN_SKILLS_TO_MERGE: usize = 3;

/// Lists the house conventions that each library keeps.
pub fn conventions(run: &AuditRun, catalog: &Catalog, auditor: &Auditor) -> ReportSection {
    let mut libraries = BTreeMap::new();
    for skill in &run.skills {
        if let Some(library) = auditor.index.library(skill.entry) {
            libraries.insert(&skill.entry.library_id, library);
        }
    }

    let mut section = ReportSection::new("HOUSE CONVENTIONS");
    for (id, library) in libraries {
        let title = id.title(catalog.environment());
        let size = text::count(library.size, "skill");
        section.push(format!(
            "{title} ({size}): {}",
            describe_conventions(library)
        ));
    }
    section
}

fn describe_conventions(library: &LibraryProfile) -> String {
    let kept = if library.conventions.is_empty() {
        "none, so the house flags are N/A".to_owned()
    } else {
        comma_separated(&library.conventions)
    };
    if library.suggested.is_empty() {
        return kept;
    }
    format!(
        "{kept}; consider switching on {}",
        comma_separated(&library.suggested)
    )
}

fn comma_separated(conventions: &BTreeSet<Convention>) -> String {
    let names: Vec<String> = conventions.iter().map(ToString::to_string).collect();
    names.join(", ")
}

/// A finding that the published audit counts as a structural flag.
struct StructuralFlag<'a> {
    entry: &'a Entry,
    finding: &'a Finding,
    priority: Priority,
}

/// Lists the structural flags. One that most of a library has gets a single line.
pub fn structure(run: &AuditRun, auditor: &Auditor) -> ReportSection {
    let mut section = ReportSection::new("STRUCTURAL ISSUES");
    for flags in flags_by_library_and_rule(run).values() {
        let first = &flags[0];
        let library = auditor.index.library(first.entry);
        let library_size = library.map_or(0, |library| library.size);
        let flagged_skills = flags.chunk_by(|a, b| a.entry.path == b.entry.path).count();
        if flagged_skills >= MIN_SKILLS_TO_MERGE && flagged_skills * 2 > library_size {
            let subject = format!("{flagged_skills} of {library_size} skills");
            add_merged_flag(&mut section, &subject, first);
        } else {
            for flag in flags {
                add_flag(&mut section, flag);
            }
        }
    }
    section.lines.sort();
    section
}

/// No list is empty, and in each the flags of one skill are next to each other.
fn flags_by_library_and_rule<'a>(
    run: &'a AuditRun,
) -> BTreeMap<(&'a LibraryId, Rule), Vec<StructuralFlag<'a>>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for skill in &run.skills {
        let entry = skill.entry;
        // The section on validation has its one action.
        if entry.why_broken().is_some() {
            continue;
        }
        for finding in skill.open_findings() {
            if let Some(priority) = finding.rule.priority() {
                let group = groups.entry((&entry.library_id, finding.rule)).or_default();
                group.push(StructuralFlag {
                    entry,
                    finding,
                    priority,
                });
            }
        }
    }
    groups
}

fn add_flag(section: &mut ReportSection, flag: &StructuralFlag) {
    let name = flag.entry.full_name();
    let finding = flag.finding;
    section.push(format!(
        "{name}: {} ({}, {})",
        finding.message,
        finding.place(),
        finding.rule.id()
    ));
    if needs_own_action(finding) {
        section.recommend(flag.priority, &name, &finding.message, &finding.repair);
    }
}

/// The size check has an action for each long skill already.
fn needs_own_action(finding: &Finding) -> bool {
    !matches!(finding.rule, Rule::OverHouseLimit | Rule::BodyTooLong)
}

/// Reports the rule of `example` for a group of skills, in the rule's own general words.
fn add_merged_flag(section: &mut ReportSection, subject: &str, example: &StructuralFlag) {
    let rule = example.finding.rule;
    let finds = explain(rule).finds.trim_end_matches('.');
    let problem = format!("{finds} ({})", rule.id());
    section.push(format!("{subject}: {problem}"));
    if needs_own_action(example.finding) {
        section.recommend(example.priority, subject, &problem, &example.finding.repair);
    }
}

/// Lists each pair of skills whose descriptions would answer the same requests.
pub fn duplicate_triggers(run: &AuditRun) -> ReportSection {
    let mut pairs = BTreeMap::new();
    for skill in &run.skills {
        if !has_duplicate_triggers(skill) {
            continue;
        }
        for rival in &skill.audit.trigger_rivals {
            // Each of the two names the other. In order, they make the same key.
            let mut names = [&skill.entry.name, &rival.name];
            names.sort();
            pairs.entry(names).or_insert(&rival.shared);
        }
    }

    let mut section = ReportSection::new("DUPLICATE TRIGGER RISK");
    for ([one, other], shared) in pairs {
        section.push(format!(
            "{one} + {other}: overlapping description phrases — {shared}"
        ));
        section.recommend(
            Priority::P2,
            one,
            &format!("triggers overlap with {other}"),
            "Differentiate the descriptions, or merge the skills.",
        );
    }
    section
}

fn has_duplicate_triggers(skill: &AuditedSkill) -> bool {
    let mut findings = skill.audit.findings.iter();
    findings.any(|finding| finding.rule == Rule::DuplicateTriggers && finding.needs_attention())
}

/// Lists the skills that a project's call graph names and that do not exist.
pub fn call_graph(catalog: &Catalog, auditor: &Auditor) -> ReportSection {
    let mut section = ReportSection::new("CALL GRAPH");
    for found in auditor.catalog_findings(catalog) {
        let finding = found.finding;
        if finding.rule != Rule::CallGraphGap {
            continue;
        }
        let name = finding.evidence.marked();
        let problem = format!("named in {}, no folder", finding.place());
        section.push(format!("{name}: {problem}"));
        section.recommend(Priority::P1, name, &problem, &finding.repair);
    }
    if !Auditor::has_call_graph(catalog) {
        section.push("no call graph declared".to_owned());
    }
    section
}
