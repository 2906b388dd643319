//! The excerpt of a skill's body that its card shows.

use crate::markdown::{Document, LineKind};
use crate::skill::Skill;
use crate::text;

const MAX_LINES: usize = 10;
const MAX_LINE_CHARS: usize = 600;

/// The start of the body's first section that has content, with secrets masked.
pub fn of(skill: &Skill) -> Option<String> {
    let document = &skill.main;
    // A secret can span lines, so the whole text is masked. Masking keeps every offset.
    let masked = text::mask(document.text());
    let lines: Vec<&str> = first_section(skill)
        .take(MAX_LINES)
        .map(|line| masked[document.source.line_range(line)].trim_end())
        .map(|line| text::first_chars(line, MAX_LINE_CHARS))
        .collect();

    // A section often ends in a horizontal rule.
    let excerpt = lines.join("\n").trim_end_matches(['\n', '-']).to_owned();
    if excerpt.is_empty() {
        return None;
    }
    Some(excerpt)
}

/// The indices of the lines from the body's first text to the next heading, without comments.
fn first_section(skill: &Skill) -> impl Iterator<Item = usize> {
    let document = &skill.main;
    skill
        .body_lines()
        .filter(|&line| document.outline().kind(line) != LineKind::Comment)
        .skip_while(|&line| document.is_heading(line) || is_blank(document, line))
        .take_while(|&line| !document.is_heading(line))
}

fn is_blank(document: &Document, line: usize) -> bool {
    document.source.line(line).trim().is_empty()
}
