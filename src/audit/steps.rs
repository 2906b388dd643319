//! Finds the steps of a skill's procedure, in whichever of four common ways they are written.

use std::ops::Range;

use crate::markdown::{Document, ListItem};
use crate::skill::Skill;
use crate::text::{self, Pattern, WordList, words};

/// One numbered thing is not a procedure.
const MIN_STEPS: usize = 2;

/// How much of a title is searched for its first word.
const TITLE_OPENING_CHARS: usize = 40;

/// How many headings above a list are tried in finding the sections that hold it.
const MAX_HEADINGS_ABOVE: usize = 50;

/// Matches a number that calls itself a step, and the punctuation before the title.
static STEP_NUMBER: Pattern = Pattern::new(concat!(
    r"(?i)^[^A-Za-z0-9]*?(?:",
    // "Phase 2b"
    r"(?:step|phase|stage|pass|(?:é|É|e)tap[ea]|pass?o|schritt|fase|krok|Шаг|Этап",
    r"|步骤|步驟|阶段|ステップ|フェーズ|手順) ?\d+(?:\.\d+)?[a-z]?",
    // The number comes first, or is a Chinese numeral.
    r"|\d+ ?단계|第[^ ]{1,4} ?(?:步|阶段)|第 \d+ 步|(?:步骤|阶段)(?:一|二|三|四|五|六|七|八|九)",
    r")(?:[ .:*)-]|—|–|：)*",
));

/// One step of a procedure.
pub struct InstructionStep<'a> {
    /// Its heading or its first line, without the number.
    pub title: &'a str,
    /// The indices of its lines, from the title on.
    pub lines: Range<usize>,
}

impl InstructionStep<'_> {
    /// Whether its title opens with an English verb in the imperative.
    pub fn gives_order(&self) -> bool {
        static VERBS: WordList = WordList::whole(words!("audit/ordering-verbs"));
        let opening = text::first_chars(self.title, TITLE_OPENING_CHARS);
        let mut words = opening.split(|c: char| !c.is_ascii_alphabetic() && c != '-');
        let first = words.find(|word| !word.is_empty()).unwrap_or_default();
        VERBS.contains(&first.to_ascii_lowercase())
    }
}

/// The first line of a step whose end is not known yet.
struct StepStart<'a> {
    line: usize,
    title: &'a str,
}

/// The skill's steps, from the most explicit form that has enough of them.
pub fn find(skill: &Skill) -> Vec<InstructionStep<'_>> {
    let forms = [
        from_step_headings,
        from_bold_lines,
        from_numbered_headings,
        from_numbered_list,
    ];
    for find_in_form in forms {
        let steps = find_in_form(skill);
        if steps.len() >= MIN_STEPS {
            return steps;
        }
    }
    Vec::new()
}

/// How many headings have a number, whether or not they are steps.
pub fn count_numbered_headings(skill: &Skill) -> usize {
    from_step_headings(skill).len() + with_bare_number(skill).len()
}

/// Steps such as `## Step 1: Boil`.
fn from_step_headings(skill: &Skill) -> Vec<InstructionStep<'_>> {
    headings_that_open_with(skill, &STEP_NUMBER)
}

/// Steps such as `### 2. Steep`. The chapters of a reference are often numbered too.
fn from_numbered_headings(skill: &Skill) -> Vec<InstructionStep<'_>> {
    let mut steps = with_bare_number(skill);
    if !is_procedure(&skill.main, &steps) {
        steps.clear();
    }
    steps
}

fn with_bare_number(skill: &Skill) -> Vec<InstructionStep<'_>> {
    static NUMBER: Pattern = Pattern::new(r"^[^A-Za-z0-9]*\d+(?:[.)](?:\s+|$)|、)");
    headings_that_open_with(skill, &NUMBER)
}

fn headings_that_open_with<'a>(skill: &'a Skill, number: &Pattern) -> Vec<InstructionStep<'a>> {
    let mut steps = Vec::new();
    for heading in &skill.main.outline().headings {
        if let Some(found) = number.find(&heading.title) {
            steps.push(InstructionStep {
                title: &heading.title[found.end..],
                lines: heading.line..heading.section.end,
            });
        }
    }
    steps
}

