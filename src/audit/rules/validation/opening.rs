//! The fixes that give SKILL.md a frontmatter at its very start.

use std::ops::Range;

use super::name::name_as_yaml;
use crate::audit::rules::checker::Checker;
use crate::finding::Fix;
use crate::markdown::{Document, FrontmatterBounds};
use crate::skill::spec::MAX_DESCRIPTION_CHARS;
use crate::text::{self, Pattern, Source};

/// The fix for a file that does not open with `---`.
pub fn supply_frontmatter(checker: &Checker) -> Option<Fix> {
    static REQUIRED_KEY: Pattern =
        Pattern::new(r#"(?im)^[ \t{]*"?(?:name|description)"?[ \t]*[:=]"#);
    let main = &checker.skill.main;
    // A new frontmatter would hide the one that the author wrote, be it in YAML, TOML or JSON.
    if REQUIRED_KEY.is_match(main.text()) {
        return move_comments_down(&main.source);
    }
    let name = name_as_yaml(checker)?;
    let description = opening_words(main)?.replace('\'', "''");
    let frontmatter = format!("---\nname: {name}\ndescription: '{description}'\n---\n\n");
    Some(Fix::replace(
        "Add a frontmatter",
        &main.source,
        0..0,
        frontmatter,
    ))
}

/// The first line of prose, which is what Claude Code lists for a skill without a description.
fn opening_words(main: &Document) -> Option<&str> {
    let lines = main.prose(0..main.source.line_count());
    let mut lines = lines.map(|(_, line)| line.trim().trim_start_matches('#').trim_start());
    let first = lines.find(|line| !line.is_empty())?;
    can_be_repeated(first).then(|| text::first_chars(first, MAX_DESCRIPTION_CHARS))
}

/// The fix for a frontmatter that has only comments above it.
fn move_comments_down(source: &Source) -> Option<Fix> {
    static COMMENTS: Pattern = Pattern::new(r"\A(?:\s*(?:<!--(?s:.)*?-->[ \t]*|#.*)\n)+?\s*---");
    let opening = COMMENTS.find(&source.text)?.end - "---".len();
    let bounds = FrontmatterBounds::find(&source.text[opening..])?;
    let comments = source.text[..opening].trim();
    let end = opening + bounds.body_start;
    if !source.text[..end].ends_with('\n') || !can_be_repeated(comments) {
        return None;
    }
    let edits = [
        (0..opening, String::new()),
        (end..end, format!("{comments}\n")),
    ];
    Some(Fix::edits(
        "Move the comment below the frontmatter",
        source,
        edits,
    ))
}

/// A fix is printed as it is, so it must not hold a secret.
fn can_be_repeated(words: &str) -> bool {
    text::mask(words) == words
}

/// The fix for a frontmatter that comes after `space`. One that is indented as a whole, down to its
/// closing `---`, is moved to the margin as a whole.
pub fn remove_space(source: &Source, space: &Range<usize>) -> Fix {
    let first_line = source.line_at(space.end);
    let indent = &source.text[source.line_range(first_line).start..space.end];
    let mut removed = vec![space.clone()];
    if !indent.is_empty() {
        removed.extend(indents_below(source, first_line, indent).unwrap_or_default());
    }
    let edits = removed.into_iter().map(|range| (range, String::new()));
    Fix::edits("Remove the space before the frontmatter", source, edits)
}

/// Where `indent` is on each line from below `opening_line` to the closing `---`, if all have it.
fn indents_below(source: &Source, opening_line: usize, indent: &str) -> Option<Vec<Range<usize>>> {
    let mut indents = Vec::new();
    for index in opening_line + 1..source.line_count() {
        let line = source.line(index);
        if line.trim().is_empty() {
            continue;
        }
        let rest = line.strip_prefix(indent)?;
        let start = source.line_range(index).start;
        indents.push(start..start + indent.len());
        if rest.trim_end() == "---" {
            return Some(indents);
        }
    }
    None
}
