//! Finds the numbers in a skill's scripts that no comment explains.

use serde::Serialize;

use crate::audit::code_comments::starts_code_comment;
use crate::skill::Skill;
use crate::text::{self, Pattern, Source};

/// How many are listed for one skill.
const MAX_LISTED: usize = 100;

/// How far along a line a comment is looked for. A minified script is one long line.
const COMMENT_SEARCH_CHARS: usize = 400;

/// Numbers so round that they need no explanation.
const ROUND_NUMBERS: [u32; 6] = [10, 64, 100, 500, 1000, 1024];

/// A number in a script, with no comment on its line or on the line above.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct MagicNumber {
    pub file: String,
    pub line: usize,
    pub value: u32,
}

/// The first unexplained numbers in the skill's scripts.
pub fn find(skill: &Skill) -> Vec<MagicNumber> {
    let scripts = skill.bundle.files.iter().filter(|file| file.is_script());
    scripts
        .filter_map(|script| script.document())
        .flat_map(|script| find_in_script(&script.source))
        .take(MAX_LISTED)
        .collect()
}

fn find_in_script(script: &Source) -> impl Iterator<Item = MagicNumber> {
    /// Matches two to nine digits that are no part of a name, a decimal, a date or a string.
    static NUMBER: Pattern = Pattern::new(r#"(?m)(?:^|[^\w."'-])(\d{2,9})(?:[^\w."'-]|$)"#);

    NUMBER.groups(&script.text).filter_map(|digits| {
        let line = script.line_at(digits.start);
        let value = script.text[digits].parse().ok()?;
        if ROUND_NUMBERS.contains(&value) || is_explained(script, line) {
            return None;
        }
        Some(MagicNumber {
            file: script.name.clone(),
            line: line + 1,
            value,
        })
    })
}

fn is_explained(script: &Source, line: usize) -> bool {
    let own_line = text::first_chars(script.line(line), COMMENT_SEARCH_CHARS);
    let has_trailing_comment = own_line.contains("//") || own_line.contains('#');
    let line_above = script.line(line.saturating_sub(1));
    has_trailing_comment || starts_code_comment(own_line) || starts_code_comment(line_above)
}
