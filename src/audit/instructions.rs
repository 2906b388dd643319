//! The shape of a skill's instructions: its sections, its steps and its language. This is worked
//! out once, and the rules, the metrics and both scorecards share it.

use std::ops::Range;

use super::language::{self, LANGUAGE_SAMPLE_BYTES};
use super::sections;
use super::steps::{self, InstructionStep};
use crate::markdown::{Document, Heading};
use crate::skill::Skill;
use crate::text::{self, Pattern, WordList};

/// The language is judged from the start of at most this many lines of prose.
const LANGUAGE_SAMPLE_LINES: usize = 80;

/// How much of one line goes into the sample, so that a blob of data cannot fill it.
const LANGUAGE_SAMPLE_CHARS_PER_LINE: usize = 400;

/// How many sections of one kind are looked at.
const MAX_SECTIONS: usize = 20;

/// A longer section says something itself, and does not just send the reader on.
const MAX_REDIRECT_BYTES: usize = 160;

/// How many headings are tried as the one that the reader is sent to.
const MAX_REDIRECT_TARGETS: usize = 500;

/// A skill's SKILL.md, read as instructions. Every line here is an index, counted from 0.
pub struct Instructions<'a> {
    pub skill: &'a Skill,
    /// SKILL.md itself.
    pub main: &'a Document,
    /// The description as its author wrote it, or nothing.
    pub description: &'a str,
    /// Empty unless there are at least two.
    pub steps: Vec<InstructionStep<'a>>,
    /// Whether the body is in English. If it is not, rules that rest on English words are skipped.
    pub is_english: bool,
}

impl<'a> Instructions<'a> {
    pub fn new(skill: &'a Skill) -> Self {
        let main = &*skill.main;
        let description = skill.frontmatter.as_written("description", main.text());
        Self {
            skill,
            main,
            description: description.unwrap_or_default(),
            steps: steps::find(skill),
            is_english: language::is_english(&opening_prose(skill)),
        }
    }

    /// The sections below the title whose heading holds one of `title_words`. A section inside
    /// another is not listed again. One that only sends the reader on gives way to its target.
    pub fn sections(&self, title_words: &WordList) -> Vec<&'a Heading> {
        let titled = sections::outermost(self.main, |title| title_words.is_match(title));
        let headings = titled.into_iter().take(MAX_SECTIONS);
        headings.map(|heading| self.redirected(heading)).collect()
    }

    /// The section that a heading sends the reader to, as in "See Rules below", or else its own.
    fn redirected(&self, heading: &'a Heading) -> &'a Heading {
        static SENDS_ON: Pattern = Pattern::new(
            r"(?i)\b(?:see|refer to|(?:described|given|shown|defined) (?:in|under))\b",
        );
        let text = self.text(&heading.section);
        if text.len() > MAX_REDIRECT_BYTES || !SENDS_ON.is_match(text) {
            return heading;
        }
        let text = text.to_lowercase();
        let others = self
            .main
            .outline()
            .headings
            .iter()
            .take(MAX_REDIRECT_TARGETS);
        others
            .filter(|other| other.level > 1 && other.line != heading.line)
            .find(|other| !other.title.is_empty() && text.contains(&other.title.to_lowercase()))
            .unwrap_or(heading)
    }

    /// The first line of every item in `sections`: list items, lines that open in bold, and the
    /// rows of a table's body.
    pub fn items_in(&self, sections: &[&Heading]) -> Vec<&'a str> {
        let main = self.main;
        let mut items = Vec::new();
        for heading in sections {
            for (line, text) in main.prose(heading.section.clone()) {
                let is_table_head = main.is_table_rule(line) || main.is_table_rule(line + 1);
                if main.opens_item(line) && !is_table_head {
                    items.push(text);
                }
            }
        }
        items
    }

    /// How many of a hundred lines of the body belong to a step.
    pub fn percent_in_steps(&self) -> usize {
        let mut lines = 0;
        let mut counted_to = 0;
        // The steps of a phase lie within it.
        for step in &self.steps {
            lines += step
                .lines
                .end
                .saturating_sub(step.lines.start.max(counted_to));
            counted_to = counted_to.max(step.lines.end);
        }
        lines * 100 / self.skill.body_lines().len().max(1)
    }

    /// The text of these lines of SKILL.md, with their line ends.
    pub fn text(&self, lines: &Range<usize>) -> &'a str {
        let source = &self.main.source;
        let start = source.line_range(lines.start).start;
        let end = source.line_range(lines.end.max(lines.start)).start;
        &source.text[start..end]
    }

    /// The line on which the frontmatter has `key`.
    pub fn key_line(&self, key: &str) -> Option<usize> {
        let field = self.skill.frontmatter.field(key)?;
        Some(self.main.source.line_at(field.key_range.start))
    }
}

/// Enough of the body's prose to tell its language.
fn opening_prose(skill: &Skill) -> String {
    let lines = skill.main.prose(skill.body_lines());
    let mut sample = String::with_capacity(2 * LANGUAGE_SAMPLE_BYTES);
    for (_, line) in lines.take(LANGUAGE_SAMPLE_LINES) {
        sample.push_str(text::first_chars(line, LANGUAGE_SAMPLE_CHARS_PER_LINE));
        sample.push('\n');
        if sample.len() >= LANGUAGE_SAMPLE_BYTES {
            break;
        }
    }
    sample
}
