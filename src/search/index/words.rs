//! Splits text into words, and reduces each word to the term that all its forms share.

use std::iter;
use std::ops::Range;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;

use crate::text::{WordList, is_unspaced_letter, words};

/// A longer word is a hash or some encoded data.
const MAX_WORD_BYTES: usize = 40;

/// The last letters of all the endings that the stemmer takes off or changes.
const ENDING_LETTERS: [char; 12] = ['c', 'd', 'e', 'g', 'i', 'l', 'm', 'n', 'r', 's', 't', 'y'];

/// Where the words of `text` are. Chinese, Japanese and Korean give each pair of neighbouring
/// characters as a word, which needs no dictionary and finds any part of a compound.
pub fn word_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    iter::from_fn(move || {
        next += count_bytes(text, next, |byte| {
            byte.is_ascii() && !byte.is_ascii_alphanumeric()
        });
        let (gap, first) = text[next..]
            .char_indices()
            .find(|(_, c)| c.is_alphanumeric())?;
        let start = next + gap;
        if !is_paired(first) {
            next = end_of_word(text, start);
            return Some(start..next);
        }
        next = start + first.len_utf8();
        let mut following = text[next..].chars().take_while(|c| is_paired(*c));
        let end = next + following.next().map_or(0, char::len_utf8);
        // The last character of a run is part of the last pair, and no word by itself.
        if following.next().is_none() {
            next = end;
        }
        Some(start..end)
    })
}

/// Most text is ASCII, and is passed over far faster by bytes than by characters.
fn count_bytes(text: &str, start: usize, test: impl Fn(u8) -> bool) -> usize {
    let bytes = &text.as_bytes()[start..];
    bytes
        .iter()
        .position(|byte| !test(*byte))
        .unwrap_or(bytes.len())
}

fn end_of_word(text: &str, start: usize) -> usize {
    let end = start + count_bytes(text, start, |byte| byte.is_ascii_alphanumeric());
    if text.as_bytes().get(end).is_none_or(u8::is_ascii) {
        return end;
    }
    let is_letter = |c: &char| (c.is_alphanumeric() || is_accent(*c)) && !is_paired(*c);
    let rest = text[end..].chars().take_while(is_letter);
    end + rest.map(char::len_utf8).sum::<usize>()
}

/// Whether `c` is a kana, the mark that lengthens one, a Chinese character or a Korean syllable.
pub fn is_paired(c: char) -> bool {
    is_unspaced_letter(c) || matches!(c, '\u{30fc}' | '\u{ac00}'..='\u{d7a3}')
}

fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}')
}

/// The word in lower case, and without accents.
pub fn folded(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let plain: String = word.nfkd().filter(|c| !is_accent(*c)).nfc().collect();
    plain.to_lowercase()
}

/// The stem of a word, or `None` for one that says nothing, such as "the".
pub fn term_of(word: &str) -> Option<String> {
    static STOP_WORDS: WordList = WordList::whole(words!("search/stop-words"));
    if word.len() > MAX_WORD_BYTES {
        return None;
    }
    let word = folded(word);
    if word.is_empty() || STOP_WORDS.contains(&word) {
        return None;
    }
    // The stemmer is slow, and knows only English endings.
    if !word.ends_with(ENDING_LETTERS) {
        return Some(word);
    }
    Some(Stemmer::create(Algorithm::English).stem(&word).into_owned())
}

pub fn terms_of(text: &str) -> impl Iterator<Item = String> {
    word_ranges(text).filter_map(|range| term_of(&text[range]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> Vec<String> {
        terms_of(text).collect()
    }

    #[test]
    fn forms_case_and_accents_make_no_difference() {
        assert_eq!(terms("The Cafés are boiling"), terms("cafe boils"));
        assert_eq!(terms("cafe\u{301}s"), ["cafe"]);
    }

    #[test]
    fn a_script_without_blanks_is_split_into_pairs() {
        assert_eq!(
            terms("把水烧开pdf，茶"),
            ["把水", "水烧", "烧开", "pdf", "茶"]
        );
    }
}
