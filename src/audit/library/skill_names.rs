//! Finds the places where a skill's text may name another skill.

use std::ops::{Range, RangeInclusive};

use crate::markdown::{Document, LineKind};
use crate::skill::spec::MAX_NAME_CHARS;

/// The lengths of a word that is taken for a name.
const NAME_LENGTHS: RangeInclusive<usize> = 3..=MAX_NAME_CHARS;

/// The words that look like a skill's name: first those in code spans, then those after a slash.
pub fn candidates(main: &Document) -> impl Iterator<Item = Range<usize>> {
    let text = main.text();
    let in_code_spans = main
        .outline()
        .code
        .iter()
        .map(|span| span.start + 1..span.end - 1);
    let after_slashes = text
        .match_indices('/')
        .filter_map(|(slash, _)| name_after_slash(text, slash))
        .filter(|name| main.kind_at(name.start) == LineKind::Prose);
    in_code_spans
        .chain(after_slashes)
        .filter(|name| looks_like_name(&text[name.clone()]))
}

/// The name without its plugin: `review` for both `review` and `tools:review`.
pub fn without_plugin(name: &str) -> &str {
    name.rsplit_once(':').map_or(name, |(_, own_name)| own_name)
}

fn looks_like_name(word: &str) -> bool {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b':');
    NAME_LENGTHS.contains(&word.len())
        && word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.bytes().all(is_allowed)
}

/// The name in a command, `/name` or `/plugin:name`, or in a path to a sibling, `../name/`.
fn name_after_slash(text: &str, slash: usize) -> Option<Range<usize>> {
    let is_sibling_path = text[..slash].ends_with("..");
    let is_command = text[..slash].ends_with([' ', '\n', '(', '`']);
    if !is_sibling_path && !is_command {
        return None;
    }
    let start = slash + 1;
    let name = leading_word(&text[start..]);
    let end = start + name.len();

    // `/usr/bin` is a path and no command, and `../notes.md` is a file and no sibling.
    let is_folder = text[end..].starts_with('/');
    let has_one_plugin_at_most = name.matches(':').count() <= 1;
    if is_folder == is_sibling_path && has_one_plugin_at_most {
        Some(start..end)
    } else {
        None
    }
}

/// The word that `text` starts with. A word that is too long for a name stays too long, but is cut.
fn leading_word(text: &str) -> &str {
    let length = text
        .bytes()
        .take(MAX_NAME_CHARS + 1)
        .take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b':'))
        .count();
    text[..length].trim_end_matches(':')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_found_in_code_spans_commands_and_sibling_paths() {
        let text = "Run /tea:brew, `boil`, `Pour`, /usr/bin, ../steep/SKILL.md and ../notes.md.";
        let document = Document::new("SKILL.md", text.to_owned());
        let names: Vec<_> = candidates(&document).map(|name| &text[name]).collect();
        assert_eq!(names, ["boil", "tea:brew", "steep"]);
    }
}
