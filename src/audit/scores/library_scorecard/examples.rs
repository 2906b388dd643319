//! Q6: whether the skill shows its work on an example.

use std::ops::Range;

use crate::audit::instructions::Instructions;
use crate::audit::scores::assessment::Assessment;
use crate::text::{Pattern, WordList, words};

/// The number of lines that an example needs, apart from blank ones.
const MIN_EXAMPLE_LINES: usize = 5;

/// Fences with this many lines in all show how the work is done, though none is called an example.
const MIN_SAMPLE_LINES: usize = 25;

/// What keeps an example from being a complete one.
#[derive(Clone, Copy, strum::Display)]
enum ExampleFault {
    #[strum(to_string = "under five lines")]
    TooShort,
    #[strum(to_string = "without a marked input")]
    NoInput,
    #[strum(to_string = "without its output")]
    NoOutput,
    #[strum(to_string = "cut short")]
    Elided,
}

/// One example is complete. If none is, the evidence is the fault of the first.
pub fn assess(instructions: &Instructions) -> Assessment {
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
    first_faulty.unwrap_or_else(|| samples(instructions))
}

/// The lines of each `<example>` block or, if there are none, of each section of examples.
fn example_lines(instructions: &Instructions) -> Vec<Range<usize>> {
    static EXAMPLE_TITLES: WordList = WordList::whole_or_plural(words!("scores/example-titles"));

    let blocks = &instructions.main.outline().examples;
    if !blocks.is_empty() {
        return blocks.clone();
    }
    let sections = instructions.sections(&EXAMPLE_TITLES);
    let mut examples: Vec<_> = sections
        .iter()
        .map(|heading| heading.section.clone())
        .collect();
    if examples.is_empty() {
        examples.extend(unmarked_example(instructions));
    }
    examples
}

/// The rest of a section in which a line opens with "Input:" or the like, under any heading.
fn unmarked_example(instructions: &Instructions) -> Option<Range<usize>> {
    static LABELLED_REQUEST: Pattern = Pattern::new(r#"(?:Input|User|Request)\**:\** *(?:"|“)"#);
    let main = instructions.main;
    let line = main
        .source
        .line_at(LABELLED_REQUEST.find(main.text())?.start);
    let heading = main.outline().heading_above(line)?;
    Some(line..heading.section.end)
}

fn example_fault(example: &str) -> Option<ExampleFault> {
    static INPUT_LABEL: Pattern = Pattern::new(
        r"<input>|(?:\b(?:Input|User(?: says| asks)?|Prompt|Request|Before)|输入|用户|入力|입력)\**(?::|：)",
    );
    static OUTPUT_LABEL: Pattern = Pattern::new(concat!(
        r"<output>|(?:\b(?:Output|Result|Response|Answer|After|Agent|Assistant|Claude)",
        r"|输出|出力|출력)\**(?::|：)|```(?:markdown|md)\b",
    ));
    /// Matches `[...]`, and `...` on a line of its own.
    static ELISION: Pattern = Pattern::new(r"(?m)\[\.\.\.\]|^\s*\.\.\.\s*$");

    let lines = example.lines().filter(|line| !line.trim().is_empty());
    if lines.count() < MIN_EXAMPLE_LINES {
        Some(ExampleFault::TooShort)
    } else if !INPUT_LABEL.is_match(example) {
        Some(ExampleFault::NoInput)
    } else if !OUTPUT_LABEL.is_match(example) {
        Some(ExampleFault::NoOutput)
    } else if ELISION.is_match(example) {
        Some(ExampleFault::Elided)
    } else {
        None
    }
}

fn samples(instructions: &Instructions) -> Assessment {
    let fences = &instructions.main.outline().fences;
    let lines: usize = fences.iter().map(|fence| fence.lines.len()).sum();
    match fences.first() {
        Some(first) if lines >= MIN_SAMPLE_LINES => {
            Assessment::partial("samples, but no input with its output").at_line(first.lines.start)
        }
        _ => Assessment::missing("no examples"),
    }
}
