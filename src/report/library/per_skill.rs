//! The sections of the health report that have an entry for every skill.

use super::section::ReportSection;
use crate::audit::{Auditor, Criterion, CriterionId, Scores};
use crate::finding::{Convention, Family, Finding, Priority, Risk, Severity};
use crate::report::audit_run::{AuditRun, AuditedSkill};
use crate::report::summary;
use crate::skill::spec::LIBRARY_AUDIT_LINES;

/// A library score this low or lower is critical.
const CRITICAL_SCORE: u8 = 5;

/// With a library score this high or higher, the gaps that remain may be mere polish.
const GOOD_SCORE: u8 = 12;

/// Whether the skill is invalid. Under `--portable`, so is one that the reference validator
/// rejects.
pub fn fails_validation(skill: &AuditedSkill, auditor: &Auditor) -> bool {
    let must_be_portable = auditor.policy.portable;
    !skill.audit.valid || (must_be_portable && skill.audit.not_portable.is_some())
}

/// Says whether each skill passes validation.
pub fn validation(run: &AuditRun, auditor: &Auditor) -> ReportSection {
    let mut section = ReportSection::new("VALIDATION STATUS");
    for skill in &run.skills {
        add_validation(&mut section, skill, auditor);
    }
    section
}

fn add_validation(section: &mut ReportSection, skill: &AuditedSkill, auditor: &Auditor) {
    let name = skill.entry.full_name();
    let fails = fails_validation(skill, auditor);
    if fails && let Some(defect) = first_validation_defect(skill) {
        let problem = first_sentence(&defect.message);
        section.push(format!("✗ {name}: FAILS — {problem}"));
        section.recommend(Priority::P0, &name, problem, &defect.repair);
        return;
    }
    let Some(reason) = &skill.audit.not_portable else {
        section.push(format!("✓ {name}: passes agentskills validate"));
        return;
    };
    if fails {
        section.push(format!("✗ {name}: FAILS — {reason}"));
        return;
    }
    section.push(format!(
        "⚠ {name}: valid, but fails agentskills validate for {reason}"
    ));
    section.recommend(
        Priority::P3,
        &name,
        &format!("not portable: {reason}"),
        "Change it only if it must pass the reference validator.",
    );
}

fn first_validation_defect<'a>(skill: &'a AuditedSkill) -> Option<&'a Finding> {
    skill.audit.findings.iter().find(|finding| {
        finding.rule.family() == Family::Validation && finding.severity != Severity::Note
    })
}

fn first_sentence(text: &str) -> &str {
    text.split(". ").next().unwrap_or(text)
}

/// Gives each skill's length.
pub fn size(run: &AuditRun) -> ReportSection {
    let mut section = ReportSection::new("SIZE CHECK");
    for skill in &run.skills {
        let name = skill.entry.full_name();
        let lines = skill.audit.inventory.lines;
        if lines > LIBRARY_AUDIT_LINES {
            let excess = lines - LIBRARY_AUDIT_LINES;
            section.push(format!("⚠ {name}: {lines} lines — {excess} over limit"));
        } else {
            section.push(format!("✓ {name}: {lines} lines"));
        }
    }
    section
}

/// Gives each skill's library score, and recommends closing its worst gap.
pub fn quality(run: &AuditRun, auditor: &Auditor) -> ReportSection {
    let mut section = ReportSection::new("QUALITY SCORES");
    for skill in &run.skills {
        add_quality(&mut section, skill, auditor);
    }
    section
}

fn add_quality(section: &mut ReportSection, skill: &AuditedSkill, auditor: &Auditor) {
    let name = skill.entry.full_name();
    let scores = &skill.audit.scores;
    let figure = format!("{}/{}", scores.library_score(), Scores::LIBRARY_MAX);
    let gaps_in_words = scores.library_summary();

    if scores.library.is_empty() {
        section.push(format!("{name}: not scored"));
    } else if scores.library_score() == Scores::LIBRARY_MAX {
        section.push(format!("{name}: {figure} ✓"));
    } else if is_critical(skill, auditor) {
        section.push(format!("{name}: {figure} — CRITICAL: {gaps_in_words}"));
    } else {
        section.push(format!("{name}: {figure} — {gaps_in_words}"));
    }

    if let Some(weakest) = scores.library_gaps().first() {
        let problem = format!("{figure}, {gaps_in_words}");
        let priority = quality_priority(skill, auditor);
        section.recommend(priority, &name, &problem, weakest.advice());
    }
}

/// Whether the score deserves the word "critical". The scale was made for libraries that keep
/// the line limit, and is too harsh for that word anywhere else.
fn is_critical(skill: &AuditedSkill, auditor: &Auditor) -> bool {
    let library = auditor.index.library(skill.entry);
    let keeps_line_limit =
        library.is_some_and(|library| library.conventions.contains(&Convention::Limit200));
    keeps_line_limit && skill.audit.scores.library_score() <= CRITICAL_SCORE
}

fn quality_priority(skill: &AuditedSkill, auditor: &Auditor) -> Priority {
    let scores = &skill.audit.scores;
    let lacks_substance = scores.library_gaps().into_iter().any(is_about_substance);
    if is_critical(skill, auditor) {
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
    let verdict = summary::security_line(&skill.audit, skill.review.as_ref());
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
