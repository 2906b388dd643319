//! Recognises the signs that open a line: list markers, heading signs, table bars and quotes.
//!
//! These are the only such tests in the crate. Each looks at the text of one line alone.

use std::ops::Range;

/// What may follow a list marker. Text from a word processor has a no-break space there.
const GAPS: [char; 3] = [' ', '\t', '\u{A0}'];

/// The most `#` signs that make a heading.
pub(super) const MAX_HEADING_LEVEL: usize = 6;

/// The first line of a list item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListItem<'a> {
    /// The digits of `1.` or `1)`, as they are written. It is `None` for a bullet.
    pub number: Option<&'a str>,
    /// How many bytes of blank space come before the marker.
    pub indentation: usize,
    /// Where the marker is in the file. A number includes its `.` or `)`.
    pub marker_range: Range<usize>,
    /// The rest of the line, after the marker and one blank.
    pub text: &'a str,
}

impl<'a> ListItem<'a> {
    /// Reads `line`, which begins at `offset` in its file, as a list item.
    pub(super) fn parse(line: &'a str, offset: usize) -> Option<Self> {
        let unindented = line.trim_start();
        let (number, after_marker) = split_marker(unindented)?;
        let text = after_marker.strip_prefix(GAPS)?;
        let indentation = line.len() - unindented.len();
        let marker_end = line.len() - after_marker.len();
        Some(Self {
            number,
            indentation,
            marker_range: offset + indentation..offset + marker_end,
            text,
        })
    }

    /// Whether the marker stands at the left margin.
    pub fn is_top_level(&self) -> bool {
        self.indentation == 0
    }
}

/// The number of the marker that `text` starts with, if it has one, and what follows the marker.
fn split_marker(text: &str) -> Option<(Option<&str>, &str)> {
    match text.chars().next()? {
        '-' | '*' | '+' => Some((None, &text[1..])),
        '0'..='9' => {
            let digit_count = text.bytes().take_while(u8::is_ascii_digit).count();
            let (digits, rest) = text.split_at(digit_count);
            Some((Some(digits), rest.strip_prefix(['.', ')'])?))
        }
        _ => None,
    }
}

pub(super) fn is_list_item(line: &str) -> bool {
    ListItem::parse(line, 0).is_some()
}

/// The text of a list item, or the whole line if it is not one.
pub(super) fn without_list_marker(line: &str) -> &str {
    ListItem::parse(line, 0).map_or(line, |item| item.text)
}

pub(super) fn is_table_row(line: &str) -> bool {
    line.trim_start().starts_with('|')
}

pub(super) fn is_table_rule(line: &str) -> bool {
    let is_rule_sign = |byte| matches!(byte, b'|' | b'-' | b':' | b' ' | b'\t');
    line.bytes().all(is_rule_sign) && line.contains('|') && line.contains('-')
}

pub(super) fn opens_in_bold(line: &str) -> bool {
    line.trim_start().starts_with("**")
}

/// Where in `line` the `>` is, if the line is a quote.
pub(super) fn quote_marker(line: &str) -> Option<usize> {
    let unindented = line.trim_start();
    if unindented.starts_with('>') {
        Some(line.len() - unindented.len())
    } else {
        None
    }
}

/// Splits a line into its margin, which is indentation and `>` signs, and the text after that.
pub(super) fn split_margin(line: &str) -> (&str, &str) {
    let text = line.trim_start_matches([' ', '\t', '>']);
    line.split_at(line.len() - text.len())
}

/// Whether a heading may stand after `margin`. Further in, CommonMark sees code.
pub(super) fn is_shallow(margin: &str) -> bool {
    const MAX_WIDTH: usize = 3;
    margin.len() <= MAX_WIDTH && !margin.contains('\t')
}

/// The level of the heading that `text`, a line without its margin, opens with `#` signs.
pub(super) fn heading_level(text: &str) -> Option<usize> {
    let after_signs = text.trim_start_matches('#');
    let level = text.len() - after_signs.len();
    let has_gap = after_signs.is_empty() || after_signs.starts_with([' ', '\t']);
    if (1..=MAX_HEADING_LEVEL).contains(&level) && has_gap {
        Some(level)
    } else {
        None
    }
}

/// The level that `text`, a line without its margin, gives a title above it: 1 for a line of `=`,
/// and 2 for a line of `-`.
pub(super) fn underline_level(text: &str) -> Option<usize> {
    let (sign, level) = match text.chars().next()? {
        '=' => ('=', 1),
        '-' => ('-', 2),
        _ => return None,
    };
    let after_signs = text.trim_start_matches(sign);
    after_signs.trim_ascii().is_empty().then_some(level)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_knows_its_marker_and_its_text() {
        let expected = ListItem {
            number: Some("12"),
            indentation: 2,
            marker_range: 102..105,
            text: "Boil",
        };
        assert_eq!(ListItem::parse("  12) Boil", 100), Some(expected));
    }

    #[test]
    fn a_marker_needs_a_gap_after_it() {
        for line in ["- a", "*\ta", "+ a", "1. a", "1)\u{A0}a", "\t- "] {
            assert!(is_list_item(line), "{line:?}");
        }
        for line in ["", "-", "-a", "**a**", "1.5 litres", "2024.", ". a", "1- a"] {
            assert!(!is_list_item(line), "{line:?}");
        }
    }

    #[test]
    fn a_table_rule_needs_a_bar_and_a_dash_and_no_words() {
        assert!(is_table_rule("|---|:-:|"));
        assert!(is_table_rule("--- | ---"));
        for line in ["---", "| |", "| a - b |"] {
            assert!(!is_table_rule(line), "{line:?}");
        }
    }
}
