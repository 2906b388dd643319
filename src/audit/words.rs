//! The words of a description that decide when it triggers.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::text::{self, Pattern, WordList};

pub static WHEN_CUE: Pattern = Pattern::new(concat!(
    r"(?i)\b(?:when(?:ever)?|any ?time|if the user|trigger\w*|invoke\w*|used (?:for|to|by)",
    r"|use (?:this |it )?(?:skill )?(?:for|to|if|after|before|during|on|at|as|in|once)",
    r"|(?:load|run|call|called) (?:for|if|after|before|during|by))\b",
));

/// Content words and quoted phrases, as sorted hashes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Triggers {
    pub words: Vec<u32>,
    pub phrases: Vec<u32>,
}

impl Triggers {
    pub fn of(description: &str) -> Self {
        let lower = description.to_lowercase();
        let hashes = |items: &mut dyn Iterator<Item = &str>| {
            let mut hashes: Vec<_> = items.map(hash).collect();
            hashes.sort_unstable();
            hashes.dedup();
            hashes
        };
        Self {
            words: hashes(&mut content_words(&lower).map(stem)),
            phrases: hashes(&mut quoted_phrases(&lower)),
        }
    }

    pub fn holds(&self, word: &str) -> bool {
        self.words.binary_search(&hash(stem(word))).is_ok()
    }

    /// How many words the two share.
    pub fn overlap(&self, other: &Self) -> usize {
        self.words
            .iter()
            .filter(|word| other.words.binary_search(word).is_ok())
            .count()
    }

    /// The Jaccard index, given how many words the two share. Without the floor, short descriptions all collide.
    pub fn similarity(&self, other: &Self, shared: usize) -> f32 {
        let union = self.words.len() + other.words.len() - shared;
        if union == 0 || shared < 5 && shared != union {
            0.0
        } else {
            shared as f32 / union as f32
        }
    }

    /// What `description` shares with these, in its own words.
    pub fn shared_with(&self, description: &str) -> Vec<String> {
        let lower = description.to_lowercase();
        let phrases = quoted_phrases(&lower)
            .filter(|phrase| self.phrases.binary_search(&hash(phrase)).is_ok())
            .map(|it| format!("\"{it}\""));
        let words = content_words(&lower)
            .filter(|word| self.holds(word))
            .map(str::to_owned);
        let mut shared: Vec<String> = Vec::new();
        for item in phrases.chain(words) {
            if shared.len() == 6 {
                break;
            } else if !shared.iter().any(|known| known.contains(stem(&item))) {
                shared.push(item);
            }
        }
        shared
    }
}

fn hash(text: &str) -> u32 {
    let hash = FxBuildHasher.hash_one(text);
    (hash ^ hash >> 32) as u32
}

fn content_words(lower: &str) -> impl Iterator<Item = &str> {
    lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.len() > 2 && word.chars().nth(2).is_some() && !is_filler(word))
}

#[rustfmt::skip]
fn is_filler(word: &str) -> bool {
    matches!(word,
        "the" | "and" | "for" | "with" | "that" | "this" | "from" | "into" | "are" | "was" | "were" | "has" | "have" | "had" | "not"
        | "but" | "you" | "your" | "its" | "any" | "all" | "can" | "will" | "should" | "would" | "may" | "also" | "such" | "than"
        | "then" | "them" | "they" | "their" | "these" | "those" | "what" | "which" | "who" | "how" | "why" | "where" | "about"
        | "after" | "before" | "over" | "via" | "per" | "each" | "other" | "more" | "even" | "just" | "does" | "etc" | "like" | "see"
        | "use" | "uses" | "used" | "using" | "when" | "whenever" | "user" | "users" | "ask" | "asks" | "asked" | "load" | "skill"
        | "skills" | "trigger" | "triggers" | "want" | "wants" | "need" | "needs" | "says" | "mentions")
}

fn stem(word: &str) -> &str {
    let cut = ["ing", "ed", "es", "s"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending));
    cut.filter(|_| word.len() >= 5).unwrap_or(word)
}

/// Quotations of 3 to 60 characters. An apostrophe inside a word opens none.
pub fn quoted_phrases(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            let (at, opening) = rest.char_indices().find(|(at, c)| {
                matches!(c, '"' | '“' | '「')
                    || *c == '\'' && !rest[..*at].ends_with(char::is_alphanumeric)
            })?;
            rest = &rest[at + opening.len_utf8()..];
            let closing = match opening {
                '“' => '”',
                '「' => '」',
                same => same,
            };
            let closes = |(at, c): &(usize, char)| {
                *c == closing
                    && (closing != '\'' || !rest[at + 1..].starts_with(char::is_alphanumeric))
            };
            if let Some((end, _)) = rest.char_indices().take(200).find(closes) {
                let phrase = rest[..end].trim_end_matches([',', '.']);
                rest = &rest[end + closing.len_utf8()..];
                if (3..=60).contains(&phrase.chars().count()) {
                    return Some(phrase);
                }
            }
        }
    })
}

/// How many bytes tell a text's language.
pub const LANGUAGE_SAMPLE: usize = 3000;

/// Whether English word lists can say anything about this text.
pub fn is_english(text: &str) -> bool {
    static COMMON: WordList = WordList::whole(crate::text::words!("audit/words-common"));
    let sample = &text[..text.floor_char_boundary(LANGUAGE_SAMPLE)];
    let foreign = text::non_ascii_chars(sample)
        .filter(|(_, c)| c.is_alphabetic())
        .count();
    let latin = usize::from(
        sample
            .bytes()
            .map(|byte| u16::from(byte.is_ascii_alphabetic()))
            .sum::<u16>(),
    );
    // One character of Chinese says about as much as three letters.
    foreign * 3 <= latin
        && (latin < 400 || COMMON.find_all(sample).take(latin / 200).count() == latin / 200)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn apostrophes_are_not_quotes() {
        let phrases: Vec<_> =
            quoted_phrases("the user's 'it isn't hot,' or \"boil it\" and “brew tea”").collect();
        assert_eq!(phrases, ["it isn't hot", "boil it", "brew tea"]);
    }

    #[test]
    fn other_languages_are_recognised() {
        assert!(is_english("Boil the water. 茶"));
        assert!(!is_english("把水烧开，然后泡茶。Use kettle."));
        assert!(!is_english(
            &"Zagotuj wodę oraz zaparz herbatę przez cztery minuty. ".repeat(20)
        ));
    }
}
