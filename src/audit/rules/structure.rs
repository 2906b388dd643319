//! The Structure family: the size and headings of the body, and what it runs as it loads.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::checker::Checker;
use crate::finding::{Fix, Rule};
use crate::markdown::{Document, Heading, LineKind};
use crate::skill::Skill;
use crate::skill::spec::{ADVISED_BODY_LINES, ADVISED_BODY_TOKENS, MAX_NAME_CHARS};
use crate::text;

/// How many characters of a heading's title a message shows.
const MAX_SHOWN_TITLE_LENGTH: usize = 60;

/// How many characters of a command a message shows.
const MAX_SHOWN_COMMAND_LENGTH: usize = 80;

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
    for command in checker.skill.load_time_commands() {
        load_time_command(checker, command);
    }
}

/// `body-too-long`: the body has more lines than the specification advises.
fn body_too_long(checker: &mut Checker) {
    let lines = checker.skill.body_lines().len();
    let excess = lines - ADVISED_BODY_LINES;
    let advised = text::with_commas(ADVISED_BODY_LINES);
    checker.findings.report_file(
        Rule::BodyTooLong,
        checker.skill.main.name(),
        format!("the body has {lines} lines, {excess} over the advised {advised}"),
        SHORTEN_BODY,
    );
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
    let headings = &skill.main.outline.headings;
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
    for heading in &main.outline.headings {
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

/// Whether `line` is blank, or is only the `===` under a title.
fn is_without_content(document: &Document, line: usize) -> bool {
    let text = document.source.line(line).trim();
    let is_prose = document.outline.kind(line) == LineKind::Prose;
    text.is_empty() || (is_prose && text.chars().all(|c| c == '='))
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
    for heading in &checker.skill.main.outline.headings {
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

/// `load-time-command`: Claude Code runs the shell command at `command` without asking the model.
fn load_time_command(checker: &mut Checker, command: Range<usize>) {
    let main = &checker.skill.main;
    let opening = text::masked_start(&main.text()[command.clone()], MAX_SHOWN_COMMAND_LENGTH);
    let shown = text::one_line(&opening);

    let fence = main.outline.fence_at(main.source.line_at(command.start));
    let is_in_code_sample = fence.is_some_and(|fence| fence.info != "!");
    let runs = if is_in_code_sample { "may run" } else { "runs" };
    let repair = if is_in_code_sample {
        "If it is only an example, break up the `!` and the backtick: a fence may not shield it."
    } else {
        "Nothing, if you trust the command."
    };
    checker.findings.report_at(
        Rule::LoadTimeCommand,
        &main.source,
        command,
        format!("Claude Code {runs} `{shown}` when the skill is invoked, before the model sees it"),
        repair,
    );
}
