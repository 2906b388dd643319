//! T04 to T07: the parts of a procedure, which are its steps, its rules and its output.

use std::sync::LazyLock;

use crate::audit::instructions::Instructions;
use crate::audit::scores::assessment::{Assessment, Mark};
use crate::audit::scores::output_format;
use crate::audit::scores::vocabulary::{OUTPUT_VERBS, RULE_WORDS};
use crate::text::{Pattern, WordList, words};

const MIN_STEPS: usize = 3;

/// T05 is met if this share of the steps leaves something to check.
const CHECKABLE_PERCENT_MET: usize = 70;

/// T05 is missing below this share.
const CHECKABLE_PERCENT_PARTIAL: usize = 30;

/// How many items a section of rules needs.
const MIN_RULES: usize = 2;

/// How many rules outside such a section earn a partial mark.
const MIN_SCATTERED_RULES: usize = 3;

/// T04: there are several steps, and fewer than a third of them are optional.
pub fn steps(instructions: &Instructions) -> Assessment {
    static OPTIONAL: Pattern =
        Pattern::new(r"(?i)^\W*(?:consider|optional(?:ly)?|maybe|you may)\b");

    let steps = &instructions.steps;
    let Some(first) = steps.first() else {
        return Assessment::missing("no numbered steps");
    };
    let total = steps.len();
    let optional = steps
        .iter()
        .filter(|step| OPTIONAL.is_match(step.title))
        .count();
    let mark = if total >= MIN_STEPS && optional * 3 < total {
        Mark::Met
    } else {
        Mark::Partial
    };
    Assessment::new(mark, format!("{total} steps, {optional} optional")).at_line(first.lines.start)
}

/// T05: most steps leave something that can be checked. The line is that of the first that does not.
pub fn step_outputs(instructions: &Instructions) -> Assessment {
    let total = instructions.steps.len();
    if total == 0 {
        return Assessment::missing("no steps");
    }
    let uncheckable: Vec<_> = instructions
        .steps
        .iter()
        .filter(|step| !leaves_something_to_check(instructions.text(&step.lines)))
        .collect();
    let checkable = total - uncheckable.len();
    let mark = match checkable * 100 / total {
        0..CHECKABLE_PERCENT_PARTIAL => Mark::Missing,
        CHECKABLE_PERCENT_PARTIAL..CHECKABLE_PERCENT_MET => Mark::Partial,
        CHECKABLE_PERCENT_MET.. => Mark::Met,
    };
    let evidence = format!("{checkable} of {total} steps leave something to check");
    Assessment::new(mark, evidence).at_line(uncheckable.first().map(|step| step.lines.start))
}

fn leaves_something_to_check(step: &str) -> bool {
    /// Matches a fence, a table row or a checkbox.
    static ARTEFACT: Pattern = Pattern::new(r"```|\n\||- \[ \]");
    ARTEFACT.is_match(step) || OUTPUT_VERBS.is_match(step)
}

/// T06: there is a section of rules, and it says what to avoid.
pub fn rules(instructions: &Instructions) -> Assessment {
    static RULE_TITLES: WordList = WordList::whole(words!("scores/rule-titles"));
    static PROHIBITION_TITLES: WordList = WordList::anywhere(words!("scores/prohibition-titles"));

    let sections = instructions.sections(&RULE_TITLES);
    let Some(first) = sections.first() else {
        return scattered_rules(instructions);
    };
    let items = instructions.items_in(&sections);
    let title_forbids = sections
        .iter()
        .any(|heading| PROHIBITION_TITLES.is_match(&heading.title));
    let item_forbids = items.iter().any(|item| RULE_WORDS.is_match(item));

    let title = &first.title;
    let assessment = if !title_forbids && !item_forbids {
        Assessment::partial(format!("\"{title}\" does not say what to avoid"))
    } else if items.len() < MIN_RULES {
        Assessment::partial(format!("\"{title}\" has fewer than two items"))
    } else {
        Assessment::met(format!("{} items under \"{title}\"", items.len()))
    };
    assessment.at_line(first.line)
}

/// T06 for a skill that has no section of rules.
fn scattered_rules(instructions: &Instructions) -> Assessment {
    let body = instructions.main.prose(instructions.skill.body_lines());
    let rules = body.filter(|(_, text)| opens_as_rule(text)).count();
    if rules < MIN_SCATTERED_RULES {
        return Assessment::missing("no section of rules");
    }
    Assessment::partial(format!("{rules} scattered rules, but no section for them"))
}

/// Whether a line opens with a word such as "Never", after any list, quote or emphasis marks.
fn opens_as_rule(line: &str) -> bool {
    static OPENINGS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        WordList::whole(words!("scores/rule-openings"))
            .entries()
            .collect()
    });
    let text = line.trim_start_matches(|c| matches!(c, '-' | '*' | '>' | '.' | ' ' | '0'..='9'));
    OPENINGS
        .iter()
        .filter_map(|opening| text.strip_prefix(opening))
        .any(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// T07: there is a template of the output, in any section.
pub fn output(instructions: &Instructions) -> Assessment {
    output_format::assess(instructions, |_| false)
}
