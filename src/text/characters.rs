//! Counts, cuts and normalises text by characters and words.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Composes accents (NFC), so that text typed on macOS equals the same text typed elsewhere.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfc().collect())
    }
}

/// The first `count` characters, or the whole text if it is shorter.
pub fn first_chars(text: &str, count: usize) -> &str {
    if text.len() <= count {
        return text;
    }
    // In ASCII, characters are bytes, and need not be counted one by one.
    if text.as_bytes()[..count].is_ascii() {
        return &text[..count];
    }
    match text.char_indices().nth(count) {
        Some((end, _)) => &text[..end],
        None => text,
    }
}

/// Collapses every run of white space to one blank.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The number of words, where blanks and control characters separate words.
pub fn count_words(text: &str) -> usize {
    const BYTES_IN_PART: usize = 128;
    let is_gap = |byte: &u8| *byte <= b' ';
    let bytes = text.as_bytes();
    let Some((last, before_last)) = bytes.split_last() else {
        return 0;
    };
    let mut ends = usize::from(!is_gap(last));
    // Counting the ends of words in one byte, without a branch, lets the compiler test many at a time.
    for (part, following) in before_last
        .chunks(BYTES_IN_PART)
        .zip(bytes[1..].chunks(BYTES_IN_PART))
    {
        let mut ends_in_part = 0_u8;
        for (byte, next) in part.iter().zip(following) {
            ends_in_part += u8::from(!is_gap(byte) & is_gap(next));
        }
        ends += usize::from(ends_in_part);
    }
    ends
}

/// The usual estimate of four characters to a token, rounded to the nearest.
pub fn estimate_tokens(chars: usize) -> usize {
    (chars + 2) / 4
}

/// Whether `c` is a kana or a Chinese character. These scripts set no blanks between their words.
pub fn is_unspaced_letter(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30fa}' | '\u{3400}'..='\u{9fff}')
}

/// The characters outside ASCII, each with its byte offset.
pub fn non_ascii_chars(text: &str) -> impl Iterator<Item = (usize, char)> {
    const BLOCK_BYTES: usize = 32;
    let mut searched = 0;
    std::iter::from_fn(move || {
        let rest = &text.as_bytes()[searched..];
        // A block of a fixed length is tested in one step.
        let (blocks, _) = rest.as_chunks::<BLOCK_BYTES>();
        let skipped = BLOCK_BYTES * blocks.iter().take_while(|block| block.is_ascii()).count();
        let offset =
            searched + skipped + rest[skipped..].iter().position(|byte| !byte.is_ascii())?;
        let found = text[offset..].chars().next()?;
        searched = offset + found.len_utf8();
        Some((offset, found))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn text_is_cut_by_characters() {
        assert_eq!(first_chars("日本語", 2), "日本");
        assert_eq!(first_chars("日本語", 4), "日本語");
        assert_eq!(first_chars("tea", 0), "");
    }

    #[test]
    fn words_are_counted_whatever_stands_at_the_ends() {
        assert_eq!(
            ["", " ", "a", " a  bé\nc", "a b\n"].map(count_words),
            [0, 0, 1, 3, 2]
        );
    }

    #[test]
    fn characters_outside_ascii_come_with_their_offsets() {
        let found: Vec<_> = non_ascii_chars("aé b茶").collect();
        assert_eq!(found, [(1, 'é'), (5, '茶')]);
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn long_texts_give_what_a_plain_reading_does(text in "([ab \n]{0,90}[é茶]?){0,6}") {
            prop_assert_eq!(count_words(&text), text.split_whitespace().count());
            let expected: Vec<_> = text.char_indices().filter(|(_, c)| !c.is_ascii()).collect();
            prop_assert_eq!(Vec::from_iter(non_ascii_chars(&text)), expected);
        }
    }
}
