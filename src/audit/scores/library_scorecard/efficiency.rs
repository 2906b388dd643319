//! Q7: whether a skill spends its tokens on things to do, and not on background.

use std::sync::LazyLock;

use crate::audit::instructions::Instructions;
use crate::audit::scores::assessment::{Assessment, Mark};
use crate::audit::scores::vocabulary::{OUTPUT_VERBS, RULE_WORDS};
use crate::audit::sections;
use crate::finding::{Finding, Rule};
use crate::markdown::{Document, Heading, LineKind};
use crate::skill::spec::LIBRARY_AUDIT_LINES;
use crate::text::{self, WordList, words};

const ACTIONABLE_PERCENT_MET: usize = 60;
const ACTIONABLE_PERCENT_PARTIAL: usize = 40;

/// A skill is efficient if it is short and mostly actionable, and says when to read each reference.
pub fn assess(instructions: &Instructions, findings: &[Finding]) -> Assessment {
    let percent = actionable_percent(instructions);
    let lines = instructions.main.source.line_count();
    let lacks_load_trigger = findings
        .iter()
        .any(|finding| finding.rule == Rule::LoadTriggerMissing);

    let mark = if percent < ACTIONABLE_PERCENT_PARTIAL {
        Mark::Missing
    } else if percent < ACTIONABLE_PERCENT_MET || lines > LIBRARY_AUDIT_LINES || lacks_load_trigger
    {
        Mark::Partial
    } else {
        Mark::Met
    };
    let mut evidence = format!("{percent}% actionable in {}", text::count(lines, "line"));
    if lacks_load_trigger {
        evidence.push_str(", and a reference without a load trigger");
    }
    Assessment::new(mark, evidence)
}

/// The share of the body's characters that are on actionable lines outside background sections.
fn actionable_percent(instructions: &Instructions) -> usize {
    let main = instructions.main;
    let background = sections::outermost(main, is_background_title);
    let mut total_chars = 0;
    let mut actionable_chars = 0;
    for line in instructions.skill.body_lines() {
        if !is_content(main, line) {
            continue;
        }
        let chars = main.source.line(line).trim_end().chars().count();
        total_chars += chars;
        if !is_within(&background, line) && is_actionable(main, line) {
            actionable_chars += chars;
        }
    }
    actionable_chars * 100 / total_chars.max(1)
}

/// Whether a title opens with a word such as "Overview" or "Why".
fn is_background_title(title: &str) -> bool {
    static BACKGROUND_TITLES: WordList = WordList::whole(words!("scores/background-titles"));
    BACKGROUND_TITLES
        .find_all(title)
        .any(|(found, _)| found.start == 0)
}

/// Whether `line` is in one of `sections`, which are in order and do not overlap.
fn is_within(sections: &[&Heading], line: usize) -> bool {
    let candidate = sections.partition_point(|heading| heading.section.end <= line);
    sections
        .get(candidate)
        .is_some_and(|heading| heading.section.contains(&line))
}

/// Blank lines, comments and headings count neither for a skill nor against it.
fn is_content(main: &Document, line: usize) -> bool {
    let text = main.source.line(line).trim_end();
    let kind = main.outline.kind(line);
    !text.is_empty() && kind != LineKind::Comment && !main.is_heading(line)
}

/// Code, examples and lists are taken to be actionable. Running prose is judged by its words.
fn is_actionable(main: &Document, line: usize) -> bool {
    let text = main.source.line(line).trim_end();
    let is_code = main.outline.kind(line) != LineKind::Prose || text.contains('`');
    is_code || is_part_of_item(main, line) || gives_an_order(text)
}

fn is_part_of_item(main: &Document, line: usize) -> bool {
    let is_indented = main.source.line(line).starts_with([' ', '\t']);
    let opens_item = match main.list_item(line) {
        Some(item) => !item.text.trim().is_empty(),
        None => main.opens_item(line),
    };
    is_indented || opens_item
}

fn gives_an_order(text: &str) -> bool {
    static OPENINGS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        WordList::whole(words!("scores/instruction-openings"))
            .entries()
            .collect()
    });
    OPENINGS.iter().any(|opening| text.starts_with(opening))
        || OUTPUT_VERBS.is_match(text)
        || RULE_WORDS.is_match(text)
}
