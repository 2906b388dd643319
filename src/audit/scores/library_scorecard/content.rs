//! Q3 to Q6: the sections that a useful skill has, which are a workflow, gotchas, an output format
//! and examples.

use std::ops::Range;

use crate::audit::instructions::Instructions;
use crate::audit::scores::assessment::{Assessment, Mark};
use crate::audit::scores::output_format;
use crate::markdown::Heading;
use crate::text::{self, Pattern, WordList, words};

const MIN_STEPS: usize = 3;

/// How many characters of a step's title are searched for vague wording.
const STEP_TITLE_CHARS: usize = 80;

const MIN_GOTCHAS: usize = 2;

/// A gotcha with fewer words is too short to be specific. Its list marker counts as a word.
const MIN_GOTCHA_WORDS: usize = 9;

/// The number of lines that an example needs, apart from blank ones.
const MIN_EXAMPLE_LINES: usize = 5;

/// What keeps an example from being a complete one.
#[derive(Clone, Copy, strum::Display)]
enum ExampleFault {
    #[strum(to_string = "under five lines")]
    TooShort,
    #[strum(to_string = "without a marked input")]
    NoInput,
    #[strum(to_string = "cut short")]
    Elided,
}

/// Q3: there are several steps, and at most a quarter of them are vague or passive.
pub fn workflow(instructions: &Instructions) -> Assessment {
    let steps = &instructions.steps;
    let Some(first) = steps.first() else {
        return Assessment::missing("no numbered steps");
    };
    let total = steps.len();
    let vague = steps.iter().filter(|step| is_vague(step.title)).count();
    let mark = if total >= MIN_STEPS && vague * 4 <= total {
        Mark::Met
    } else {
        Mark::Partial
    };
    Assessment::new(mark, format!("{total} steps, {vague} vague or passive"))
        .at_line(first.lines.start)
}

fn is_vague(step_title: &str) -> bool {
    static VAGUE_VERBS: WordList = WordList::whole(words!("scores/vague-verbs"));
    static PASSIVE: Pattern = Pattern::new(r"(?i)\b(?:is|are|be) \w+ed\b");

    let opening = text::first_chars(step_title, STEP_TITLE_CHARS);
    VAGUE_VERBS.is_match(opening) || PASSIVE.is_match(opening)
}

/// Q4: there is a section of gotchas, with specific items in it.
pub fn gotchas(instructions: &Instructions) -> Assessment {
    static GOTCHA_TITLES: WordList = WordList::anywhere(words!("scores/gotcha-titles"));

    let sections = instructions.sections(&GOTCHA_TITLES);
    let Some(first) = sections.first() else {
        return Assessment::missing("no section of gotchas");
    };
    let items = instructions.items_in(&sections);
    let specific = items.iter().filter(|item| is_specific(item)).count();
    let mark = if specific >= MIN_GOTCHAS {
        Mark::Met
    } else {
        Mark::Partial
    };
    let count = text::count(specific, "specific item");
    Assessment::new(mark, format!("{count} under \"{}\"", first.title)).at_line(first.line)
}

fn is_specific(gotcha: &str) -> bool {
    static STOCK_ADVICE: WordList = WordList::anywhere(words!("scores/stock-advice"));
    gotcha.split_whitespace().count() >= MIN_GOTCHA_WORDS && !STOCK_ADVICE.is_match(gotcha)
}

/// Q5: there is a template of the output.
///
/// An Impact Report is a closing summary that some libraries require of every skill. It is not the
/// skill's real output, so it earns a partial mark at most.
pub fn output(instructions: &Instructions) -> Assessment {
    let assessment = output_format::assess(instructions, is_impact_report);
    let mut headings = instructions.main.outline.headings.iter();
    if assessment.mark == Mark::Missing
        && let Some(report) = headings.find(|heading| is_impact_report(heading))
    {
        return Assessment::partial("only an Impact Report").at_line(report.line);
    }
    assessment
}

fn is_impact_report(heading: &Heading) -> bool {
    heading.title == "Impact Report"
}

/// Q6: one example is complete. If none is, the evidence is the fault of the first.
pub fn examples(instructions: &Instructions) -> Assessment {
    let mut first_faulty = None;
    for lines in example_lines(instructions) {
        let Some(fault) = example_fault(instructions.text(&lines)) else {
            return Assessment::met("an input with its whole output").at_line(lines.start);
        };
        if first_faulty.is_none() {
            let evidence = format!("an example, but {fault}");
            first_faulty = Some(Assessment::partial(evidence).at_line(lines.start));
        }
    }
    first_faulty.unwrap_or_else(|| Assessment::missing("no examples"))
}

/// The lines of each `<example>` block or, if there are none, of each section of examples.
fn example_lines(instructions: &Instructions) -> Vec<Range<usize>> {
    static EXAMPLE_TITLES: WordList = WordList::whole_or_plural(words!("scores/example-titles"));

    let blocks = &instructions.main.outline.examples;
    if !blocks.is_empty() {
        return blocks.clone();
    }
    let sections = instructions.sections(&EXAMPLE_TITLES);
    sections
        .iter()
        .map(|heading| heading.section.clone())
        .collect()
}

fn example_fault(example: &str) -> Option<ExampleFault> {
    static INPUT_LABEL: Pattern =
        Pattern::new(r"<input>|\b(?:Input|User|Prompt|Request|Before)\**:");
    /// Matches `[...]`, and `...` on a line of its own.
    static ELISION: Pattern = Pattern::new(r"(?m)\[\.\.\.\]|^\s*\.\.\.\s*$");

    let lines = example.lines().filter(|line| !line.trim().is_empty());
    if lines.count() < MIN_EXAMPLE_LINES {
        Some(ExampleFault::TooShort)
    } else if !INPUT_LABEL.is_match(example) {
        Some(ExampleFault::NoInput)
    } else if ELISION.is_match(example) {
        Some(ExampleFault::Elided)
    } else {
        None
    }
}
