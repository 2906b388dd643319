//! The shape of a skill's instructions, worked out once for the rules and both scorecards.

use std::ops::Range;

use super::language;
use crate::markdown::{Document, Heading, LineKind};
use crate::skill::Skill;
use crate::text::{Pattern, WordList};

pub static OUTPUT_VERB: WordList =
    WordList::whole_or_plural(crate::text::words!("audit/output-verbs"));
pub static RULE_WORD: WordList = WordList::whole(crate::text::words!("audit/rule-words"));

pub struct Instructions<'a> {
    pub skill: &'a Skill,
    pub main: &'a Document,
    pub description: &'a str,
    pub steps: Vec<InstructionStep<'a>>,
    /// The word lists are English; in another language, what rests on them is not checked.
    pub is_english: bool,
}

pub struct InstructionStep<'a> {
    /// Without its number.
    pub title: &'a str,
    pub lines: Range<usize>,
}

impl<'a> Instructions<'a> {
    pub fn new(skill: &'a Skill) -> Self {
        let main = &*skill.main;
        let description = skill
            .frontmatter
            .as_written("description", main.text())
            .unwrap_or_default();
        let mut prose = String::with_capacity(2 * language::LANGUAGE_SAMPLE_BYTES);
        for (_, line) in main.prose(skill.body_lines()).take(80) {
            prose.extend([crate::text::first_chars(line, 400), "\n"]);
            if prose.len() >= language::LANGUAGE_SAMPLE_BYTES {
                break;
            }
        }
        let mut reading = Self {
            skill,
            main,
            description,
            steps: Vec::new(),
            is_english: language::is_english(&prose),
        };
        let ways = [Self::step_headings, Self::bold_steps, Self::numbered_steps];
        reading.steps = ways
            .iter()
            .map(|way| way(&reading))
            .find(|steps| steps.len() >= 2)
            .unwrap_or_default();
        reading
    }

    /// The headings from H2 down whose title matches. One inside another is not listed again.
    pub fn sections(&self, title: &'a WordList) -> impl Iterator<Item = &'a Heading> + use<'a> {
        self.sections_where(|text| title.is_match(text))
    }

    pub fn sections_where<F: Fn(&str) -> bool>(
        &self,
        is_wanted: F,
    ) -> impl Iterator<Item = &'a Heading> + use<'a, F> {
        let mut covered = 0;
        self.main.outline.headings.iter().filter(move |heading| {
            let is_new = heading.level >= 2 && heading.line >= covered && is_wanted(&heading.title);
            covered = if is_new { heading.section.end } else { covered };
            is_new
        })
    }

