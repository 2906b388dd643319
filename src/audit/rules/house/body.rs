//! House rules about the length of SKILL.md, and about what its body has to hold.

use std::ops::Range;

use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::markdown::Heading;
use crate::skill::Skill;
use crate::skill::spec::{ADVISED_BODY_LINES, LIBRARY_AUDIT_LINES};
use crate::text::{Source, WordList, words};

/// How many bytes before a path are searched for a verb of writing.
const VERB_DISTANCE: usize = 46;

const IMPACT_REPORT: &str = "Impact Report";
const PRUNE_LOG: &str = "Prune Log";

pub fn check(checker: &mut Checker) {
    over_house_limit(checker);
    impact_report_missing(checker);
    impact_report_not_last(checker);
    prune_log_missing(checker);
    output_log_missing(checker);
}

/// `over-house-limit`: the file is too long for the library, though not for the specification.
fn over_house_limit(checker: &mut Checker) {
    let source = checker.main_source();
    let lines = source.line_count();
    let has_graver_finding = checker.skill.body_lines().len() > ADVISED_BODY_LINES;
    if lines <= LIBRARY_AUDIT_LINES || has_graver_finding {
        return;
    }
    let excess = lines - LIBRARY_AUDIT_LINES;
    checker.findings.report_file(
        Rule::OverHouseLimit,
        &source.name,
        format!("{lines} lines, {excess} over this library's limit of {LIBRARY_AUDIT_LINES}"),
        "Split it, or compress it.",
    );
}

/// `impact-report-missing`, for a skill without that section.
fn impact_report_missing(checker: &mut Checker) {
    if !has_section(checker.skill, IMPACT_REPORT) {
        checker.findings.report_file(
            Rule::ImpactReportMissing,
            checker.skill.main.name(),
            "there is no `## Impact Report`",
            "End with one that sums up what this skill produced.",
        );
    }
}

/// `impact-report-missing`, for a skill in which a section other than the Prune Log follows it.
fn impact_report_not_last(checker: &mut Checker) {
    let later = sections(checker.skill)
        .skip_while(|heading| heading.title != IMPACT_REPORT)
        .find(|heading| heading.title != IMPACT_REPORT && heading.title != PRUNE_LOG);
    let Some(later) = later else {
        return;
    };
    let source = checker.main_source();
    let title = &later.title;
    checker.findings.report_at(
        Rule::ImpactReportMissing,
        source,
        source.line_range(later.line),
        format!("\"{title}\" follows the Impact Report, which should come last"),
        "Move the Impact Report to the end.",
    );
}

/// `prune-log-missing`: the skill does not record when it was last pruned.
fn prune_log_missing(checker: &mut Checker) {
    if !has_section(checker.skill, PRUNE_LOG) {
        checker.findings.report_file(
            Rule::PruneLogMissing,
            checker.skill.main.name(),
            "there is no `## Prune Log`",
            "Prune the skill, and record `Last pruned: YYYY-MM-DD`.",
        );
    }
}

/// The `##` headings of SKILL.md.
fn sections(skill: &Skill) -> impl Iterator<Item = &Heading> {
    let headings = skill.main.outline().headings.iter();
    headings.filter(|heading| heading.level == 2)
}

fn has_section(skill: &Skill, title: &str) -> bool {
    sections(skill).any(|heading| heading.title == title)
}

/// `output-log-missing`: the skill writes a file under `docs/`, and never names the log of outputs.
fn output_log_missing(checker: &mut Checker) {
    let source = checker.main_source();
    let code_spans = &checker.skill.main.outline().code;
    let Some(path) = code_spans
        .iter()
        .find(|code| is_written_document(source, code))
    else {
        return;
    };
    if !source.text.contains("SKILL-OUTPUTS.md") {
        checker.findings.report_at(
            Rule::OutputLogMissing,
            source,
            path.clone(),
            "the skill writes this file without logging it",
            "Log the file in docs/skill-outputs/SKILL-OUTPUTS.md, and tell the user.",
        );
    }
}

/// Whether the inline code at `code` is a path under `docs/` that follows a verb of writing.
fn is_written_document(source: &Source, code: &Range<usize>) -> bool {
    static WRITING_VERBS: WordList = WordList::whole(words!("rules/writing-verbs"));
    if !source.text[code.clone()].starts_with("`docs/") {
        return false;
    }
    let (before, _) = source.context(code, VERB_DISTANCE);
    WRITING_VERBS.is_match(before)
}