/// Steps that open in bold, such as `**Step 1:** Boil`.
fn from_bold_lines(skill: &Skill) -> Vec<InstructionStep<'_>> {
    let main = &skill.main;
    let body = skill.body_lines();
    let mut starts = Vec::new();
    for (line, text) in main.prose(body.clone()) {
        if main.opens_in_bold(line)
            && let Some(number) = STEP_NUMBER.find(text)
        {
            let title = &text[number.end..];
            starts.push(StepStart { line, title });
        }
    }
    with_ends(main, &starts, body.end)
}

/// The longest numbered list that is a procedure.
fn from_numbered_list(skill: &Skill) -> Vec<InstructionStep<'_>> {
    let main = &skill.main;
    let body = skill.body_lines();
    let mut longest = Vec::new();
    for list in numbered_lists(main, body.clone()) {
        if list.len() > longest.len() {
            let steps = with_ends(main, &list, body.end);
            if is_procedure(main, &steps) {
                longest = steps;
            }
        }
    }
    longest
}

/// Numbered things are steps if half of them give orders, or their section is about a procedure.
fn is_procedure(document: &Document, steps: &[InstructionStep]) -> bool {
    static PROCEDURE_TITLES: WordList = WordList::anywhere(words!("audit/procedure-titles"));
    let Some(first) = steps.first() else {
        return false;
    };
    let orders = steps.iter().filter(|step| step.gives_order()).count();
    if orders * 2 >= steps.len() {
        return true;
    }
    let line = first.lines.start;
    let headings = &document.outline().headings;
    let above = headings.partition_point(|heading| heading.line < line);
    headings[above.saturating_sub(MAX_HEADINGS_ABOVE)..above]
        .iter()
        .filter(|heading| heading.level > 1 && heading.section.contains(&line))
        .any(|heading| PROCEDURE_TITLES.is_match(&heading.title))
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
            Some(list) if item.number != Some("1") => list.push(start),
            _ => lists.push(vec![start]),
        }
    }
    lists
}

/// The list item on `line`, if it has a number and is not nested.
pub fn numbered_item(document: &Document, line: usize) -> Option<ListItem<'_>> {
    document
        .list_item(line)
        .filter(|item| item.is_top_level() && item.number.is_some())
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
    let headings = &document.outline().headings;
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
    fn headings_win_over_a_list() {
        let body = "## Step 1: Boil\n## Step 2 — Steep\n## Usage\n1. Pour\n2. Stir\n3. Sip\n";
        assert_eq!(steps_of(body), ["Boil 0..1", "Steep 1..2"]);
    }

    #[test]
    fn numbered_headings_are_steps_only_in_a_procedure() {
        assert!(steps_of("## 1. Green tea\n## 2. Black tea\n").is_empty());
        assert_eq!(steps_of("## 1. Fill it\n## 2. Wait\n").len(), 2);
        let procedure = "## Workflow\n### 1. Water\n### 2. Leaves\n";
        assert_eq!(steps_of(procedure), ["Water 1..2", "Leaves 2..3"]);
    }

    #[test]
    fn a_list_of_orders_is_a_procedure_under_any_heading() {
        assert_eq!(steps_of("## Tea\n1. **Fill** it\n2. Wait\n").len(), 2);
    }

    #[test]
    fn steps_are_found_in_other_languages() {
        for (body, first) in [
            ("## 第一步：烧水\n## 第二步：泡茶\n", "烧水 0..1"),
            (
                "## Étape 1 : Bouillir\n## Étape 2 : Verser\n",
                "Bouillir 0..1",
            ),
            ("## 1단계: 물\n## 2단계: 차\n", "물 0..1"),
            ("## 手順\n1. 沸かす\n2. 注ぐ\n", "沸かす 1..2"),
        ] {
            assert_eq!(steps_of(body)[0], first);
        }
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
