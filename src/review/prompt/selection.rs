//! Chooses which parts of a skill each pass is shown. What is added first is the last to be cut.

use super::audit_summary::{estimated_criteria, rule_results};
use super::material::Material;
use super::subject::ReviewSubject;
use crate::catalog::Entry;
use crate::markdown::Document;
use crate::review::pass::ReviewPass;
use crate::skill::Skill;
use crate::text::Pattern;

/// How many lines of the body count as its opening, if no section starts earlier.
const MAX_OPENING_LINES: usize = 30;
/// With more references than this, the prose probe skims all but the largest.
const MAX_REFERENCES_WITHOUT_SKIMMING: usize = 3;
/// How many of the largest references are never skimmed.
const UNSKIMMED_REFERENCES: usize = 2;
/// How many lines are shown of a reference that is skimmed.
const SKIMMED_LINES: usize = 60;
/// How many of the bundle's file names each line is searched for.
const MAX_FILE_NAMES: usize = 200;

/// Matches a line that uses the skill's arguments or a tool, which the frontmatter should declare.
static USES_ARGUMENTS_OR_TOOLS: Pattern = Pattern::new(concat!(
    r"\$\{?ARGUMENTS|\$[0-9]|(?i:\barguments\b)",
    // An MCP tool, or a built-in one.
    r"|mcp__",
    r"|\b(?:Bash|Read|Write|Edit|Grep|Glob|WebFetch|WebSearch|Agent|Task|AskUserQuestion)\b",
    // A shell command.
    r"|\b(?:[Rr]un|git|npm|npx|python3?|curl|gh) ",
));

/// Matches a heading, or a line that depends on something outside SKILL.md.
static HEADING_OR_DEPENDENCY: Pattern = Pattern::new(concat!(
    r"(?i)^#+ ",
    r"|prereq|requires|install|mcp",
    // A bundled file.
    r"|\b(?:references|scripts|assets|templates)/",
    // A package manager.
    r"|\b(?:pip|npm|npx|brew|apt|uv) ",
    // An environment variable.
    r"|\b(?-i:[A-Z]+_[A-Z_]+)\b",
));

/// Adds all that `pass` is shown to `material`.
pub fn add_material(pass: ReviewPass, subject: &ReviewSubject, material: &mut Material) {
    let ReviewSubject { skill, audit, .. } = *subject;
    match pass {
        ReviewPass::Judge => material.add_block("estimates", &estimated_criteria(audit)),
        _ => material.add_block("sweep", &rule_results(skill, audit)),
    }
    match pass {
        ReviewPass::Routing => add_for_routing(subject, material),
        ReviewPass::Instructions => material.add_lines(&skill.main, skill.body_lines()),
        ReviewPass::Prose => add_for_prose(skill, material),
        ReviewPass::Bundle => add_for_bundle(skill, material),
        ReviewPass::Judge => add_for_judge(subject, material),
    }
}

/// The frontmatter, the body's opening, the lines that use arguments or tools, and the siblings.
fn add_for_routing(subject: &ReviewSubject, material: &mut Material) {
    let source = &subject.skill.main.source;
    let opening_end = opening_end(subject.skill);
    let lines = (0..source.line_count()).filter(|&index| {
        index < opening_end || USES_ARGUMENTS_OR_TOOLS.is_match(source.line(index))
    });
    material.add_lines(&subject.skill.main, lines);
    add_siblings(subject, material);
}

/// The index of the first line after the body's opening.
fn opening_end(skill: &Skill) -> usize {
    let limit = skill.body_lines().start + MAX_OPENING_LINES;
    let headings = &skill.main.outline().headings;
    match headings.iter().find(|heading| heading.level == 2) {
        Some(first_section) => first_section.line.min(limit),
        None => limit,
    }
}

/// The body, and then the references, with the largest first.
fn add_for_prose(skill: &Skill, material: &mut Material) {
    material.add_lines(&skill.main, skill.body_lines());

    let mut references = bundled_smallest_first(skill);
    references
        .retain(|document| document.is_markdown() && document.name().starts_with("reference"));
    references.reverse();
    let has_many = references.len() > MAX_REFERENCES_WITHOUT_SKIMMING;
    for (rank, reference) in references.into_iter().enumerate() {
        let is_skimmed = has_many && rank >= UNSKIMMED_REFERENCES;
        if is_skimmed && reference.source.line_count() > SKIMMED_LINES {
            let name = reference.name();
            material.note_left_out(&format!("{name} after line {SKIMMED_LINES} (skimmed)"));
            material.add_lines(reference, 0..SKIMMED_LINES);
        } else {
            material.add_document(reference);
        }
    }
}

/// The lines of the body that lead out of it, and then the bundled files.
fn add_for_bundle(skill: &Skill, material: &mut Material) {
    let lines = skill.body_lines().filter(|&index| {
        let line = skill.main.source.line(index);
        HEADING_OR_DEPENDENCY.is_match(line) || names_bundled_file(skill, line)
    });
    material.add_lines(&skill.main, lines);
    for document in bundled_smallest_first(skill) {
        material.add_document(document);
    }
}

fn names_bundled_file(skill: &Skill, line: &str) -> bool {
    let mut files = skill.bundle.files.iter().take(MAX_FILE_NAMES);
    files.any(|file| line.contains(file.base_name()))
}

/// SKILL.md and the siblings. Then come the references, which often hold the examples, and the
/// scripts, which show what the skill really does.
fn add_for_judge(subject: &ReviewSubject, material: &mut Material) {
    let skill = subject.skill;
    material.add_document(&skill.main);
    add_siblings(subject, material);
    for document in bundled_smallest_first(skill) {
        let file = skill.bundle.get(document.name());
        if document.is_markdown() || file.is_some_and(|file| file.is_script()) {
            material.add_document(document);
        }
    }
}

/// The siblings that the audit found to share the skill's triggers, and then the others.
fn add_siblings(subject: &ReviewSubject, material: &mut Material) {
    let is_rival = |sibling: &&Entry| {
        let mut rivals = subject.audit.trigger_rivals.iter();
        rivals.any(|rival| rival.name == sibling.name)
    };
    let (rivals, others): (Vec<_>, Vec<_>) = subject.siblings.iter().copied().partition(is_rival);
    material.add_skills("rivals", &rivals);
    material.add_skills("siblings", &others);
}

/// The text files beside SKILL.md that may be sent.
fn bundled_smallest_first(skill: &Skill) -> Vec<&Document> {
    let mut documents: Vec<_> = skill
        .documents()
        .skip(1)
        .filter(|document| !is_withheld(document.name()))
        .collect();
    documents.sort_by_key(|document| document.text().len());
    documents
}

/// Dot-files such as `.env` hold settings rather than instructions, and a licence has no bearing.
fn is_withheld(path: &str) -> bool {
    let base_name = path.rsplit('/').next().unwrap_or(path);
    base_name.starts_with('.') || base_name.to_uppercase().starts_with("LICEN")
}
