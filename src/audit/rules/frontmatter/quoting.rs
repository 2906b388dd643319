//! The fixes that put YAML values in quotes.

use std::ops::Range;
use std::slice;

use crate::finding::Fix;
use crate::text::Source;

/// Quotes the text at `value`.
pub fn quote_value(source: &Source, value: &Range<usize>) -> Fix {
    quote_each("Put the value in quotes", source, slice::from_ref(value))
}

/// Quotes the text at each of `values`. The fix only inserts quotation marks, so it cannot repeat a
/// secret that a value holds.
pub fn quote_each(title: &str, source: &Source, values: &[Range<usize>]) -> Fix {
    let mut insertions = Vec::new();
    for value in values {
        let text = &source.text[value.clone()];
        // Single quotes need no escapes, except that a single quote inside them is doubled.
        let mark = if text.contains(['"', '\\']) {
            "'"
        } else {
            "\""
        };
        let mut insert_at = |offset| insertions.push((offset..offset, mark.to_owned()));
        insert_at(value.start);
        for (inner, _) in text.match_indices(mark) {
            insert_at(value.start + inner);
        }
        insert_at(value.end);
    }
    Fix::edits(title, source, insertions)
}

/// Whether a finished sentence is followed by what looks like an ordinary comment.
pub fn is_meant_as_comment(value: &str, comment: &str) -> bool {
    value.ends_with(['.', '!', '?']) && comment.starts_with("# ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quoted(value: &str) -> String {
        let source = Source::new("SKILL.md", value.to_owned());
        quote_value(&source, &(0..value.len())).apply(&source)
    }

    #[test]
    fn the_marks_suit_the_value() {
        assert_eq!(quoted("it's: here"), r#""it's: here""#);
        assert_eq!(quoted(r#"it's "here""#), r#"'it''s "here"'"#);
        assert_eq!(quoted(r"C:\new"), r"'C:\new'");
    }
}
