//! The template audit's reports, in Markdown: one for a single skill, and an overview of many.
//!
//! Their titles and wording follow the published audit, which calls a skill's plugin its "agent".

use std::path::Path;

use super::audit_run::{AuditRun, AuditedSkill};
use super::markup::{self, escape};
use super::page::Page;
use crate::audit::{Audit, Basis, Completeness, Criterion, Mark, Scores};
use crate::catalog::Entry;
use crate::skill;

/// Fills a cell that has nothing to say.
const EMPTY_CELL: &str = "—";

/// Writes the report of one skill, or else the overview and the report of each incomplete skill.
pub fn render(page: &mut Page, run: &AuditRun) {
    if let [only] = run.skills.as_slice() {
        render_skill(page, only);
        return;
    }

    let mut skills: Vec<&AuditedSkill> = run.skills.iter().collect();
    skills.sort_by_cached_key(|skill| (plugin_name(skill.entry), skill.entry.name.clone()));
    markup::heading(page, "## Skill Audit: All Skills");
    render_totals(page, &skills);
    render_results(page, &skills);
    render_stubs(page, &skills);
    render_skills_to_expand(page, &skills);
    for skill in skills {
        if skill.audit.scores.completeness() != Completeness::Complete {
            render_skill(page, skill);
        }
    }
}

fn render_skill(page: &mut Page, skill: &AuditedSkill) {
    let name = escape(&skill.entry.name);
    let plugin = escape(&plugin_name(skill.entry));
    markup::heading(page, &format!("## Skill Audit: {name} ({plugin})"));
    render_summary(page, &skill.audit.scores);
    render_criteria(page, skill);
    render_recommendations(page, &skill.audit);
}

fn render_summary(page: &mut Page, scores: &Scores) {
    markup::heading(page, "### Summary");
    page.plain(format!("- **Lines:** {} (target: 100–500)", scores.lines));
    page.plain(format!(
        "- **Quality score:** {} criteria met{}",
        score_figure(scores),
        unmarked_criteria(scores)
    ));
    page.plain(format!("- **State:** {}", scores.state_in_words()));
}

/// A remark such as ` (1 N/A, 2 not checked)`, or nothing if every criterion was marked.
fn unmarked_criteria(scores: &Scores) -> String {
    let mut counts = Vec::new();
    for mark in [Mark::NotApplicable, Mark::NotChecked] {
        let count = scores.count(mark);
        if count > 0 {
            counts.push(format!("{count} {}", mark_label(mark)));
        }
    }
    if counts.is_empty() {
        return String::new();
    }
    format!(" ({})", counts.join(", "))
}

fn render_criteria(page: &mut Page, skill: &AuditedSkill) {
    let mut rows = Vec::new();
    for (number, criterion) in (1..).zip(skill.audit.scores.shown_template(&skill.entry.name)) {
        rows.push([
            format!("{number}"),
            criterion.id.label().to_owned(),
            mark_label(criterion.mark).to_owned(),
            evidence_cell(criterion),
        ]);
    }
    markup::heading(page, "### Criteria");
    markup::table(page, ["#", "Criterion", "Status", "Evidence"], rows);
    page.plain(
        "Criteria 4 to 7 describe a procedure: \
         a reference skill can miss them without being defective.",
    );
}

fn mark_label(mark: Mark) -> &'static str {
    match mark {
        Mark::Met => "✅",
        Mark::Partial => "⚠️",
        Mark::Missing => "❌",
        Mark::NotApplicable => "N/A",
        Mark::NotChecked => "not checked",
    }
}

/// The evidence, its line, and what it rests on unless that is a plain fact.
fn evidence_cell(criterion: &Criterion) -> String {
    let mut cell = criterion.evidence.to_string();
    if let Some(line) = criterion.line {
        cell += &format!(", line {line}");
    }
    if criterion.basis != Basis::Fact {
        cell += &format!(" ({})", criterion.basis);
    }
    cell
}

fn render_recommendations(page: &mut Page, audit: &Audit) {
    markup::heading(page, "### Recommended Actions");
    if audit.scores.template.is_empty() {
        // The skill could not be read, and its worst finding says why.
        let action = match audit.findings.first() {
            Some(finding) => &finding.message,
            None => "Add a SKILL.md.",
        };
        page.plain(format!("1. {}", escape(action)));
        return;
    }

    let gaps = audit.scores.template_gaps();
    if gaps.is_empty() {
        page.plain("None.");
    }
    for (number, gap) in (1..).zip(gaps) {
        let label = gap.id.label();
        let evidence = escape(&gap.evidence);
        page.plain(format!("{number}. {label} ({evidence}): {}", gap.advice()));
    }
}

