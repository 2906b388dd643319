//! The fix that puts a YAML value in quotes.

use std::ops::Range;

use crate::finding::Fix;
use crate::text::Source;

/// Quotes the text at `value`. The fix only inserts quotation marks, so it cannot repeat a secret
/// that the value holds.
pub fn quote_value(source: &Source, value: &Range<usize>) -> Fix {
    let text = &source.text[value.clone()];
    // Single quotes need no escapes, except that a single quote inside them is doubled.
    let mark = if text.contains(['"', '\\']) {
        "'"
    } else {
        "\""
    };

    let mut offsets = vec![value.start];
    for (inner, _) in text.match_indices(mark) {
        offsets.push(value.start + inner);
    }
    offsets.push(value.end);

    let insertions = offsets
        .into_iter()
        .map(|offset| (offset..offset, mark.to_owned()));
    Fix::edits("Put the value in quotes", source, insertions)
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
