//! The sections of the health report that have an entry for every skill.

use std::borrow::Cow;

use super::section::ReportSection;
use crate::audit::{Criterion, CriterionId, Scores};
use crate::finding::{Family, Finding, Priority, Risk};
use crate::report::audit_run::{AuditRun, AuditedSkill};
use crate::report::summary;
use crate::skill::spec::LIBRARY_AUDIT_LINES;
use crate::text;

/// A library score this low or lower is critical.
const CRITICAL_SCORE: u8 = 5;

/// With a library score this high or higher, the gaps that remain may be mere polish.
const GOOD_SCORE: u8 = 12;

/// How many skills an action for a group of them names.
const MAX_NAMED: usize = 5;

/// Whether the skill is invalid, or the reference validator rejects it.
pub fn fails_validation(skill: &AuditedSkill) -> bool {
    !skill.audit.valid || skill.audit.not_portable.is_some()
}

/// Says whether each skill passes validation. Those that fail only for a host's own keys share one action.
pub fn validation(run: &AuditRun) -> ReportSection {
    let mut section = ReportSection::new("VALIDATION STATUS");
    let mut with_host_keys = Vec::new();
    for skill in &run.skills {
        let name = skill.entry.full_name();
        let audit = &skill.audit;
        if !audit.valid
            && let Some(defect) = first_validation_defect(skill)
        {
            let problem = first_sentence(&defect.message);
            section.push(format!("✗ {name}: FAILS — {problem}"));
            section.recommend(Priority::P0, &name, problem, &defect.repair);
        } else if let Some(reason) = &audit.not_portable {
            section.push(format!("✗ {name}: FAILS — {reason}"));
            if audit.valid && reason.is_for_host_keys() {
                with_host_keys.push(name);
            } else {
                let repair = "Keep to the specification's six keys, in block style; your own go under `metadata`.";
                section.recommend(Priority::P0, &name, &reason.to_string(), repair);
            }
        } else {
            section.push(format!("✓ {name}: passes agentskills validate"));
        }
    }
    if !with_host_keys.is_empty() {
        section.recommend(
            Priority::P0,
            &group_in_words(&with_host_keys),
            "rejected only for a host's own keys",
            "Remove them if the skill must pass the reference validator; their hosts need them.",
        );
    }
    section
}

fn group_in_words(names: &[Cow<str>]) -> String {
    match names {
        [only] => only.to_string(),
        few if few.len() <= MAX_NAMED => format!("{} skills ({})", few.len(), few.join(", ")),
        many => format!(
            "{} skills ({}, …)",
            many.len(),
            many[..MAX_NAMED].join(", ")
        ),
    }
}

fn first_validation_defect<'a>(skill: &'a AuditedSkill) -> Option<&'a Finding> {
    let mut findings = skill.audit.findings.iter();
    findings.find(|finding| finding.rule.family() == Family::Validation)
}

fn first_sentence(text: &str) -> &str {
    text.split(". ").next().unwrap_or(text)
}

/// Gives each skill's length, and asks for a long one to be shortened.
pub fn size(run: &AuditRun) -> ReportSection {
    let mut section = ReportSection::new("SIZE CHECK");
    for skill in &run.skills {
        let name = skill.entry.full_name();
        let lines = skill.audit.inventory.lines;
        if skill.audit.scores.library.is_empty() {
            section.push(format!("– {name}: no file to measure"));
        } else if lines > LIBRARY_AUDIT_LINES {
            let excess = lines - LIBRARY_AUDIT_LINES;
            section.push(format!("⚠ {name}: {lines} lines — {excess} over limit"));
            section.recommend(
                Priority::P1,
                &name,
                &format!("{lines} lines, {excess} over the limit of {LIBRARY_AUDIT_LINES}"),
                "Split or compress it: move what only some tasks need into references/.",
            );
        } else {
            section.push(format!("✓ {name}: {}", text::count(lines, "line")));
        }
    }
    section
}

/// Gives each skill's library score, and recommends closing its worst gap.
pub fn quality(run: &AuditRun) -> ReportSection {
    let mut section = ReportSection::new("QUALITY SCORES");
    for skill in &run.skills {
        add_quality(&mut section, skill);
    }
    section
}

