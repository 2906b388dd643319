//! House rules for a library whose `secure-` skills scan whatever its other skills take in or
//! change.

use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::text::{Pattern, WordList, words};

/// The name of each of the library's security skills begins with this.
const SECURITY_PREFIX: &str = "secure-";

/// A security skill with more lines has to be split.
const SECURITY_SKILL_LINES: usize = 180;

pub fn check(checker: &mut Checker) {
    if checker.skill.main.text().contains(SECURITY_PREFIX) {
        compression_not_forbidden(checker);
    } else {
        unscanned_content(checker);
        security_gate_missing(checker);
    }
    security_skill_too_long(checker);
}

/// `unscanned-content`: a skill that names no security skill takes in content from outside.
fn unscanned_content(checker: &mut Checker) {
    static TAKES_IN_CONTENT: Pattern = Pattern::new(concat!(
        // A verb of fetching,
        r"(?:[Ff]etch|[Cc]lone|[Dd]ownload|[Ss]crape|[Ii]ngest)\b",
        // and soon after it, on the same line, a source.
        r"[^\n]{0,60}?(?:https?://|\bURLs?\b|\brepos?\b|\bGitHub\b)",
    ));
    let main = &checker.skill.main;
    if let Some(range) = TAKES_IN_CONTENT.find(&main.outline().bare) {
        checker.findings.report_at(
            Rule::UnscannedContent,
            &main.source,
            range,
            "the skill takes in outside content, but names no `secure-` skill to scan it",
            "Run the library's secure- skills on the content first.",
        );
    }
}

/// `security-gate-missing`: a skill that names no security skill is one that changes other skills.
fn security_gate_missing(checker: &mut Checker) {
    static SKILL_CHANGERS: WordList = WordList::whole(words!("rules/skills-that-change-skills"));
    let name = &checker.entry.name;
    if SKILL_CHANGERS.contains(name) {
        checker.findings.report_file(
            Rule::SecurityGateMissing,
            checker.skill.main.name(),
            format!("{name} changes other skills, but names no `secure-` skill"),
            "Add the security scan as a step.",
        );
    }
}

/// `security-skill-compression`, for a `compress-skill` that does not spare the security skills.
fn compression_not_forbidden(checker: &mut Checker) {
    let main = &checker.skill.main;
    if checker.entry.name != "compress-skill" || main.text().lines().any(spares_security_skills) {
        return;
    }
    checker.findings.report_file(
        Rule::SecuritySkillCompression,
        main.name(),
        "compress-skill does not forbid compressing `secure-` skills",
        "Say that they are split, never compressed.",
    );
}

fn spares_security_skills(line: &str) -> bool {
    static FORBIDDING_WORDS: WordList = WordList::whole(words!("rules/forbidding-words"));
    line.contains(SECURITY_PREFIX) && FORBIDDING_WORDS.is_match(line)
}

/// `security-skill-compression`, for a security skill that is long enough to invite compression.
fn security_skill_too_long(checker: &mut Checker) {
    let source = checker.main_source();
    let lines = source.line_count();
    if checker.entry.name.starts_with(SECURITY_PREFIX) && lines > SECURITY_SKILL_LINES {
        checker.findings.report_file(
            Rule::SecuritySkillCompression,
            &source.name,
            format!(
                "{lines} lines; this library splits a security skill at {SECURITY_SKILL_LINES}"
            ),
            "Split it; do not compress it.",
        );
    }
}
