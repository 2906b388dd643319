//! The rules about `$0` to `$9`, in whose place Claude Code puts the words that a skill is given.

use std::ops::Range;

use crate::audit::purpose::is_about_extending_hosts;
use crate::audit::rules::checker::Checker;
use crate::audit::rules::fences;
use crate::finding::{Finding, Fix, Rule, Severity};
use crate::markdown::{Document, Fence};
use crate::skill::Skill;
use crate::text::Pattern;

/// How many uses of `$0` to `$9` are looked at in one skill.
const MAX_PLACES: usize = 200;

/// How many bytes of the line on each side of one are read.
const CONTEXT_BYTES: usize = 160;

/// How many lines above one, in its fence, are searched for the start of a function or a script.
const MAX_LINES_ABOVE: usize = 40;

/// A higher number is replaced only if a user types more words than is usual.
const LAST_LIKELY_NUMBER: char = '2';

/// A `$` and a digit that Claude Code replaces.
struct Slot {
    range: Range<usize>,
    number: char,
    /// Whether the author may mean an argument, and not a shell's own parameter, a group of a
    /// regular expression, a query's placeholder or a price.
    may_be_meant: bool,
}

pub fn check(checker: &mut Checker) {
    let skill = checker.skill;
    let (meant, unmeant): (Vec<_>, Vec<_>) =
        slots(skill).into_iter().partition(|slot| slot.may_be_meant);
    if meant.is_empty() && unmeant.is_empty() {
        return;
    }
    let source = checker.main_source();
    let mut lines = unmeant
        .chunk_by(|one, next| source.line_at(one.range.start) == source.line_at(next.range.start));
    if !takes_arguments(skill) {
        if let Some(first) = lines.next() {
            argument_rewritten(checker, first, Severity::Note);
        }
        return;
    }
    for on_line in lines {
        let is_likely = on_line.iter().any(|slot| slot.number <= LAST_LIKELY_NUMBER);
        let severity = if is_likely {
            Severity::Warning
        } else {
            Severity::Note
        };
        argument_rewritten(checker, on_line, severity);
    }
    argument_index(checker, &meant);
}

/// The first `$0` to `$9` in prose that seems to stand for an argument.
pub fn first_meant_argument(skill: &Skill) -> Option<Range<usize>> {
    let prose = &skill.main.outline().bare;
    let is_in_prose = |slot: &Slot| prose.as_bytes().get(slot.range.start) == Some(&b'$');
    let first = slots(skill)
        .into_iter()
        .find(|slot| slot.may_be_meant && slot.number <= LAST_LIKELY_NUMBER && is_in_prose(slot))?;
    Some(first.range)
}

fn takes_arguments(skill: &Skill) -> bool {
    let declares = |key| skill.frontmatter.field(key).is_some();
    declares("argument-hint")
        || declares("arguments")
        || (skill.body().contains("$ARGUMENTS") && !is_about_extending_hosts(skill))
}

fn slots(skill: &Skill) -> Vec<Slot> {
    let main = &skill.main;
    let text = main.text();
    let body_start = skill.frontmatter.body_start;
    let mut slots = Vec::new();
    for dollar in memchr::memchr_iter(b'$', skill.body().as_bytes()) {
        let start = body_start + dollar;
        let Some(number) = text[start + 1..]
            .chars()
            .next()
            .filter(char::is_ascii_digit)
        else {
            continue;
        };
        let range = start..start + 2;
        let (before, after) = main.source.context(&range, CONTEXT_BYTES);
        if is_replaced(before, after) {
            let may_be_meant = may_be_argument(main, &range, before, after);
            slots.push(Slot {
                range,
                number,
                may_be_meant,
            });
        }
        if slots.len() == MAX_PLACES {
            break;
        }
    }
    slots
}

/// The host spares what is escaped, a longer word or number, and the very simplest use of awk.
fn is_replaced(before: &str, after: &str) -> bool {
    static GOES_ON: Pattern = Pattern::new(r"^(?:\w|\.\d|,\d{3})");
    static AWK_OPENING: Pattern = Pattern::new(r"awk (?:-F ?\S+ )?'\{ ?print (?:\$\d, ?)*$");
    static AWK_CLOSING: Pattern = Pattern::new(r"^(?:, ?\$\d)* ?\}'");
    let is_escaped = before.ends_with('\\') && !before.ends_with("\\\\");
    let is_simple_awk =
        before.contains("awk") && AWK_OPENING.is_match(before) && AWK_CLOSING.is_match(after);
    !is_escaped && !GOES_ON.is_match(after) && !is_simple_awk
}

