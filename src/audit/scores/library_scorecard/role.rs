//! Q2: whether the skill opens by giving the model a narrow role.

use std::ops::Range;

use crate::audit::instructions::Instructions;
use crate::audit::language::length_in_words;
use crate::audit::scores::assessment::{Assessment, Mark};
use crate::text::{self, Pattern, Source};

/// A role counts only within this many paragraphs of the start.
const OPENING_PARAGRAPHS: usize = 2;

/// A role with fewer words, such as "code reviewer", is not a narrow one.
const MIN_ROLE_WORDS: usize = 3;

/// This many bytes after the role can be punctuation alone, as in `.**`.
const CLOSING_PUNCTUATION_BYTES: usize = 3;

/// How many characters of the role are taken for evidence, and how many columns they may fill.
const QUOTED_CHARS: usize = 80;
const QUOTED_WIDTH: usize = 60;

/// Looks for a sentence such as "You are a …" in the opening paragraphs.
pub fn assess(instructions: &Instructions) -> Assessment {
    /// Matches at the start of a sentence, and captures the role up to that sentence's end.
    static ROLE: Pattern = Pattern::new(concat!(
        r"(?:^|[.!] |\*\*)(?:(?:You are|You're|Act as) (?:an?|the) ",
        r"|(?:Du bist|Tu es|Vous êtes|Eres|Você é|Jesteś) |你是|あなたは|당신은 )([^.!]*)",
    ));

    let source = &instructions.main.source;
    for line in opening_lines(instructions) {
        if let Some(role) = ROLE.groups(source.line(line)).next() {
            return assess_role(source, line, role);
        }
    }
    Assessment::missing("no role in the opening paragraphs (a matter of style)")
}

/// The indices of the lines in the body's first paragraphs. Headings are passed over.
fn opening_lines(instructions: &Instructions) -> Vec<usize> {
    let mut lines = Vec::new();
    let mut paragraphs = 0;
    let mut is_in_paragraph = false;
    for (line, text) in instructions.main.prose(instructions.skill.body_lines()) {
        if instructions.main.is_heading(line) {
            continue;
        }
        if text.trim().is_empty() {
            is_in_paragraph = false;
            continue;
        }
        if !is_in_paragraph {
            is_in_paragraph = true;
            paragraphs += 1;
        }
        if paragraphs > OPENING_PARAGRAPHS {
            break;
        }
        lines.push(line);
    }
    lines
}

/// A good role is specific, and more is said about it. `range` is its place within `line`.
fn assess_role(source: &Source, line: usize, range: Range<usize>) -> Assessment {
    let text = source.line(line);
    let line_goes_on = text[range.end..].trim().len() > CLOSING_PUNCTUATION_BYTES;
    let paragraph_goes_on = line_goes_on || !source.line(line + 1).trim().is_empty();
    let role = &text[range];

    let mark = if role.to_lowercase().contains("assistant") {
        Mark::Missing
    } else if length_in_words(role) >= MIN_ROLE_WORDS && paragraph_goes_on {
        Mark::Met
    } else {
        Mark::Partial
    };
    let opening = text::masked_start(role, QUOTED_CHARS);
    let quotation = text::truncate(&opening, QUOTED_WIDTH);
    Assessment::new(mark, format!("\"{quotation}\"")).at_line(line)
}
