//! What a description says about when its skill applies. Both scorecards ask this.

use crate::audit::language::length_in_words;
use crate::audit::quotes::quoted_phrases;
use crate::audit::triggers::{DESCRIPTION_CHARS_READ, WHEN_CUE};
use crate::text::{self, WordList, words};

/// An English cue says something only if this many words follow it. "When needed" says nothing.
const MIN_WORDS_AFTER_CUE: usize = 4;

/// What sets the items of an enumeration apart.
const SEPARATORS: [char; 7] = [',', ';', '，', '、', '；', '/', '・'];

/// The occasions that a description names.
#[derive(Debug)]
pub struct Occasions {
    /// Where the words begin that say when the skill applies.
    pub cue: Option<usize>,
    /// How many requests it quotes.
    pub quoted: usize,
    /// How many unquoted occasions come with a cue. A single word is one too.
    pub listed: usize,
    /// How many things the whole description enumerates.
    pub parts: usize,
}

impl Occasions {
    pub fn in_description(description: &str) -> Self {
        let description = text::first_chars(description, DESCRIPTION_CHARS_READ);
        let mut occasions = Self {
            cue: None,
            quoted: quoted_phrases(description).len(),
            listed: 0,
            parts: parts_of(description).count(),
        };
        let mut offset = 0;
        for sentence in description
            .split_inclusive(['。', '\n'])
            .flat_map(|text| text.split_inclusive(". "))
        {
            if let Some((start, clauses)) = cue_in(sentence) {
                occasions.cue.get_or_insert(offset + start);
                occasions.listed += parts_of(clauses).filter(|part| !is_quoted(part)).count();
            }
            offset += sentence.len();
        }
        occasions
    }
}

/// Where the cue of a sentence begins, and the text that lists its occasions.
fn cue_in(sentence: &str) -> Option<(usize, &str)> {
    static FOREIGN_CUES: WordList = WordList::anywhere(words!("scores/foreign-when-cues"));
    if let Some(cue) = WHEN_CUE.find(sentence) {
        let rest = &sentence[cue.end..];
        if length_in_words(rest) >= MIN_WORDS_AFTER_CUE || is_quoted(rest) {
            return Some((cue.start, rest));
        }
    }
    // In Chinese, Japanese and Korean the cue closes its sentence.
    FOREIGN_CUES.is_match(sentence).then_some((0, sentence))
}

fn parts_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(" or ")
        .flat_map(|part| part.split(SEPARATORS))
        .filter(|part| part.contains(char::is_alphanumeric))
}

fn is_quoted(part: &str) -> bool {
    part.contains(['"', '“', '「']) || part.trim_start().starts_with('\'')
}