fn add_quality(section: &mut ReportSection, skill: &AuditedSkill) {
    let name = skill.entry.full_name();
    let scores = &skill.audit.scores;
    let figure = format!("{}/{}", scores.library_score(), Scores::LIBRARY_MAX);
    let gaps_in_words = scores.library_summary();

    if scores.library.is_empty() {
        section.push(format!("{name}: not scored"));
    } else if scores.library_score() == Scores::LIBRARY_MAX {
        section.push(format!("{name}: {figure} ✓"));
    } else if is_critical(skill) {
        section.push(format!("{name}: {figure} — CRITICAL: {gaps_in_words}"));
    } else {
        section.push(format!("{name}: {figure} — {gaps_in_words}"));
    }

    if let Some(weakest) = scores.library_gaps().first() {
        let problem = format!("{figure}, {gaps_in_words}");
        let priority = quality_priority(skill);
        let repair = if is_critical(skill) {
            "Rewrite it, or deprecate it if it is no longer needed."
        } else {
            weakest.advice()
        };
        section.recommend(priority, &name, &problem, repair);
    }
}

fn is_critical(skill: &AuditedSkill) -> bool {
    skill.audit.scores.library_score() <= CRITICAL_SCORE
}

fn quality_priority(skill: &AuditedSkill) -> Priority {
    let scores = &skill.audit.scores;
    let lacks_substance = scores.library_gaps().into_iter().any(is_about_substance);
    if is_critical(skill) {
        Priority::P1
    } else if scores.library_score() < GOOD_SCORE || lacks_substance {
        Priority::P2
    } else {
        Priority::P3
    }
}

/// Whether the criterion is about what the skill teaches, rather than how it is worded.
fn is_about_substance(criterion: &Criterion) -> bool {
    matches!(
        criterion.id,
        CriterionId::Workflow
            | CriterionId::Gotchas
            | CriterionId::OutputFormat
            | CriterionId::Examples
    )
}

/// Gives each skill's security verdict and findings.
pub fn security(run: &AuditRun) -> ReportSection {
    let mut section = ReportSection::new("SECURITY");
    for skill in &run.skills {
        section.push(risk_counts(skill));
        section.push(security_verdicts(skill));
        add_security_findings(&mut section, skill);
    }
    section
}

fn risk_counts(skill: &AuditedSkill) -> String {
    let count = |risk| {
        let findings = skill.open_findings();
        findings
            .filter(|finding| finding.risk == Some(risk))
            .count()
    };
    format!(
        "{} | Files: {} | Critical: {} | High: {} | Medium: {} | Low: {}",
        skill.entry.full_name(),
        skill.audit.inventory.files.len(),
        count(Risk::Critical),
        count(Risk::High),
        count(Risk::Medium),
        count(Risk::Low)
    )
}

/// Whether the skill respects the hierarchy of instructions, and whether it is safe.
fn security_verdicts(skill: &AuditedSkill) -> String {
    let is_violated = skill
        .open_findings()
        .any(|finding| finding.risk == Some(Risk::Critical) && finding.rule.threatens_hierarchy());
    let hierarchy = if is_violated { "VIOLATED" } else { "INTACT" };
    let verdict = summary::verdict_line(skill.audit.security, skill.review.as_ref());
    format!("  Hierarchy: {hierarchy} | Verdict: {verdict}")
}

fn add_security_findings(section: &mut ReportSection, skill: &AuditedSkill) {
    let name = skill.entry.full_name();
    for finding in skill.open_findings() {
        let Some(risk) = finding.risk else {
            continue;
        };
        let label = risk.to_string().to_uppercase();
        let problem = format!("{}: {}", finding.place(), finding.message);
        let code = finding.code.unwrap_or_default();
        section.push(format!("  {label}: {problem} ({code})"));
        section.recommend(risk_priority(risk), &name, &problem, &finding.repair);
    }
}

fn risk_priority(risk: Risk) -> Priority {
    match risk {
        Risk::Critical => Priority::P0,
        Risk::High => Priority::P1,
        Risk::Medium => Priority::P2,
        Risk::Low => Priority::P3,
    }
}