    /// The bullets, numbered items, table rows and bold-opened lines among `lines`, subheadings included.
    pub fn items(&self, lines: Range<usize>) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let main = self.main;
        main.prose(lines).filter(move |(line, text)| {
            is_item(text) && !is_table_rule(text) && !is_table_rule(main.source.line(line + 1))
        })
    }

    pub fn text(&self, lines: &Range<usize>) -> &'a str {
        let source = &self.main.source;
        &source.text[source.line_range(lines.start).start
            ..source.line_range(lines.end.max(lines.start)).start]
    }

    pub fn step_headings(&self) -> Vec<InstructionStep<'a>> {
        static NUMBERED: Pattern =
            Pattern::new(r"(?i)^\W*(?:(?:step|phase|stage|pass) \d+\w?|\d+[.)](?:\s|$))[^\w(]*");
        let step = |heading: &'a Heading| {
            Some(InstructionStep {
                title: &heading.title[NUMBERED.find(&heading.title)?.end..],
                lines: heading.line..heading.section.end,
            })
        };
        let has_number =
            |heading: &&Heading| heading.title.bytes().any(|byte| byte.is_ascii_digit());
        self.main
            .outline
            .headings
            .iter()
            .filter(has_number)
            .filter_map(step)
            .collect()
    }

    fn bold_steps(&self) -> Vec<InstructionStep<'a>> {
        static BOLD: Pattern = Pattern::new(r"(?i)^\s*\*\*(?:step|phase) \d+\W*");
        let body = self.skill.body_lines();
        let bold = self
            .main
            .prose(body.clone())
            .filter(|(_, text)| text.trim_start().starts_with("**"));
        self.until_next(
            bold.filter_map(|(line, text)| Some((line, &text[BOLD.find(text)?.end..])))
                .collect(),
            body.end,
        )
    }

    fn numbered_steps(&self) -> Vec<InstructionStep<'a>> {
        static PROCEDURE: WordList =
            WordList::anywhere(crate::text::words!("audit/procedure-titles"));
        let mut longest = Vec::new();
        for section in self.sections(&PROCEDURE) {
            let numbered: Vec<_> = self
                .main
                .prose(section.section.clone())
                .filter_map(|(line, text)| Some((line, numbered_item(text)?)))
                .collect();
            for list in numbered.chunk_by(|_, (_, (number, _))| *number != "1") {
                if list.len() > longest.len() {
                    longest = self.until_next(
                        list.iter()
                            .map(|(line, (_, title))| (*line, *title))
                            .collect(),
                        section.section.end,
                    );
                }
            }
        }
        longest
    }

    /// Steps that run from each start to the next start or heading.
    fn until_next(&self, starts: Vec<(usize, &'a str)>, end: usize) -> Vec<InstructionStep<'a>> {
        let headings = &self.main.outline.headings;
        let next_heading = |line: usize| {
            headings
                .get(headings.partition_point(|it| it.line <= line))
                .map_or(end, |it| it.line)
        };
        let ends = starts.iter().skip(1).map(|(line, _)| *line).chain([end]);
        starts
            .iter()
            .zip(ends)
            .map(|((line, title), end)| InstructionStep {
                title: title.trim_start_matches('*'),
                lines: *line..end.min(next_heading(*line)),
            })
            .collect()
    }

    /// 2 for a literal template, 1 for an output that is only described, else 0; and the line where it is.
    pub fn output_level(&self, counts: impl Fn(&Heading) -> bool) -> (u8, Option<usize>) {
        static OUTPUT: WordList = WordList::anywhere(crate::text::words!("scores/output-titles"));
        static TEMPLATE_PATH: Pattern = Pattern::new(r"\b(?:templates|assets|references)/[\w-]");
        static PLACEHOLDER: Pattern =
            Pattern::new(r"\{[^{}]+\}|\[[^\[\]]{2,}\](?:[^(]|$)|<[^<>]+>");
        let main = self.main;
        let has_template = |heading: &&Heading| {
            let fenced = heading
                .section
                .clone()
                .filter(|line| main.outline.fence_at(*line).is_some())
                .count();
            let table = main
                .prose(heading.section.clone())
                .filter(|(_, text)| text.trim_start().starts_with('|'))
                .count();
            fenced >= 3 || table >= 3 || TEMPLATE_PATH.is_match(self.text(&heading.section))
        };
        let sections: Vec<_> = self
            .sections(&OUTPUT)
            .filter(|heading| counts(heading))
            .collect();
        let mut markdown = main.outline.fences.iter().filter(|fence| {
            matches!(fence.info.as_str(), "markdown" | "md") && fence.lines.len() >= 5
        });
        let with_placeholders = || {
            markdown.find(|fence| {
                self.text(&fence.lines)
                    .lines()
                    .filter(|line| PLACEHOLDER.is_match(line))
                    .count()
                    >= 2
            })
        };
        let in_counted_section =
            |line: &usize| main.outline.heading_above(*line).is_none_or(&counts);
        let template = sections
            .iter()
            .copied()
            .find(has_template)
            .map(|heading| heading.line);
        match template.or_else({
            let mut with_placeholders = with_placeholders;
            move || {
                with_placeholders()
                    .map(|fence| fence.lines.start - 1)
                    .filter(in_counted_section)
            }
        }) {
            Some(line) => (2, Some(line)),
            None => sections
                .iter()
                .find(|it| !self.text(&it.section).trim().is_empty())
                .map_or((0, None), |it| (1, Some(it.line))),
        }
    }
}

/// What may follow a list's marker. Text from a word processor has no-break spaces there.
const GAP: [char; 3] = [' ', '\t', '\u{A0}'];

/// The number and text of a top-level numbered item.
pub fn numbered_item(line: &str) -> Option<(&str, &str)> {
    let (number, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    rest.strip_prefix(['.', ')'])?
        .strip_prefix(GAP)
        .filter(|_| !number.is_empty())
        .map(|title| (number, title))
}

pub fn is_item(line: &str) -> bool {
    let line = line.trim_start();
    matches!(line.as_bytes(), [b'|', ..] | [b'*', b'*', ..])
        || line
            .strip_prefix(['-', '*', '+'])
            .is_some_and(|rest| rest.starts_with(GAP))
        || numbered_item(line).is_some()
}

fn is_table_rule(line: &str) -> bool {
    line.contains('|')
        && line.contains('-')
        && line
            .bytes()
            .all(|byte| matches!(byte, b'|' | b'-' | b':' | b' ' | b'\t'))
}

/// The lines of the paragraph or item around `line`.
pub fn block_around(document: &Document, line: usize) -> Range<usize> {
    const REACH: usize = 8;
    let text = |line: usize| document.source.line(line);
    let continues = |line: &usize| {
        document.outline.kind(*line) == LineKind::Prose
            && !text(*line).trim().is_empty()
            && !text(*line).starts_with('#')
    };
    let above = (line.saturating_sub(REACH)..line)
        .rev()
        .take_while(|above| continues(above) && !is_item(text(above + 1)))
        .count();
    let below = (line + 1..line + REACH)
        .take_while(|below| continues(below) && !is_item(text(*below)))
        .count();
    line - above..line + below + 1
}
