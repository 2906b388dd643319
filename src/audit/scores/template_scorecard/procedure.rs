//! T04 to T06: the steps of a procedure, and its rules.

use crate::audit::instructions::Instructions;
use crate::audit::scores::assessment::{Assessment, Mark};
use crate::audit::scores::signs::{Signs, names_code};
use crate::text::{self, Pattern, WordList, words};

const MIN_STEPS: usize = 3;

/// Steps that fill less of the body than this are an aside, and not its procedure.
const MIN_PROCEDURE_PERCENT: usize = 10;

/// Steps that fill less of the body than this are too brief to say what each leaves behind.
const MIN_DETAILED_PERCENT: usize = 35;

/// T05 is met if this share of the steps leaves something to check.
const CHECKABLE_PERCENT_MET: usize = 60;

/// T05 is missing below this share.
const CHECKABLE_PERCENT_PARTIAL: usize = 20;

/// How many items a section of rules needs.
const MIN_RULES: usize = 2;

/// How many prohibitions outside such a section amount to rules.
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
    if instructions.percent_in_steps() < MIN_PROCEDURE_PERCENT {
        let evidence = format!("{total} steps, but only for a small part of the work");
        return Assessment::partial(evidence).at_line(first.lines.start);
    }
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
    if mark == Mark::Met && instructions.percent_in_steps() < MIN_DETAILED_PERCENT {
        return Assessment::partial("the steps are only an outline of the work")
            .at_line(instructions.steps[0].lines.start);
    }
    let evidence = format!("{checkable} of {total} steps leave something to check");
    Assessment::new(mark, evidence).at_line(uncheckable.first().map(|step| step.lines.start))
}

fn leaves_something_to_check(step: &str) -> bool {
    /// Matches code, a table row or a checkbox.
    static ARTEFACT: Pattern = Pattern::new(r"`|\n\||- \[ \]");
    static OUTPUT_VERBS: WordList = WordList::whole_or_plural(words!("scores/output-verbs"));
    ARTEFACT.is_match(step) || OUTPUT_VERBS.is_match(step)
}

/// T06: the text says what not to do, in a section of rules or in words of its own field.
pub fn rules(instructions: &Instructions, signs: &Signs) -> Assessment {
    static RULE_TITLES: WordList = WordList::whole_or_plural(words!("scores/rule-titles"));

    let main = instructions.main;
    let prohibitions = &signs.prohibitions;
    let sections = instructions.sections(&RULE_TITLES);
    for heading in &sections {
        let before = prohibitions.partition_point(|line| *line < heading.line);
        let within = prohibitions.partition_point(|line| *line < heading.section.end) - before;
        let title_forbids = prohibitions.get(before) == Some(&heading.line);
        let items = instructions.items_in(&[heading]).len();
        if within >= MIN_RULES || (title_forbids && items >= MIN_RULES) {
            let rules = text::count(items.max(within), "rule");
            return Assessment::met(format!("{rules} under \"{}\"", heading.title))
                .at_line(heading.line);
        }
    }
    let is_specific = prohibitions.iter().any(|line| names_code(main, *line));
    let evidence = text::count(prohibitions.len(), "prohibition");
    match (prohibitions.first(), sections.first()) {
        (Some(&line), _) if prohibitions.len() >= MIN_SCATTERED_RULES && is_specific => {
            Assessment::met(evidence).at_line(line)
        }
        (Some(&line), _) => Assessment::partial(format!("only {evidence}")).at_line(line),
        (None, Some(heading)) => {
            Assessment::partial(format!("\"{}\" does not say what to avoid", heading.title))
                .at_line(heading.line)
        }
        (None, None) => Assessment::missing("nothing says what to avoid"),
    }
}
