//! The default report of `audit`: the findings, then each skill's scores, then the totals.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::audit_run::{AuditRun, AuditedSkill};
use super::badge::Badge;
use super::line::Line;
use super::page::Page;
use super::tone::Tone;
use super::{diagnostic, review_coverage, summary};
use crate::audit::{Scores, SecurityVerdict};
use crate::config::Environment;
use crate::finding::{Finding, Rule, Severity, explain};
use crate::powers::Powers;
use crate::text;

/// In a table of skills, a longer name is cut.
const MAX_NAME_WIDTH: usize = 48;

/// With more skills than this, each rule's notes get one line.
const MAX_SKILLS_WITH_NOTES: usize = 5;

/// With more skills than this, only those that are not safe get a row.
const MAX_ROWS: usize = 50;

const CAVEAT: &str = "Scores marked ~ are estimates, and the security check is a pattern scan. \
                      `skilltop rules ID` explains a rule.";

/// Writes the whole report. `powers` are those of its skill, if it has only one.
pub fn render(page: &mut Page, run: &AuditRun, powers: &Powers, environment: &Environment) {
    let counts_notes = run.skills.len() > MAX_SKILLS_WITH_NOTES && !run.narrowing.asks_for_notes();
    let mut counted: BTreeMap<Rule, usize> = BTreeMap::new();
    for located in run.located_findings() {
        if counts_notes && is_minor(located.finding) {
            *counted.entry(located.finding.rule).or_default() += 1;
        } else {
            diagnostic::render(page, &located, environment);
        }
    }
    render_note_counts(page, counted);
    page.gap();
    match run.skills.as_slice() {
        [only] => render_single_skill(page, only, powers),
        many if many.len() > MAX_ROWS => render_overview(page, many),
        several => render_skill_table(page, several.iter().collect()),
    }
    page.gap();
    render_totals(page, run);
}

/// A note that keeps a skill from being safe is always shown, since it is the verdict's reason.
fn is_minor(finding: &Finding) -> bool {
    finding.acknowledged || (finding.severity == Severity::Note && !finding.asks_for_review())
}

fn render_note_counts(page: &mut Page, counted: BTreeMap<Rule, usize>) {
    let mut counted: Vec<_> = counted.into_iter().collect();
    counted.sort_by_key(|(_, count)| Reverse(*count));
    let Some(id_width) = counted.iter().map(|(rule, _)| rule.id().len()).max() else {
        return;
    };
    page.heading("Notes");
    for (rule, count) in counted {
        let row = Line::new(format!("{count:>6}  "), Tone::Plain)
            .column(rule.id(), id_width + 2, Tone::Strong)
            .then(first_sentence(&explain(rule).finds), Tone::Dim);
        page.push(row.fit(page.width));
    }
    page.wrapped(Line::new(
        "`--rule ID` shows a rule's notes, and `--severity note` all of them.",
        Tone::Dim,
    ));
}

/// The skills that are not safe, and the average scores of all.
fn render_overview(page: &mut Page, skills: &[AuditedSkill]) {
    let unsafe_skills = skills
        .iter()
        .filter(|skill| skill.audit.security != SecurityVerdict::Safe);
    render_skill_table(page, unsafe_skills.collect());
    let scores = skills.iter().map(|skill| &skill.audit.scores);
    let scored: Vec<&Scores> = scores
        .filter(|scores| !scores.template.is_empty())
        .collect();
    let average = |score_of: fn(&Scores) -> u8| {
        let sum: f64 = scored
            .iter()
            .map(|scores| f64::from(score_of(scores)))
            .sum();
        sum / scored.len().max(1) as f64
    };
    page.wrapped(Line::plain(format!(
        "On average, template ~{:.1}/{} and library ~{:.1}/{}. `--report template` and `--report library` give each skill's.",
        average(Scores::template_score),
        Scores::TEMPLATE_MAX,
        average(Scores::library_score),
        Scores::LIBRARY_MAX
    )));
}

fn render_single_skill(page: &mut Page, skill: &AuditedSkill, powers: &Powers) {
    let audit = &skill.audit;
    let review = skill.review.as_ref();
    let bullet = Badge::of_counts(audit.counts()).bullet();
    page.push(bullet.then(skill.entry.full_name(), Tone::Strong));
    summary::render_scores(page, &audit.scores);
    summary::render_security(page, audit, review, powers);
    if let Some(review) = review {
        review_coverage::render(page, review);
    }
}

fn render_skill_table(page: &mut Page, skills: Vec<&AuditedSkill>) {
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
        .join(summary::verdict_line(audit.security, skill.review.as_ref()))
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
        scores.state_in_brief(),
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

fn first_sentence(text: &str) -> &str {
    text.split_inclusive(". ").next().unwrap_or(text).trim_end()
}
