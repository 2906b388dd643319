//! The template audit's two Markdown reports.

use super::markup::{escape, heading, table};
use super::{AuditRun, AuditedSkill, Page};
use crate::audit::{Basis, Criterion, Mark, Scores, State};
use crate::catalog::Entry;
use crate::skill;

pub fn render(page: &mut Page, run: &AuditRun) {
    match &run.skills[..] {
        [only] => one(page, only),
        _ => all(page, run),
    }
}

/// The plugin above the skill.
fn parent(entry: &Entry) -> String {
    let folder = entry
        .routes
        .iter()
        .find_map(|route| route.plugin_folder.as_deref());
    let under_plugins = entry.folder().ancestors().nth(2).filter(|folder| {
        folder
            .ancestors()
            .skip(1)
            .take(2)
            .any(|it| it.ends_with("plugins"))
    });
    entry
        .plugin()
        .map(|plugin| plugin.name.clone())
        .or(folder.or(under_plugins).map(skill::file_name))
        .unwrap_or("—".to_owned())
}

fn one(page: &mut Page, AuditedSkill { entry, audit, .. }: &AuditedSkill) {
    let scores = &audit.scores;
    heading(
        page,
        &format!(
            "## Skill Audit: {} ({})",
            escape(&entry.name),
            escape(&parent(entry))
        ),
    );
    heading(page, "### Summary");
    let remarks = [
        (Mark::NotApplicable, "N/A"),
        (Mark::NotChecked, "not checked"),
    ]
    .map(|(mark, word)| (scores.count(mark), word));
    let remarks: Vec<_> = remarks
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, word)| format!("{count} {word}"))
        .collect();
    let remarks = if remarks.is_empty() {
        String::new()
    } else {
        format!(" ({})", remarks.join(", "))
    };
    page.plain(format!("- **Lines:** {} (target: 100–500)", scores.lines));
    page.plain(format!(
        "- **Quality score:** {}/12 criteria met{remarks}",
        scores.template_score()
    ));
    page.plain(format!("- **State:** {}", scores.state()));
    heading(page, "### Criteria");
    let shown = scores
        .template
        .iter()
        .enumerate()
        .filter(|(index, _)| *index < 12 || entry.name == "bootstrap");
    table(
        page,
        ["#", "Criterion", "Status", "Evidence"],
        shown.map(|(index, it)| {
            [
                (index + 1).to_string(),
                it.question.label.to_owned(),
                status(it).to_owned(),
                evidence(it),
            ]
        }),
    );
    page.plain("Criteria 4 to 7 describe a procedure: a reference skill can miss them without being defective.");
    heading(page, "### Recommended Actions");
    let gaps = scores.template_gaps();
    for (index, gap) in gaps.iter().enumerate() {
        page.plain(format!(
            "{}. {} ({}): {}",
            index + 1,
            gap.question.label,
            escape(&gap.evidence),
            gap.action()
        ));
    }
    if scores.template.is_empty() {
        page.plain(format!(
            "1. {}",
            escape(
                audit
                    .findings
                    .first()
                    .map_or("Add a SKILL.md.", |finding| &finding.message)
            )
        ));
    } else if gaps.is_empty() {
        page.plain("None.");
    }
}

fn status(criterion: &Criterion) -> &'static str {
    match criterion.mark {
        Mark::Met => "✅",
        Mark::Partial => "⚠️",
        Mark::Missing => "❌",
        Mark::NotApplicable => "N/A",
        Mark::NotChecked => "not checked",
    }
}

fn evidence(criterion: &Criterion) -> String {
    let line = criterion
        .line
        .map(|line| format!(", line {line}"))
        .unwrap_or_default();
    let basis = if criterion.basis == Basis::Fact {
        String::new()
    } else {
        format!(" ({})", criterion.basis)
    };
    format!("{}{line}{basis}", criterion.evidence)
}

fn all(page: &mut Page, run: &AuditRun) {
    let mut skills: Vec<_> = run.skills.iter().collect();
    skills.sort_by_cached_key(|skill| (parent(skill.entry), skill.entry.name.clone()));
    let in_state = |state: State| -> Vec<&AuditedSkill> {
        skills
            .iter()
            .copied()
            .filter(|skill| skill.audit.scores.state() == state)
            .collect()
    };
    let score = |scores: &Scores| format!("{}/12", scores.template_score());
    let identity = |skill: &AuditedSkill| {
        (
            parent(skill.entry),
            skill.entry.name.clone(),
            skill.audit.scores.lines.to_string(),
        )
    };
    heading(page, "## Skill Audit: All Skills");
    heading(page, "### Summary");
    page.plain(format!("- **Total skills:** {}", skills.len()));
    page.plain(format!(
        "- **Complete (10+/12):** {}",
        in_state(State::Complete).len()
    ));
    page.plain(format!(
        "- **Needs expansion (6–9/12):** {}",
        in_state(State::NeedsExpansion).len()
    ));
    page.plain(format!(
        "- **Stubs (<6/12 or <50 lines):** {}",
        in_state(State::Stub).len()
    ));
    heading(page, "### Results");
    let result = |skill: &&AuditedSkill| {
        let ((agent, name, lines), scores) = (identity(skill), &skill.audit.scores);
        let state = if scores.state() == State::NeedsExpansion {
            "Expand".to_owned()
        } else {
            scores.state().to_string()
        };
        [
            agent,
            name,
            lines,
            score(scores),
            state,
            scores
                .template_gaps()
                .first()
                .map_or("—".to_owned(), |gap| {
                    format!("{}: {}", gap.question.label, gap.evidence)
                }),
        ]
    };
    table(
        page,
        ["Agent", "Skill", "Lines", "Score", "State", "Top issue"],
        skills.iter().map(result),
    );
    heading(page, "### Stubs (need full rewrite)");
    table(
        page,
        ["Agent", "Skill", "Lines"],
        in_state(State::Stub)
            .into_iter()
            .map(|skill| identity(skill).into()),
    );
    heading(page, "### Needs Expansion (prioritised)");
    let mut to_expand = in_state(State::NeedsExpansion);
    to_expand.sort_by_key(|skill| skill.audit.scores.template_score());
    let missing = |skill: &AuditedSkill| {
        let ((agent, name, lines), gaps) = (identity(skill), skill.audit.scores.template_gaps());
        let worst: Vec<_> = gaps
            .iter()
            .filter(|gap| gap.mark == gaps[0].mark)
            .map(|gap| gap.question.label)
            .collect();
        [
            agent,
            name,
            lines,
            score(&skill.audit.scores),
            worst.join(", "),
        ]
    };
    table(
        page,
        ["Agent", "Skill", "Lines", "Score", "Missing criteria"],
        to_expand.into_iter().map(missing),
    );
    skills
        .iter()
        .filter(|skill| skill.audit.scores.state() != State::Complete)
        .for_each(|skill| one(page, skill));
}