fn may_be_argument(main: &Document, range: &Range<usize>, before: &str, after: &str) -> bool {
    static HAS_OWN_NUMBERS: Pattern = Pattern::new(concat!(
        // Programs that number their own fields or groups, and a script's name for itself.
        r"\b(?:g?awk|sed|perl|dirname|basename|realpath|Usage:|replace|rewrite|sh -c)\b",
        // A function on one line, and a query.
        r"|\w\s*\(\)\s*\{|\b(?:SELECT|WHERE|VALUES|AND|SET|LIMIT)\b",
    ));
    static PRICE_BEFORE: Pattern = Pattern::new(
        r"(?i)(?:[~<]|≈|\b(?:costs?|price[ds]?|pay|spend|under|about|only|worth|free)\b:?|\$[\d.,]+ ?(?:-|–))\W{0,3}$",
    );
    static PRICE_AFTER: Pattern = Pattern::new(
        r"(?i)^(?:/(?:mo|yr|year|month|day|hour|hr|user|seat|\d*[km]\b)|(?:-|–)\$?\d| (?:per|million|billion|a month|each|usd|cost)\b)",
    );
    if HAS_OWN_NUMBERS.is_match(before) {
        return false;
    }
    let line = main.source.line_at(range.start);
    match main.outline().fence_at(line) {
        Some(fence) if !is_plain_commands(main, fence, line) => false,
        _ => !PRICE_BEFORE.is_match(before) && !PRICE_AFTER.is_match(after),
    }
}

/// Whether `line` is among commands for the model to run, and not in a program of its own.
fn is_plain_commands(main: &Document, fence: &Fence, line: usize) -> bool {
    static OPENS_PROGRAM: Pattern =
        Pattern::new(r"^#!|^\s*(?:function \w|[\w-]+\s*\(\)\s*\{?\s*$)|awk [^']*'[^']*$");
    if !matches!(fence.info.as_str(), "" | "markdown" | "md") && !fences::is_shell_or_text(fence) {
        return false;
    }
    let first = line.saturating_sub(MAX_LINES_ABOVE).max(fence.lines.start);
    let above = (first..line).rev().map(|index| main.source.line(index));
    let mut within_block = above.take_while(|text| *text != "}");
    !within_block.any(|text| OPENS_PROGRAM.is_match(text))
}

/// `argument-rewritten`, for all the slots of one line.
fn argument_rewritten(checker: &mut Checker, slots: &[Slot], severity: Severity) {
    let source = checker.main_source();
    let first = &slots[0].range;
    let written = &source.text[first.clone()];
    let finding = Finding::new(
        Rule::ArgumentRewritten,
        &source.name,
        format!(
            "when the skill is given arguments, Claude Code puts one in place of this `{written}`"
        ),
        format!("Write `\\{written}`, or move the code into a script."),
    );
    let escapes = slots
        .iter()
        .map(|slot| (slot.range.clone(), format!("\\${}", slot.number)));
    let reported =
        checker
            .findings
            .report_finding_at(finding.with_severity(severity), source, first.clone());
    reported.with_lazy_fix(|| Some(Fix::edits("Escape it with a backslash", source, escapes)));
}

/// `argument-index`: the body counts its arguments from 1, and the host from 0.
fn argument_index(checker: &mut Checker, meant: &[Slot]) {
    let skill = checker.skill;
    let takes_first_otherwise = meant.iter().any(|slot| slot.number == '0')
        || skill.body().contains("$ARGUMENTS[0]")
        || skill.frontmatter.field("arguments").is_some();
    if takes_first_otherwise || is_about_extending_hosts(skill) {
        return;
    }
    if let Some(slot) = meant.iter().find(|slot| slot.number == '1') {
        checker.findings.report_at(
            Rule::ArgumentIndex,
            checker.main_source(),
            slot.range.clone(),
            "Claude Code counts arguments from `$0`, so `$1` is the second word, and nothing here takes the first",
            "Count from `$0`, or write `$ARGUMENTS` for all of them.",
        );
    }
}
