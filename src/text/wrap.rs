//! Wraps a line to the width of a pane.
//!
//! textwrap chooses the rows. The pieces are measured here, because textwrap adds up the widths of
//! single characters, and a terminal gives an emoji sequence another width than that sum.

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_segmentation::UnicodeSegmentation;

use super::characters::is_unspaced_letter;
use super::display::width;

/// Text that stays together on one row, with the blanks that follow it.
#[derive(Debug)]
struct Piece<'a>(&'a str);

impl Piece<'_> {
    fn word(&self) -> &str {
        self.0.trim_end_matches(' ')
    }

    fn fits(&self, cells: usize) -> bool {
        width(self.word()) <= cells
    }
}

impl Fragment for Piece<'_> {
    fn width(&self) -> f64 {
        width(self.word()) as f64
    }

    fn whitespace_width(&self) -> f64 {
        (self.0.len() - self.word().len()) as f64
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// Breaks one line into rows of at most `cells`, not counting the blanks that end a row. A word is
/// broken only if no row could hold it. The rows add up to the whole text.
pub fn wrap(text: &str, cells: usize) -> Vec<&str> {
    let pieces = pieces(text, cells);
    let mut rows = Vec::new();
    let mut rest = text;
    for row in wrap_first_fit(&pieces, &[cells as f64]) {
        let length = row.iter().map(|piece| piece.0.len()).sum();
        let (row, after) = rest.split_at(length);
        rows.push(row);
        rest = after;
    }
    rows
}

/// The words of `text`. One that is too wide is split after its slashes, and then anywhere.
fn pieces(text: &str, cells: usize) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for word in words(text).into_iter().flat_map(unspaced_parts) {
        if Piece(word).fits(cells) {
            pieces.push(Piece(word));
            continue;
        }
        for part in path_parts(word) {
            if Piece(part).fits(cells) {
                pieces.push(Piece(part));
            } else {
                pieces.extend(part.graphemes(true).map(Piece));
            }
        }
    }
    pieces
}

/// Chinese and Japanese have no blanks, and a row may end before any of their letters. It never
/// ends before their punctuation, or after an opening bracket.
fn unspaced_parts(word: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (offset, _) in word.match_indices(is_unspaced_letter) {
        let before = &word[start..offset];
        if !before.trim_start().is_empty()
            && !before.ends_with(['(', '[', '"', '（', '「', '『', '《', '【', '“'])
        {
            parts.push(before);
            start = offset;
        }
    }
    parts.push(&word[start..]);
    parts
}

/// Splits `word` after each slash that ends a name, so that a `~/` or `../` never ends a row.
fn path_parts(word: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (slash, _) in word.match_indices('/') {
        let part = &word[start..=slash];
        if part.contains(char::is_alphanumeric) {
            parts.push(part);
            start = slash + 1;
        }
    }
    if start < word.len() {
        parts.push(&word[start..]);
    }
    parts
}

/// Each word with all the blanks after it. The line's indentation belongs to the first word.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let after_word = rest
            .trim_start_matches(' ')
            .trim_start_matches(|c| c != ' ');
        let next = after_word.trim_start_matches(' ');
        words.push(&rest[..rest.len() - next.len()]);
        rest = next;
    }
    words
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn rows_end_after_blanks_then_slashes_then_anywhere() {
        assert_eq!(wrap("one two three", 7), ["one two ", "three"]);
        assert_eq!(
            wrap("in skills/tea/pot.md", 11),
            ["in skills/", "tea/pot.md"]
        );
        assert_eq!(wrap("in ~/skills/tea", 9), ["in ", "~/skills/", "tea"]);
        assert_eq!(wrap("日本語", 1), ["日", "本", "語"]);
        assert_eq!(wrap("a 烧开水。泡茶", 8), ["a 烧开", "水。泡茶"]);
        assert_eq!(wrap("", 5), [""]);
    }

    #[test]
    fn no_row_is_too_wide_and_nothing_is_lost() {
        let text = "(a|bc|/| |  |茶|⁉\u{fe0f}){0,40}";
        proptest!(crate::seeded(500), |(text in text, cells in 2..20usize)| {
            let rows = wrap(&text, cells);
            prop_assert_eq!(rows.concat(), text.as_str());
            prop_assert!(rows.iter().all(|row| width(row.trim_end()) <= cells));
        });
    }
}
