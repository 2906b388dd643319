//! Works out what the author meant by a value that YAML cannot read, so that quotes keep that
//! meaning. Where it could mean two things, there is no fix.

use std::ops::Range;

use super::misspelling::intended_key;
use super::quoting::{is_meant_as_comment, quote_each, quote_value};
use crate::finding::Fix;
use crate::skill::{Frontmatter, known_key};
use crate::text::{Pattern, Source};

/// The keys that hold sentences, in which a `#` may be part of the text.
const PROSE_KEYS: [&str; 3] = ["description", "when_to_use", "compatibility"];

/// The other keys whose value is text even if it is in brackets.
const LABEL_KEYS: [&str; 2] = ["name", "argument-hint"];

/// The keys whose value is never text.
const MAP_KEYS: [&str; 2] = ["metadata", "hooks"];

/// How to repair a value that lacks quotes.
pub struct QuotingRepair {
    pub words: String,
    pub fix: Option<Fix>,
}

/// The repair for the value of `key`, which is at `value`.
pub fn repair(
    source: &Source,
    frontmatter: &Frontmatter,
    key: &str,
    value: &Range<usize>,
) -> QuotingRepair {
    let key = intended_key(key, frontmatter).unwrap_or(key);
    let written = &source.text[value.clone()];
    let takes_text = PROSE_KEYS.contains(&key) || LABEL_KEYS.contains(&key);
    let in_words = |words: &str, fix| QuotingRepair {
        words: words.to_owned(),
        fix,
    };

    let meant = without_comment(key, written);
    if !takes_text && let Some(collection) = meant.filter(|meant| is_collection(meant)) {
        let items = items_to_quote(collection, value.start);
        let fix = items.map(|items| quote_each("Put the items in quotes", source, &items));
        return in_words("Put each item that holds punctuation in quotes.", fix);
    }
    if MAP_KEYS.contains(&key) {
        return in_words(
            "Write each of its keys on an indented line of its own.",
            None,
        );
    }
    if let Some(joined) = joined_key(written) {
        let words = format!(
            "If `{joined}` is a key, give it a line of its own. If not, put the value in quotes."
        );
        return in_words(&words, None);
    }
    if let Some(indented) = indented_key(written) {
        let words = format!(
            "If `{indented}` is a key, indent it like the others. If not, put the value in quotes."
        );
        return in_words(&words, None);
    }
    let is_text = |meant: &&str| {
        let yaml = &source.text[frontmatter.range.clone()];
        !has_open_quote(meant)
            && !is_map(meant)
            && !is_node_reference(meant, yaml)
            && (takes_text || is_one_item(meant))
    };
    let fix = meant
        .filter(is_text)
        .map(|meant| quote_value(source, &(value.start..value.start + meant.len())));
    in_words("Put the value in quotes.", fix)
}

/// The value without the comment after it. Returns `None` if it is unclear where the value ends.
fn without_comment<'a>(key: &str, written: &'a str) -> Option<&'a str> {
    let is_prose = PROSE_KEYS.contains(&key);
    let mut depth = 0_usize;
    for (offset, c) in written.char_indices() {
        let (before, comment) = written.split_at(offset);
        depth = depth_after(depth, c);
        if c != '#' || !before.ends_with(char::is_whitespace) {
            continue;
        }
        // `issue #12`, or a hint such as `[pr # or branch]`.
        let is_attached = comment[1..].starts_with(|next: char| !next.is_whitespace());
        let is_line_start = before.trim_end_matches([' ', '\t']).ends_with('\n');
        if !is_line_start && is_prose && is_attached {
            continue;
        }
        if !is_line_start && key == "argument-hint" && (depth > 0 || is_attached) {
            continue;
        }
        let value = before.trim_end();
        let is_comment = !is_prose || is_line_start || is_meant_as_comment(value, comment);
        let is_last = depth == 0 && !comment.contains('\n');
        return (is_comment && is_last).then_some(value);
    }
    Some(written)
}

fn depth_after(depth: usize, c: char) -> usize {
    match c {
        '[' | '{' | '(' => depth + 1,
        ']' | '}' | ')' => depth.saturating_sub(1),
        _ => depth,
    }
}