fn render_totals(page: &mut Page, skills: &[&AuditedSkill]) {
    let complete = skills_that_are(Completeness::Complete, skills).len();
    let incomplete = skills_that_are(Completeness::NeedsExpansion, skills);
    let is_near = |skill: &&&AuditedSkill| skill.audit.scores.is_nearly_complete();
    let nearly_complete = incomplete.iter().filter(is_near).count();
    let to_expand = incomplete.len() - nearly_complete;
    let stubs = skills_that_are(Completeness::Stub, skills).len();
    markup::heading(page, "### Summary");
    page.plain(format!("- **Total skills:** {}", skills.len()));
    page.plain(format!("- **Complete (10+/12):** {complete}"));
    if nearly_complete > 0 {
        page.plain(format!(
            "- **10+/12, but a criterion is missing:** {nearly_complete}"
        ));
    }
    page.plain(format!("- **Needs expansion (6–9/12):** {to_expand}"));
    page.plain(format!("- **Stubs (<6/12 or <50 lines):** {stubs}"));
}

fn render_results(page: &mut Page, skills: &[&AuditedSkill]) {
    let mut rows = Vec::new();
    for skill in skills {
        let [plugin, name, lines] = leading_cells(skill);
        let scores = &skill.audit.scores;
        let state = match scores.completeness() {
            _ if scores.is_nearly_complete() => scores.state_in_words(),
            Completeness::NeedsExpansion => "Expand".to_owned(),
            completeness => completeness.to_string(),
        };
        let top_issue = match scores.template_gaps().first() {
            Some(gap) => format!("{}: {}", gap.id.label(), gap.evidence),
            None => EMPTY_CELL.to_owned(),
        };
        rows.push([plugin, name, lines, score_figure(scores), state, top_issue]);
    }
    let header = ["Agent", "Skill", "Lines", "Score", "State", "Top issue"];
    markup::heading(page, "### Results");
    markup::table(page, header, rows);
}

fn render_stubs(page: &mut Page, skills: &[&AuditedSkill]) {
    let stubs = skills_that_are(Completeness::Stub, skills);
    let rows = stubs.into_iter().map(leading_cells);
    markup::heading(page, "### Stubs (need full rewrite)");
    markup::table(page, ["Agent", "Skill", "Lines"], rows);
}

fn render_skills_to_expand(page: &mut Page, skills: &[&AuditedSkill]) {
    let mut to_expand = skills_that_are(Completeness::NeedsExpansion, skills);
    to_expand.sort_by_key(|skill| skill.audit.scores.template_score());

    let mut rows = Vec::new();
    for skill in to_expand {
        let [plugin, name, lines] = leading_cells(skill);
        let scores = &skill.audit.scores;
        rows.push([
            plugin,
            name,
            lines,
            score_figure(scores),
            worst_gaps(scores),
        ]);
    }
    let header = ["Agent", "Skill", "Lines", "Score", "Missing criteria"];
    markup::heading(page, "### Needs Expansion (prioritised)");
    markup::table(page, header, rows);
}

/// The names of the criteria that have the same mark as the most important gap.
fn worst_gaps(scores: &Scores) -> String {
    let gaps = scores.template_gaps();
    let Some(worst) = gaps.first() else {
        return String::new();
    };
    let labels: Vec<&str> = gaps
        .iter()
        .filter(|gap| gap.mark == worst.mark)
        .map(|gap| gap.id.label())
        .collect();
    labels.join(", ")
}

fn skills_that_are<'a>(
    completeness: Completeness,
    skills: &[&'a AuditedSkill<'a>],
) -> Vec<&'a AuditedSkill<'a>> {
    skills
        .iter()
        .copied()
        .filter(|skill| skill.audit.scores.completeness() == completeness)
        .collect()
}

/// The columns "Agent", "Skill" and "Lines", which every table of the overview starts with.
fn leading_cells(skill: &AuditedSkill) -> [String; 3] {
    [
        plugin_name(skill.entry),
        skill.entry.name.clone(),
        skill.audit.scores.lines.to_string(),
    ]
}

fn score_figure(scores: &Scores) -> String {
    format!("{}/{}", scores.template_score(), Scores::TEMPLATE_MAX)
}

/// The name of the plugin that holds the skill, be it installed or a checkout.
fn plugin_name(entry: &Entry) -> String {
    if let Some(plugin) = entry.plugin() {
        return plugin.name.clone();
    }
    let mut routes = entry.routes.iter();
    if let Some(folder) = routes.find_map(|route| route.plugin_folder.as_deref()) {
        return skill::file_name(folder);
    }
    match plugin_folder_by_position(entry.folder()) {
        Some(folder) => skill::file_name(folder),
        None => EMPTY_CELL.to_owned(),
    }
}

/// The folder `PLUGIN` in `plugins/PLUGIN/skills/NAME` or `plugins/GROUP/PLUGIN/skills/NAME`.
fn plugin_folder_by_position(skill_folder: &Path) -> Option<&Path> {
    let candidate = skill_folder.parent()?.parent()?;
    let mut folders_above = candidate.ancestors().skip(1).take(2);
    let is_among_plugins = folders_above.any(|folder| folder.ends_with("plugins"));
    is_among_plugins.then_some(candidate)
}
