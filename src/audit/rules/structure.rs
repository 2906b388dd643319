//! The Structure family: the size, the headings and the fences of the body.

use rustc_hash::FxHashMap;

use super::checker::Checker;
use crate::audit::purpose::FilePurpose;
use crate::finding::{Finding, Fix, Rule, Severity};
use crate::markdown::{Document, Heading, LineKind};
use crate::skill::Skill;
use crate::skill::spec::{ADVISED_BODY_LINES, ADVISED_BODY_TOKENS, MAX_NAME_CHARS};
use crate::text;

/// How many characters of a heading's title a message shows.
const MAX_SHOWN_TITLE_LENGTH: usize = 60;

/// Nobody restructures a body that is at most this many lines over the advice, so that is a note.
const TOLERATED_EXCESS_LINES: usize = 100;

/// The sign of a body that is written in the TPMN notation, which has no title.
const NOTATION_SIGN: &str = "≜";

const SHORTEN_BODY: &str = "Move what only some tasks need into files under references/.";

pub fn check(checker: &mut Checker) {
    // Both say that the body is too big, so one is enough.
    if checker.skill.body_lines().len() > ADVISED_BODY_LINES {
        body_too_long(checker);
    } else {
        body_too_many_tokens(checker);
    }
    no_title(checker);
    empty_section(checker);
    repeated_heading(checker);
    unclosed_fence(checker, &checker.skill.main);
    for (_, reference) in checker.files_for(FilePurpose::Instructions) {
        unclosed_fence(checker, reference);
    }
}

/// `body-too-long`: the body has more lines than the specification advises.
fn body_too_long(checker: &mut Checker) {
    let lines = checker.skill.body_lines().len();
    let excess = lines - ADVISED_BODY_LINES;
    let advised = text::with_commas(ADVISED_BODY_LINES);
    let finding = checker.findings.report_file(
        Rule::BodyTooLong,
        checker.skill.main.name(),
        format!("the body has {lines} lines, {excess} over the advised {advised}"),
        SHORTEN_BODY,
    );
    if excess <= TOLERATED_EXCESS_LINES {
        finding.severity = Severity::Note;
    }
}

/// `body-too-many-tokens`: the body has more tokens than the specification advises.
fn body_too_many_tokens(checker: &mut Checker) {
    let tokens = text::estimate_tokens(checker.skill.body().trim().chars().count());
    if tokens <= ADVISED_BODY_TOKENS {
        return;
    }
    let kept = text::with_commas(ADVISED_BODY_TOKENS);
    checker.findings.report_file(
        Rule::BodyTooManyTokens,
        checker.skill.main.name(),
        format!(
            "the body is an estimated {tokens} tokens; \
             after compaction only the first {kept} are kept"
        ),
        SHORTEN_BODY,
    );
}

/// `no-title`: the body has no level-one heading.
fn no_title(checker: &mut Checker) {
    let skill = checker.skill;
    let headings = &skill.main.outline().headings;
    let has_title = headings.iter().any(|heading| heading.level == 1);
    if has_title || skill.body().contains(NOTATION_SIGN) {
        return;
    }
    let finding = checker.findings.report_file(
        Rule::NoTitle,
        skill.main.name(),
        "the body has no level-one heading",
        "Open it with `# ` and the skill's title.",
    );
    finding.fix = add_title(skill);
}

/// The fix that opens the body with the skill's name as its title.
fn add_title(skill: &Skill) -> Option<Fix> {
    let source = &skill.main.source;
    let start = skill.frontmatter.body_start;
    let name = skill.frontmatter.text("name")?;
    // In the body, these would make a link, a comment or code. A ` #` may begin a YAML comment.
    let has_markup = name.contains(['\n', '[', '<', '`', '\\']) || name.contains(" #");
    let is_fit_for_title = name.len() <= MAX_NAME_CHARS && !has_markup && text::mask(name) == name;
    let body_starts_a_line = source.text[..start].ends_with('\n');
    if !is_fit_for_title || !body_starts_a_line {
        return None;
    }
    let mut title = format!("\n# {}\n", name.replace(['-', '_'], " "));
    if !skill.body().starts_with('\n') {
        title.push('\n');
    }
    Some(Fix::replace("Add a title", source, start..start, title))
}

/// `empty-section`: nothing stands under a heading.
fn empty_section(checker: &mut Checker) {
    let main = &checker.skill.main;
    for heading in &main.outline().headings {
        let is_empty = heading
            .section
            .clone()
            .all(|line| is_without_content(main, line));
        if is_empty {
            checker.findings.report_at(
                Rule::EmptySection,
                &main.source,
                main.source.line_range(heading.line),
                format!("the section \"{}\" is empty", shown_title(heading)),
                "Fill it, or remove the heading.",
            );
        }
    }
}

/// Whether `line` is blank, or is only a rule or the `===` under a title.
fn is_without_content(document: &Document, line: usize) -> bool {
    let text = document.source.line(line).trim();
    let is_prose = document.outline().kind(line) == LineKind::Prose;
    text.is_empty()
        || (is_prose
            && text
                .chars()
                .all(|c| matches!(c, '=' | '-' | '*' | '_' | ' ')))
}

/// What two headings have in common if one repeats the other. The same title under another parent
/// is no repetition.
#[derive(PartialEq, Eq, Hash)]
struct HeadingIdentity {
    parent_line: Option<usize>,
    level: usize,
    lower_case_title: String,
}

/// `repeated-heading`: two sections side by side have the same title.
fn repeated_heading(checker: &mut Checker) {
    let source = checker.main_source();
    let mut ancestors: Vec<&Heading> = Vec::new();
    let mut first_lines = FxHashMap::default();
    for heading in &checker.skill.main.outline().headings {
        ancestors.retain(|ancestor| ancestor.level < heading.level);
        let identity = HeadingIdentity {
            parent_line: ancestors.last().map(|parent| parent.line),
            level: heading.level,
            lower_case_title: heading.title.to_lowercase(),
        };
        ancestors.push(heading);

        let first_line = *first_lines.entry(identity).or_insert(heading.line);
        if first_line != heading.line {
            let title = shown_title(heading);
            checker.findings.report_at(
                Rule::RepeatedHeading,
                source,
                source.line_range(heading.line),
                format!(
                    "\"{title}\" is already a heading on line {}",
                    first_line + 1
                ),
                "Merge the two sections, or rename one.",
            );
        }
    }
}

fn shown_title(heading: &Heading) -> String {
    text::masked_start(&heading.title, MAX_SHOWN_TITLE_LENGTH)
}

/// `unclosed-fence`: a fence takes the rest of its file for code.
fn unclosed_fence(checker: &mut Checker, document: &Document) {
    let source = &document.source;
    for &line in &document.outline().unclosed_fences {
        let range = source.line_range(line);
        let mut finding = Finding::new(
            Rule::UnclosedFence,
            document.name(),
            "this fence is never closed, so the text below it reads as code",
            "Close it where the code ends, or delete the marker if it is a stray one.",
        );
        // Nothing is swallowed if no text follows the code, or the marker itself.
        let mut lines_below = line + 1..source.line_count();
        let has_prose_below = lines_below.any(|below| {
            document.outline().kind(below) == LineKind::Prose
                && !source.line(below).trim().is_empty()
        });
        if !has_prose_below {
            finding.severity = Severity::Note;
        }
        checker.findings.report_finding_at(finding, source, range);
    }
}
