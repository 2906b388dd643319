//! Recognises a body that has the shape of a skill and says nothing.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::assessment::{Advice, Assessment, Mark};
use crate::audit::instructions::Instructions;
use crate::audit::language::is_unspaced;
use crate::audit::triggers::content_words;
use crate::skill::spec::MAX_DESCRIPTION_CHARS;
use crate::text::{self, WordList, words};

/// How many words of the prose are read.
const MAX_WORDS: usize = 200;

/// A text with fewer words is too short to judge, and scores low anyway.
const MIN_WORDS: usize = 80;

/// Real skills have more different words in a hundred than this, in any language.
const MIN_VARIETY_PERCENT: usize = 22;

/// Real skills also have fewer than this, since a text about something names it again.
const MAX_VARIETY_PERCENT: usize = 95;

/// Placeholder text has at least this many different words of the typesetters' Latin.
const MIN_LATIN_WORDS: usize = 4;

/// Why a body is taken for filler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Filler {
    #[strum(to_string = "the body is placeholder text")]
    Placeholder,
    #[strum(to_string = "the body repeats the same few words")]
    Repetition,
    #[strum(to_string = "the body is a jumble of unrelated words")]
    Jumble,
    #[strum(to_string = "the body is not about what the description says")]
    OffTopic,
}

impl Filler {
    pub fn in_body(instructions: &Instructions) -> Option<Self> {
        let prose = opening_prose(instructions);
        let words = WordCounts::of(&prose);
        if words.total < MIN_WORDS {
            return None;
        }
        let variety = words.counts.len() * 100 / words.total;
        let is_too_varied = words.total == MAX_WORDS && variety > MAX_VARIETY_PERCENT;
        if words.is_latin() {
            Some(Self::Placeholder)
        } else if variety < MIN_VARIETY_PERCENT || repeats_its_lines(&prose) {
            Some(Self::Repetition)
        } else if is_too_varied || words.lack_grammar() {
            Some(Self::Jumble)
        } else if instructions.is_english && is_off_topic(instructions) {
            Some(Self::OffTopic)
        } else {
            None
        }
    }

    /// What any criterion that asks for content comes to.
    pub fn assessment(self) -> Assessment {
        Assessment::new(Mark::Missing, self.to_string()).with_advice(Advice::ReplaceFiller)
    }
}

/// The start of the body in lower case, without fences and headings. A table repeats its cells.
fn opening_prose(instructions: &Instructions) -> String {
    const MAX_BYTES: usize = MAX_WORDS * 8;
    let main = instructions.main;
    let mut prose = String::with_capacity(2 * MAX_BYTES);
    for (line, text) in main.prose(instructions.skill.body_lines()) {
        if !main.is_heading(line) && !main.is_table_row(line) {
            prose += &text[..text.floor_char_boundary(MAX_BYTES)];
            prose.push('\n');
        }
        if prose.len() >= MAX_BYTES {
            break;
        }
    }
    prose.make_ascii_lowercase();
    prose
}

/// How often each word occurs among the first of a text.
struct WordCounts<'a> {
    counts: FxHashMap<&'a str, usize>,
    total: usize,
}

impl<'a> WordCounts<'a> {
    /// In a script without blanks, each character stands for a word.
    fn of(prose: &'a str) -> Self {
        let runs = prose.split(|c: char| !c.is_alphabetic());
        let runs = runs.filter(|run| !run.is_empty());
        let mut counts = FxHashMap::with_capacity_and_hasher(MAX_WORDS, FxBuildHasher);
        let mut total = 0;
        for word in runs
            .flat_map(|run| run.split_inclusive(is_unspaced))
            .take(MAX_WORDS)
        {
            *counts.entry(word).or_default() += 1;
            total += 1;
        }
        Self { counts, total }
    }

    fn is_latin(&self) -> bool {
        static LATIN: WordList = WordList::whole(words!("scores/filler-words"));
        let found = LATIN
            .entries()
            .filter(|word| self.counts.contains_key(word));
        found.count() >= MIN_LATIN_WORDS
    }

    /// Whether plain Latin words follow each other with none that joins them into sentences.
    fn lack_grammar(&self) -> bool {
        static JOINING: WordList = WordList::whole(words!("scores/joining-words"));
        !JOINING.entries().any(|word| self.counts.contains_key(word))
            && self.counts.keys().all(|word| word.is_ascii())
    }
}

/// Whether most of the prose is in lines that occur more than twice, whatever their numbers.
fn repeats_its_lines(prose: &str) -> bool {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for line in prose.lines() {
        let text = line.trim_matches(|c: char| !c.is_alphabetic());
        *counts.entry(text).or_default() += 1;
    }
    let repeated = counts.iter().filter(|(_, count)| **count > 2);
    let repeated_bytes: usize = repeated.map(|(text, count)| text.len() * count).sum();
    repeated_bytes * 2 > prose.len()
}

/// Whether hardly any word of the description begins a word of the body.
fn is_off_topic(instructions: &Instructions) -> bool {
    const STEM_BYTES: usize = 4;
    const MIN_DESCRIPTION_WORDS: usize = 3;
    /// One word in so many must be shared.
    const WORDS_PER_SHARED: usize = 10;
    let description = text::first_chars(instructions.description, MAX_DESCRIPTION_CHARS);
    if !description.is_ascii() {
        return false;
    }
    let description = description.to_ascii_lowercase();
    let words: Vec<&str> = content_words(&description)
        .filter(|word| word.len() >= STEM_BYTES)
        .collect();
    let body = instructions.skill.body();
    // The first letter may be a capital, so the search is for the others.
    let mut shared = words.iter().filter(|word| {
        let (first, rest) = word[..STEM_BYTES].split_at(1);
        memchr::memmem::find_iter(body.as_bytes(), rest)
            .any(|offset| opens_word(&body[..offset], first))
    });
    words.len() >= MIN_DESCRIPTION_WORDS && shared.nth(words.len() / WORDS_PER_SHARED).is_none()
}

/// Whether `before` ends in a word that so far is only `letter`, in either case.
fn opens_word(before: &str, letter: &str) -> bool {
    let mut last = before.chars().rev();
    last.next()
        .is_some_and(|c| letter.starts_with(c.to_ascii_lowercase()))
        && !last.next().is_some_and(char::is_alphabetic)
}
