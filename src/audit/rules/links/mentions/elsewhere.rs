//! The signs that a mentioned file belongs to another skill, or to the plugin around this one.

use super::mention::PathMention;
use crate::audit::paths::resolver::PathResolver;
use crate::text::{self, Pattern};

/// The name of a sibling skill is looked for in the path's paragraph and this many lines above it.
const LINES_ABOVE: usize = 2;

/// That passage begins at most this many bytes before the path.
const MAX_BYTES_BEFORE: usize = 400;

/// That passage has at most this many characters.
const MAX_PASSAGE_LENGTH: usize = 900;

/// How many words of the passage are tried as the name of a folder, each on the disk.
const MAX_WORDS_TRIED: usize = 80;

/// A shorter word is not tried.
const MIN_SKILL_NAME_LENGTH: usize = 3;

/// Whether the file is said to be another skill's, or is found around or beside this skill.
pub fn is_elsewhere(mention: &PathMention, resolver: &mut PathResolver) -> bool {
    if mention.is_anchored {
        return false;
    }
    names_another_owner(mention.sentence_so_far())
        || resolver.exists_above(&mention.path)
        || is_in_named_sibling(mention, resolver)
}

/// Whether the sentence gives the file to another skill, a package or a project.
fn names_another_owner(sentence: &str) -> bool {
    static OWNER: Pattern = Pattern::new(concat!(
        // A possessive right before the path.
        r"(?i)(?:[\w`*](?:'|’)s|\bits|\btheir)[\s`]*$",
        // "The `x` skill", or another skill's command.
        r"|[`*]\s*skill\b|`/[\w-]+:[\w-]+`",
        // "The package ships …"
        r"|\b(?:package|library|tool|cli|repo|repository|project|upstream) (?:ships|bundles|has|includes|contains|provides)\b",
    ));
    OWNER.is_match(sentence) && !sentence.to_lowercase().contains("this skill")
}

/// Whether some word near the path names a folder beside the skill that has the file.
fn is_in_named_sibling(mention: &PathMention, resolver: &mut PathResolver) -> bool {
    passage_around(mention)
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
        .filter(|word| word.len() >= MIN_SKILL_NAME_LENGTH)
        .take(MAX_WORDS_TRIED)
        .any(|word| resolver.exists_in_sibling(word, &mention.path))
}

fn passage_around<'a>(mention: &PathMention<'a>) -> &'a str {
    let source = &mention.document.source;
    let paragraph = mention.document.paragraph_around(mention.line());
    let first_line = source.line_range(paragraph.start.saturating_sub(LINES_ABOVE));
    let last_line = source.line_range(paragraph.end - 1);
    let earliest = mention.range.start.saturating_sub(MAX_BYTES_BEFORE);
    let start = source
        .text
        .ceil_char_boundary(first_line.start.max(earliest));
    text::first_chars(&source.text[start..last_line.end], MAX_PASSAGE_LENGTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn this_skill_is_not_another_owner() {
        assert!(names_another_owner("See `sweep`'s `"));
        assert!(names_another_owner("In the `sweep` skill, read "));
        assert!(!names_another_owner("See this skill's `"));
    }
}
