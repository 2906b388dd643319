//! The default report of `audit`: every finding, then each skill's scores, then the totals.

use super::audit_run::{AuditRun, AuditedSkill};
use super::badge::Badge;
use super::line::Line;
use super::page::Page;
use super::tone::Tone;
use super::{diagnostic, review_coverage, summary};
use crate::audit::{Scores, SecurityVerdict};
use crate::config::Environment;
use crate::text;

/// In a table of skills, a longer name is cut.
const MAX_NAME_WIDTH: usize = 48;

const CAVEAT: &str = "Scores marked ~ are estimates, and the security check is a pattern scan. \
                      `skilltop rules ID` explains a rule.";

/// Writes the whole report.
pub fn render(page: &mut Page, run: &AuditRun, environment: &Environment) {
    for located in run.located_findings() {
        diagnostic::render(page, &located, environment);
    }
    page.gap();
    match run.skills.as_slice() {
        [only] => render_single_skill(page, only),
        several => render_skill_table(page, several),
    }
    page.gap();
    render_totals(page, run);
}

fn render_single_skill(page: &mut Page, skill: &AuditedSkill) {
    let audit = &skill.audit;
    let review = skill.review.as_ref();
    let bullet = Badge::of_counts(audit.counts()).bullet();
    page.push(bullet.then(skill.entry.full_name(), Tone::Strong));
    summary::render_scores(page, &audit.scores);
    page.field("Security", summary::security_line(audit, review));
    if let Some(review) = review {
        review_coverage::render(page, review);
    }
}

fn render_skill_table(page: &mut Page, skills: &[AuditedSkill]) {
    let name_widths = skills
        .iter()
        .map(|skill| text::width(&skill.entry.full_name()));
    let name_width = name_widths.max().unwrap_or(0).min(MAX_NAME_WIDTH);
    for skill in skills {
        page.push(skill_row(skill, name_width));
        if let Some(review) = &skill.review {
            review_coverage::render(page, review);
        }
    }
}

/// A skill's name and scores, and its security verdict unless that is safe.
fn skill_row(skill: &AuditedSkill, name_width: usize) -> Line {
    let audit = &skill.audit;
    let row = Badge::of_counts(audit.counts())
        .bullet()
        .column(skill.entry.full_name(), name_width, Tone::Strong)
        .then(score_columns(&audit.scores), Tone::Plain);
    if audit.security == SecurityVerdict::Safe {
        return row;
    }
    row.then("  ", Tone::Plain)
        .join(summary::security_line(audit, skill.review.as_ref()))
}

/// Both scores at a fixed width, or nothing for a skill that could not be scored.
fn score_columns(scores: &Scores) -> String {
    if scores.template.is_empty() {
        return String::new();
    }
    format!(
        "  template ~{:>2}/{} {:<15}  library ~{:>2}/{}",
        scores.template_score(),
        Scores::TEMPLATE_MAX,
        scores.completeness().to_string().to_lowercase(),
        scores.library_score(),
        Scores::LIBRARY_MAX
    )
}

fn render_totals(page: &mut Page, run: &AuditRun) {
    let skills = text::count(run.skills.len(), "skill");
    let mut totals = format!("{skills}: {}", summary::counts_in_words(run.counts()));
    if run.baselined > 0 {
        totals += &format!("; {} in the baseline", run.baselined);
    }
    page.push(Line::new(totals, Tone::Strong));
    page.wrapped(Line::new(CAVEAT, Tone::Dim));
}
