//! Finds the steps of a skill's procedure, in whichever of three common ways they are written.

use std::ops::Range;

use super::sections;
use crate::markdown::{Document, ListItem};
use crate::skill::Skill;
use crate::text::{Pattern, WordList, words};

/// One numbered thing is not a procedure.
const MIN_STEPS: usize = 2;

/// One step of a procedure.
pub struct InstructionStep<'a> {
    /// Its heading or its first line, without the number.
    pub title: &'a str,
    /// The indices of its lines, from the title on.
    pub lines: Range<usize>,
}

/// The first line of a step whose end is not known yet.
struct StepStart<'a> {
    line: usize,
    title: &'a str,
}

/// The skill's steps, from the most explicit form that has enough of them.
pub fn find(skill: &Skill) -> Vec<InstructionStep<'_>> {
    for find_in_form in [from_headings, from_bold_lines, from_numbered_list] {
        let steps = find_in_form(skill);
        if steps.len() >= MIN_STEPS {
            return steps;
        }
    }
    Vec::new()
}

/// Steps that are headings, such as `## Step 1: Boil` and `### 2. Steep`.
pub fn from_headings(skill: &Skill) -> Vec<InstructionStep<'_>> {
    static NUMBERING: Pattern = Pattern::new(concat!(
        r"(?i)^\W*",
        // "Phase 2b", or a bare "2." or "2)"
        r"(?:(?:step|phase|stage|pass) \d+\w?|\d+[.)](?:\s|$))",
        // the punctuation before the title
        r"[^\w(]*",
    ));
    let mut steps = Vec::new();
    for heading in &skill.main.outline.headings {
        if let Some(numbering) = NUMBERING.find(&heading.title) {
            steps.push(InstructionStep {
                title: &heading.title[numbering.end..],
                lines: heading.line..heading.section.end,
            });
        }
    }
    steps
}

/// Steps that open in bold, such as `**Step 1:** Boil`.
fn from_bold_lines(skill: &Skill) -> Vec<InstructionStep<'_>> {
    static NUMBERING: Pattern = Pattern::new(r"(?i)^\s*\*\*(?:step|phase) \d+\W*");
    let main = &skill.main;
    let body = skill.body_lines();
    let mut starts = Vec::new();
    for (line, text) in main.prose(body.clone()) {
        if main.opens_in_bold(line)
            && let Some(numbering) = NUMBERING.find(text)
        {
            let title = &text[numbering.end..];
            starts.push(StepStart { line, title });
        }
    }
    with_ends(main, &starts, body.end)
}

/// The longest numbered list in a section with a title such as "Workflow".
fn from_numbered_list(skill: &Skill) -> Vec<InstructionStep<'_>> {
    static PROCEDURE_TITLES: WordList = WordList::anywhere(words!("audit/procedure-titles"));
    let main = &skill.main;
    let mut longest = Vec::new();
    for heading in sections::outermost(main, |title| PROCEDURE_TITLES.is_match(title)) {
        for list in numbered_lists(main, heading.section.clone()) {
            if list.len() > longest.len() {
                longest = with_ends(main, &list, heading.section.end);
            }
        }
    }
    longest
}

/// The numbered items among `lines`, split into lists wherever the numbers start again from 1.
fn numbered_lists(document: &Document, lines: Range<usize>) -> Vec<Vec<StepStart<'_>>> {
    let mut lists: Vec<Vec<StepStart>> = Vec::new();
    for (line, _) in document.prose(lines) {
        let Some(item) = numbered_item(document, line) else {
            continue;
        };
        let title = item.text;
        let start = StepStart { line, title };
        match lists.last_mut() {
            Some(list) if item.number() != Some("1") => list.push(start),
            _ => lists.push(vec![start]),
        }
    }
    lists
}

/// The list item on `line`, if it has a number and is not nested.
pub fn numbered_item(document: &Document, line: usize) -> Option<ListItem<'_>> {
    document
        .list_item(line)
        .filter(|item| item.is_top_level() && item.number().is_some())
}

/// Ends each step at the next step or the next heading, and at `last_end` at the latest.
fn with_ends<'a>(
    document: &Document,
    starts: &[StepStart<'a>],
    last_end: usize,
) -> Vec<InstructionStep<'a>> {
    let mut steps = Vec::new();
    for (position, start) in starts.iter().enumerate() {
        let next_step = starts.get(position + 1).map_or(last_end, |next| next.line);
        let next_heading = heading_after(document, start.line).unwrap_or(last_end);
        steps.push(InstructionStep {
            title: start.title.trim_start_matches('*'),
            lines: start.line..next_step.min(next_heading),
        });
    }
    steps
}

/// The line of the first heading below `line`.
fn heading_after(document: &Document, line: usize) -> Option<usize> {
    let headings = &document.outline.headings;
    let next = headings.partition_point(|heading| heading.line <= line);
    headings.get(next).map(|heading| heading.line)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::text;

    /// Each step as its title and its lines.
    fn steps_of(body: &str) -> Vec<String> {
        let skill = Skill::with_text(Path::new("tea.md"), text::decode(body.as_bytes()));
        find(&skill)
            .iter()
            .map(|step| format!("{} {:?}", step.title, step.lines))
            .collect()
    }

    #[test]
    fn numbered_headings_win_over_a_list() {
        let body = "## Step 1: Boil\n## 2. Steep\n## Usage\n1. Pour\n2. Stir\n3. Sip\n";
        assert_eq!(steps_of(body), ["Boil 0..1", "Steep 1..2"]);
    }

    #[test]
    fn a_bold_step_ends_at_the_next_step_or_heading() {
        let body = "**Step 1:** Boil\nwell\n**Step 2:** Steep\n## Notes\nnone\n";
        assert_eq!(steps_of(body), ["Boil 0..2", "Steep 2..3"]);
    }

    #[test]
    fn the_longest_list_of_a_procedure_gives_the_steps() {
        let body =
            "## Workflow\n1. Shop\n1. Boil\n   1. Fill\n2. Steep\n## Teas\n1. A\n2. B\n3. C\n";
        assert_eq!(steps_of(body), ["Boil 2..4", "Steep 4..5"]);
    }

    #[test]
    fn one_step_is_no_procedure() {
        assert!(steps_of("## Step 1: Boil\n").is_empty());
    }
}
