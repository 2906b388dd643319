//! Finds the places where a skill's text may name another skill, and tells which of them are calls.

use std::ops::{Range, RangeInclusive};

use memchr::memmem;

use crate::markdown::{Document, LineKind};
use crate::skill::spec::MAX_NAME_CHARS;
use crate::text::{Pattern, WordList, words};

/// The lengths of a word that is taken for a name.
const NAME_LENGTHS: RangeInclusive<usize> = 3..=MAX_NAME_CHARS;

/// How much of a line, on each side of a name, is read to tell how the name is meant.
const CONTEXT_LENGTH: usize = 160;

/// How many of a name's mentions are read to see whether one makes it optional.
const MAX_MENTIONS_READ: usize = 20;

/// The words that look like a skill's name: first those in code spans, then those after a slash.
pub fn candidates(main: &Document) -> impl Iterator<Item = Range<usize>> {
    let text = main.text();
    let in_code_spans = main
        .outline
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

/// Whether the text plainly tells the reader to call the skill named at `range`, so that the
/// skill must exist.
pub fn is_call(main: &Document, range: &Range<usize>) -> bool {
    let name = &main.text()[range.clone()];
    // A single word in a code span is more often a program or a variable.
    let is_compound = name.contains(['-', ':']) && !name.ends_with('-');
    if !is_compound {
        return false;
    }
    let (before, after) = main.source.context(range, CONTEXT_LENGTH);
    let is_plugin_command = before.ends_with('/') && name.contains(':');
    let is_called = is_plugin_command || ends_with_call(before) || is_referral(before, after);
    is_called && !has_hedge(before) && !has_hedge(after) && !is_optional_anywhere(main, name)
}

/// Recognises the words before the name in "invoke `name`" and "hand off to the **`name`**".
fn ends_with_call(before: &str) -> bool {
    static CALL: Pattern = Pattern::new(concat!(
        r"(?i)\b(?:invokes?|delegates? to|hands? off to|route to|called by)",
        r"(?: the)?[\s*]*`$",
    ));
    CALL.is_match(before)
}

/// Recognises the words around the name in "use the `name` skill".
fn is_referral(before: &str, after: &str) -> bool {
    static THE_WORD_SKILL: Pattern = Pattern::new(r"^`\**\s+skill\b");
    static REFERRAL_WORDS: WordList = WordList::whole(words!("audit/referral-words"));
    THE_WORD_SKILL.is_match(after) && REFERRAL_WORDS.is_match(before)
}

/// Whether the words on one side of a name show that the skill need not exist.
fn has_hedge(context: &str) -> bool {
    static HEDGE_WORDS: WordList = WordList::whole(words!("audit/hedges"));
    static HEDGE_PHRASE: Pattern = Pattern::new(concat!(
        // a condition
        r"(?i)\bif (?:\w+ ){0,3}(?:available|installed|present|exists)",
        // an example
        r"|e\.g\.|example|such as",
        // a heading, or a kind of skill as in "a `code-review` skill"
        r"|^#|\ban? `$",
    ));
    HEDGE_WORDS.is_match(context) || HEDGE_PHRASE.is_match(context)
}

/// One mention that makes a skill optional speaks for all the others.
fn is_optional_anywhere(main: &Document, name: &str) -> bool {
    static OPTIONAL: Pattern =
        Pattern::new(r"(?i)\b(?:is|if|when|not) (?:available|installed|required)\b|\boptional");

    for start in memmem::find_iter(main.text().as_bytes(), name).take(MAX_MENTIONS_READ) {
        let mention = start..start + name.len();
        let (before, after) = main.source.context(&mention, CONTEXT_LENGTH);
        if OPTIONAL.is_match(before) || OPTIONAL.is_match(after) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has_call(text: &str) -> bool {
        let document = Document::new("SKILL.md", text.to_owned());
        candidates(&document).any(|name| is_call(&document, &name))
    }

    #[test]
    fn names_are_found_in_code_spans_commands_and_sibling_paths() {
        let text = "Run /tea:brew, `boil`, `Pour`, /usr/bin, ../steep/SKILL.md and ../notes.md.";
        let document = Document::new("SKILL.md", text.to_owned());
        let names: Vec<_> = candidates(&document).map(|name| &text[name]).collect();
        assert_eq!(names, ["boil", "tea:brew", "steep"]);
    }

    #[test]
    fn an_order_to_use_a_skill_is_a_call() {
        assert!(has_call("Invoke `brew-tea`."));
        assert!(has_call("Use the `brew-tea` skill."));
        assert!(has_call("Run /tea:brew."));
    }

    #[test]
    fn a_hedged_order_is_no_call() {
        assert!(!has_call("Invoke `brew-tea` if it exists."));
        assert!(!has_call("Use the planned `brew-tea` skill."));
        assert!(!has_call("Invoke `brew-tea`.\n\n`brew-tea` is optional."));
    }
}
