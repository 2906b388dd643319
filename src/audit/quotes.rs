//! Quotations in prose. The hard part is the apostrophe, which may or may not be a quotation mark.

use std::ops::RangeInclusive;

/// The lengths, in characters, of a quotation that counts as a phrase.
const PHRASE_LENGTHS: RangeInclusive<usize> = 3..=60;

/// How many characters ahead a closing mark is looked for. This keeps the search linear.
const MAX_QUOTATION_LENGTH: usize = 200;

/// Whether a quotation is still open at the end of `before`, which is the start of a line.
pub fn is_in_quotes(before: &str) -> bool {
    has_open_double_quote(before)
        || has_open_single_quote(before)
        || before.rfind('“') > before.rfind('”')
        || before.rfind('「') > before.rfind('」')
}

fn has_open_double_quote(before: &str) -> bool {
    let Some((earlier, quoted)) = before.rsplit_once('"') else {
        return false;
    };
    // A long line is seen only in part, and that part may begin inside an earlier quotation. So a
    // mark between a blank and a word opens one, whatever the count says.
    let starts_a_word = quoted.chars().next().is_none_or(char::is_alphanumeric);
    let looks_like_opening = earlier.ends_with(' ') && starts_a_word;
    looks_like_opening || before.matches('"').count() % 2 == 1
}

fn has_open_single_quote(before: &str) -> bool {
    let Some((earlier, quoted)) = before.rsplit_once('\'') else {
        return false;
    };
    let follows_a_word = earlier.ends_with(|c: char| !c.is_whitespace() && c != '(');
    !follows_a_word && !quoted.starts_with(' ')
}

/// The short quotations in `text`, without their marks or a final comma or full stop.
pub fn quoted_phrases(text: &str) -> Vec<&str> {
    let mut phrases = Vec::new();
    let mut rest = text;
    while let Some((offset, opening)) = find_opening(rest) {
        rest = &rest[offset + opening.len_utf8()..];
        let closing = closing_mark(opening);
        let Some(end) = find_closing(rest, closing) else {
            continue;
        };
        let phrase = rest[..end].trim_end_matches([',', '.']);
        if PHRASE_LENGTHS.contains(&phrase.chars().count()) {
            phrases.push(phrase);
        }
        rest = &rest[end + closing.len_utf8()..];
    }
    phrases
}

/// The first mark that opens a quotation. An apostrophe after a letter opens none.
fn find_opening(text: &str) -> Option<(usize, char)> {
    text.char_indices().find(|&(offset, c)| match c {
        '"' | '“' | '「' => true,
        '\'' => !text[..offset].ends_with(char::is_alphanumeric),
        _ => false,
    })
}

fn closing_mark(opening: char) -> char {
    match opening {
        '“' => '”',
        '「' => '」',
        straight => straight,
    }
}

/// The offset of the first `closing` mark. An apostrophe before a letter closes nothing.
fn find_closing(text: &str, closing: char) -> Option<usize> {
    for (offset, c) in text.char_indices().take(MAX_QUOTATION_LENGTH) {
        let is_apostrophe = c == '\'' && text[offset + 1..].starts_with(char::is_alphanumeric);
        if c == closing && !is_apostrophe {
            return Some(offset);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_apostrophe_neither_opens_nor_closes_a_phrase() {
        let phrases = quoted_phrases("the user's 'it isn't hot,' or \"boil it\" and “brew tea”");
        assert_eq!(phrases, ["it isn't hot", "boil it", "brew tea"]);
    }

    #[test]
    fn a_quotation_is_open_until_its_closing_mark() {
        for open in ["say \"boil", "say 'boil", "say “boil", "say 「boil"] {
            assert!(is_in_quotes(open), "{open}");
        }
        for closed in ["say \"boil\", then", "the user's tea", "say “boil” then"] {
            assert!(!is_in_quotes(closed), "{closed}");
        }
    }
}