/// The first word on a later line that may be a key with too much indentation. A capitalised word
/// such as `Triggers:` is prose, unless some host reads a key of that name.
fn indented_key(written: &str) -> Option<&str> {
    static KEY: Pattern =
        Pattern::new(r#"(?m)\n[ \t]+["']?([A-Za-z_][\w.-]*)["']?[ \t]*:(?:[ \t]|$)"#);
    let mut words = KEY.groups(written).map(|word| &written[word]);
    words.find(|word| {
        !word.starts_with(char::is_uppercase)
            || word.contains(['-', '_'])
            || known_key(&word.to_lowercase()).is_some()
            || intended_key(word, &Frontmatter::default()).is_some()
    })
}

/// A key that has lost the line break before it. Keys that are everyday words, such as `context`,
/// are taken for prose.
pub fn joined_key(written: &str) -> Option<&str> {
    static KEY: Pattern = Pattern::new(r"(?:^|\S[ \t]+)(description|[a-z]+(?:[-_][a-z]+)+):\s");
    let mut words = KEY.groups(written).map(|word| &written[word]);
    words.find(|word| known_key(word).is_some())
}

/// Whether the value opens with a quotation mark that is never closed.
fn has_open_quote(value: &str) -> bool {
    ['"', '\''].into_iter().any(|mark| {
        value
            .strip_prefix(mark)
            .is_some_and(|rest| !rest.contains(mark))
    })
}

/// Whether the value has an `&anchor` or a `!!tag`, or is an `*alias` of an anchor in `yaml`. An
/// alias only seems wrong, because the keys of a broken frontmatter are read one by one.
fn is_node_reference(value: &str, yaml: &str) -> bool {
    static PROPERTY: Pattern = Pattern::new(r"^(?:&|!!)\w");
    static ALIAS: Pattern = Pattern::new(r"^\*[\w-]+$");
    PROPERTY.is_match(value) || (ALIAS.is_match(value) && yaml.contains('&'))
}

/// Whether a value that could also be a list or a map is clearly one piece of text.
fn is_one_item(value: &str) -> bool {
    if value.starts_with(['"', '\'']) || value.starts_with("- ") || value.contains('\n') {
        return false;
    }
    if !value.starts_with(['[', '{']) {
        return true;
    }
    // `[Draft] Notes` or `{src,lib}/*.ts`, but not `[a, b] c` or `[a, b`.
    let group = value.split_inclusive([']', '}']).next().unwrap_or(value);
    group.ends_with([']', '}']) && !group.contains(", ") && !group.contains(": ")
}

/// Whether all of the value is inside one pair of brackets or braces.
fn is_collection(value: &str) -> bool {
    inside_brackets(value).is_some_and(|inside| split_items(inside).is_some())
}

fn is_map(value: &str) -> bool {
    value.starts_with('{') && value.contains(": ") && is_collection(value)
}

fn inside_brackets(value: &str) -> Option<&str> {
    let in_list = || value.strip_prefix('[')?.strip_suffix(']');
    in_list().or_else(|| value.strip_prefix('{')?.strip_suffix('}'))
}

/// Splits at the commas that are outside brackets and quoted items. Returns `None` if the brackets
/// or the quotes do not pair up.
fn split_items(inside: &str) -> Option<Vec<Range<usize>>> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    let mut quote = None;
    let mut previous = ' ';
    for (offset, c) in inside.char_indices() {
        match c {
            _ if quote == Some(c) && previous != '\\' => quote = None,
            _ if quote.is_some() => {}
            '"' | '\'' if previous.is_whitespace() || previous == ',' => quote = Some(c),
            ']' | '}' | ')' if depth == 0 => return None,
            ',' if depth == 0 => {
                items.push(start..offset);
                start = offset + 1;
            }
            _ => depth = depth_after(depth, c),
        }
        previous = c;
    }
    items.push(start..inside.len());
    (depth == 0 && quote.is_none()).then_some(items)
}

/// Where the items of a list, or the values of a map, are that need quotes. The collection begins
/// at the offset `start`. Returns `None` if it is nested, or is partly a list and partly a map.
fn items_to_quote(collection: &str, start: usize) -> Option<Vec<Range<usize>>> {
    static KEY: Pattern = Pattern::new(r#"^["']?[\w.-]+["']?:(?:\s+|$)"#);
    static HARMLESS: Pattern = Pattern::new(r#"^(?:[\w.][\w ./-]*|".*"|'.*'|)$"#);
    let inside = inside_brackets(collection)?;
    let mut ranges = Vec::new();
    for range in split_items(inside)? {
        let item = inside[range.clone()].trim_end();
        let end = start + "[".len() + range.start + item.len();
        let item = item.trim_start();
        let key = KEY.find(item);
        if !item.is_empty() && key.is_some() != collection.starts_with('{') {
            return None;
        }
        let value = &item[key.map_or(0, |key| key.end)..];
        if is_collection(value) || value.contains('\n') || is_node_reference(value, "&") {
            return None;
        }
        if !HARMLESS.is_match(value) {
            ranges.push(end - value.len()..end);
        }
    }
    (!ranges.is_empty()).then_some(ranges)
}
