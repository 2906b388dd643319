//! The library audit's health report.
//!
//! Its titles and wording follow the published audit, `validate-skills`. Each section is built as
//! a value, with the actions that it calls for, and the last section lists all those actions.

mod across_skills;
mod per_skill;
mod section;

use jiff::civil::Date;

use self::section::{RecommendedAction, ReportSection};
use super::audit_run::AuditRun;
use super::line::Line;
use super::page::Page;
use super::tone::Tone;
use crate::audit::{Auditor, Scores};
use crate::catalog::Catalog;
use crate::finding::Priority;
use crate::skill::spec::LIBRARY_AUDIT_LINES;

/// Writes the whole report.
pub fn render(page: &mut Page, run: &AuditRun, catalog: &Catalog, auditor: &Auditor) {
    let today = jiff::ZonedDateTime::now().date();
    render_header(page, run, today);

    let sections = [
        across_skills::conventions(run, catalog, auditor),
        per_skill::validation(run),
        per_skill::size(run),
        per_skill::quality(run),
        across_skills::structure(run, auditor),
        across_skills::duplicate_triggers(run),
        per_skill::security(run),
        across_skills::call_graph(catalog, auditor),
    ];
    let mut actions = Vec::new();
    for section in sections {
        section.render(page);
        actions.extend(section.actions);
    }
    actions.sort_by(|a, b| (a.priority, &a.subject).cmp(&(b.priority, &b.subject)));
    render_actions(page, &actions);

    page.gap();
    page.plain(format!("Validation complete: {today}"));
    render_skill_totals(page, run);
    render_action_totals(page, &actions);
    page.plain("No files were modified.");
}

fn render_header(page: &mut Page, run: &AuditRun, today: Date) {
    page.push(Line::new("Skill Library Health Report", Tone::Heading));
    page.plain("============================");
    page.plain(format!("Generated: {today}"));
    page.plain(format!("Skills checked: {}", run.skills.len()));
}

fn render_actions(page: &mut Page, actions: &[RecommendedAction]) {
    let mut section = ReportSection::new("RECOMMENDED ACTIONS (priority order)");
    section.lines = actions.iter().map(ToString::to_string).collect();
    section.render(page);
}

fn render_skill_totals(page: &mut Page, run: &AuditRun) {
    let mut failing = 0;
    let mut too_long = 0;
    let mut points = 0;
    for skill in &run.skills {
        if per_skill::fails_validation(skill) {
            failing += 1;
        }
        if skill.audit.inventory.lines > LIBRARY_AUDIT_LINES {
            too_long += 1;
        }
        points += usize::from(skill.audit.scores.library_score());
    }
    let average = points as f64 / run.skills.len().max(1) as f64;

    page.plain(format!("Skills checked: {}", run.skills.len()));
    page.plain(format!(
        "P0 failures: {failing} (agentskills validate failed)"
    ));
    page.plain(format!("Over {LIBRARY_AUDIT_LINES} lines: {too_long}"));
    page.plain(format!(
        "Average quality score: {average:.1}/{}",
        Scores::LIBRARY_MAX
    ));
}

fn render_action_totals(page: &mut Page, actions: &[RecommendedAction]) {
    let mut counts = Vec::new();
    for priority in [Priority::P0, Priority::P1, Priority::P2, Priority::P3] {
        let matching = actions.iter().filter(|action| action.priority == priority);
        counts.push(format!("{priority}: {}", matching.count()));
    }
    page.plain(format!(
        "Recommended actions: {} ({})",
        actions.len(),
        counts.join(", ")
    ));
}
