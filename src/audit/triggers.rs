//! The words and phrases of a description that decide when a model picks the skill.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::quotes::quoted_phrases;
use crate::text::{Pattern, WordList, words};

/// Matches the words with which a description starts to say when the skill applies.
pub static WHEN_CUE: Pattern = Pattern::new(concat!(
    r"(?i)\b(?:",
    // "whenever the user asks", "triggers on"
    r"when(?:ever)?|any ?time|if the user|trigger\w*|invoke\w*",
    // "used for", "use this skill before"
    r"|used (?:for|to|by)",
    r"|use (?:this |it )?(?:skill )?(?:for|to|if|after|before|during|on|at|as|in|once)",
    // "run after", "called by"
    r"|(?:load|run|call|called) (?:for|if|after|before|during|by)",
    r")\b",
));

/// How much of a description is read. A host cuts one long before this.
pub const DESCRIPTION_CHARS_READ: usize = 4000;

static FILLER_WORDS: WordList = WordList::whole(words!("audit/description-filler"));

/// A shorter word, in characters, is no content word.
const MIN_CONTENT_WORD_LENGTH: usize = 3;

/// A shorter word, in bytes, keeps its ending.
const MIN_STEMMED_WORD_LENGTH: usize = 5;

/// Descriptions that share fewer words are not similar at all, unless they have no others.
/// Without this floor, all short descriptions would resemble each other.
const MIN_SHARED_WORDS: usize = 5;

/// How many shared words and phrases a message quotes.
const MAX_QUOTED: usize = 6;

/// The content words and the quoted phrases of one description.
///
/// Both are kept as sorted hashes, because the index holds them for every installed skill.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Triggers {
    pub(super) words: Vec<u32>,
    pub(super) phrases: Vec<u32>,
}

impl Triggers {
    pub fn of(description: &str) -> Self {
        let lower = description.to_lowercase();
        Self {
            words: sorted_hashes(content_words(&lower).map(stem)),
            phrases: sorted_hashes(quoted_phrases(&lower)),
        }
    }

    /// How many content words the two descriptions share.
    pub fn overlap(&self, other: &Self) -> usize {
        self.words
            .iter()
            .filter(|word| other.words.binary_search(word).is_ok())
            .count()
    }

    /// Whether the description has `word`, which is in lower case, or another form of it.
    pub(super) fn has_word(&self, word: &str) -> bool {
        self.words.binary_search(&hash(stem(word))).is_ok()
    }

    fn has_phrase(&self, phrase: &str) -> bool {
        self.phrases.binary_search(&hash(phrase)).is_ok()
    }

    /// The Jaccard index of the two descriptions' words, from 0 to 1, given their `overlap`.
    pub(super) fn similarity(&self, other: &Self, overlap: usize) -> f32 {
        let union = self.words.len() + other.words.len() - overlap;
        let shares_too_little = overlap < MIN_SHARED_WORDS && overlap != union;
        if union == 0 || shares_too_little {
            return 0.0;
        }
        overlap as f32 / union as f32
    }

    /// The first few phrases and words of `description` that are among these triggers.
    pub(super) fn shared_with(&self, description: &str) -> Vec<String> {
        let lower = description.to_lowercase();
        let phrases = quoted_phrases(&lower)
            .into_iter()
            .filter(|phrase| self.has_phrase(phrase))
            .map(|phrase| format!("\"{phrase}\""));
        let words = content_words(&lower)
            .filter(|word| self.has_word(word))
            .map(str::to_owned);

        let mut shared: Vec<String> = Vec::new();
        for trigger in phrases.chain(words) {
            let is_listed = shared.iter().any(|listed| listed.contains(stem(&trigger)));
            if !is_listed {
                shared.push(trigger);
            }
            if shared.len() == MAX_QUOTED {
                break;
            }
        }
        shared
    }
}

fn sorted_hashes<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<u32> {
    let mut hashes: Vec<_> = texts.into_iter().map(hash).collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes
}

/// Folds the two halves of a 64-bit hash into one, which halves the size of the index.
fn hash(text: &str) -> u32 {
    let wide = FxBuildHasher.hash_one(text);
    (wide ^ (wide >> 32)) as u32
}

/// The words of a lower-case text that say something about its subject.
pub fn content_words(lower: &str) -> impl Iterator<Item = &str> {
    lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.chars().nth(MIN_CONTENT_WORD_LENGTH - 1).is_some())
        .filter(|word| !FILLER_WORDS.contains(word))
}

/// Cuts off a common English ending, so that "tests" and "testing" count as one word.
fn stem(word: &str) -> &str {
    if word.len() < MIN_STEMMED_WORD_LENGTH {
        return word;
    }
    ["ing", "ed", "es", "s"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending))
        .unwrap_or(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endings_case_and_filler_words_make_no_difference() {
        assert_eq!(
            Triggers::of("Use when the user is Testing forms"),
            Triggers::of("form tests")
        );
    }

    #[test]
    fn a_word_inside_a_shared_phrase_is_not_listed_again() {
        let triggers = Triggers::of("Say \"brew tea\" to start the kettle");
        let shared = triggers.shared_with("Kettle help: \"brew tea\"");
        assert_eq!(shared, ["\"brew tea\"", "kettle"]);
    }
}
