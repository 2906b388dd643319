//! Whether a text is in English, and how long it is in any language. Most word lists are English,
//! so checks that rest on them say nothing about a text in another language.

use crate::text::{self, WordList, words};

/// How many bytes from the start of a text decide its language.
pub const LANGUAGE_SAMPLE_BYTES: usize = 1500;

/// One character of Chinese says about as much as this many Latin letters.
const LETTERS_PER_FOREIGN_CHARACTER: usize = 3;

/// A text with fewer Latin letters than this is too short to be told from English by its words.
const MIN_LETTERS_TO_JUDGE: usize = 400;

/// English has at least one of its commonest words in every so many letters.
const LETTERS_PER_COMMON_WORD: usize = 200;

static COMMON_WORDS: WordList = WordList::whole(words!("audit/common-english"));

/// Whether English word lists can say anything about `text`.
pub fn is_english(text: &str) -> bool {
    let sample = &text[..text.floor_char_boundary(LANGUAGE_SAMPLE_BYTES)];
    let latin = sample.bytes().filter(u8::is_ascii_alphabetic).count();
    let foreign = text::non_ascii_chars(sample)
        .filter(|(_, c)| c.is_alphabetic())
        .count();
    if foreign * LETTERS_PER_FOREIGN_CHARACTER > latin {
        return false;
    }
    if latin < MIN_LETTERS_TO_JUDGE {
        return true;
    }
    let expected = latin / LETTERS_PER_COMMON_WORD;
    COMMON_WORDS.find_all(sample).take(expected).count() == expected
}

/// About how many words `text` would have in English. Chinese and Japanese set no blanks between
/// their words, which have two characters on average.
pub fn length_in_words(text: &str) -> usize {
    let unspaced = text::non_ascii_chars(text).filter(|(_, c)| is_unspaced(*c));
    text::count_words(text) + unspaced.count() / 2
}

/// Whether `c` is a kana, a Chinese character, or one of the marks that stand among katakana.
pub fn is_unspaced(c: char) -> bool {
    text::is_unspaced_letter(c) || matches!(c, '\u{30fb}'..='\u{30ff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_foreign_characters_leave_a_text_english() {
        assert!(is_english("Boil the water. 茶"));
    }

    #[test]
    fn another_script_is_not_english() {
        assert!(!is_english("把水烧开，然后泡茶。Use kettle."));
    }

    #[test]
    fn a_long_text_in_latin_letters_is_judged_by_its_words() {
        let polish = "Zagotuj wodę oraz zaparz herbatę przez cztery minuty. ";
        let english = "Boil the water and steep the tea for four minutes. ";
        assert!(!is_english(&polish.repeat(20)));
        assert!(is_english(&english.repeat(20)));
    }
}
