//! Recognises a body that has the shape of a skill and says nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::assessment::{Advice, Assessment, Mark};
use crate::audit::instructions::Instructions;
use crate::audit::language::is_unspaced;
use crate::audit::triggers::content_words;
use crate::skill::spec::MAX_DESCRIPTION_CHARS;
use crate::text::{self, WordList, words};

/// Variety is measured within runs of this many words, since any long text repeats itself.
const RUN_WORDS: usize = 200;

/// How many words of the prose are read.
const MAX_WORDS: usize = 600;

/// A text with fewer words is too short to judge, and scores low anyway.
const MIN_WORDS: usize = 80;

/// Real skills have more different words in a hundred than this, in any language.
const MIN_VARIETY_PERCENT: usize = 27;

/// And fewer than this, since a text about something names it again.
const MAX_VARIETY_PERCENT: usize = 94;

/// Even a terse skill has this many words such as "and" or "to" in a hundred.
const MIN_JOINING_PERCENT: usize = 2;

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
        static LATIN: WordList = WordList::whole(words!("scores/filler-words"));
        let prose = opening_prose(instructions);
        let words = split_into_words(&prose);
        if words.len() < MIN_WORDS {
            return None;
        }
        let latin: FxHashSet<_> = words.iter().filter(|word| LATIN.contains(word)).collect();
        let variety = variety_percent(&words);
        if latin.len() >= MIN_LATIN_WORDS {
            Some(Self::Placeholder)
        } else if variety < MIN_VARIETY_PERCENT || repeats_its_lines(&prose) {
            Some(Self::Repetition)
        } else if (words.len() >= RUN_WORDS && variety > MAX_VARIETY_PERCENT)
            || lacks_grammar(&words)
        {
            Some(Self::Jumble)
        } else if instructions.is_english && is_off_topic(instructions.description, &words) {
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
    let mut prose = String::new();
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

/// In a script without blanks, each character stands for a word.
fn split_into_words(prose: &str) -> Vec<&str> {
    prose
        .split(|c: char| !c.is_alphabetic())
        .flat_map(|run| run.split_inclusive(is_unspaced))
        .take(MAX_WORDS)
        .collect()
}

/// How many of a hundred words are different.
fn variety_percent(words: &[&str]) -> usize {
    let different: usize = words
        .chunks(RUN_WORDS)
        .map(|run| run.iter().collect::<FxHashSet<_>>().len())
        .sum();
    different * 100 / words.len()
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

/// Whether plain Latin words follow each other with hardly any that joins them into sentences.
fn lacks_grammar(words: &[&str]) -> bool {
    static JOINING: WordList = WordList::whole(words!("scores/joining-words"));
    let joining = words
        .iter()
        .filter(|word| word.len() > 1 && JOINING.contains(word));
    words.iter().all(|word| word.is_ascii())
        && joining.count() * 100 < words.len() * MIN_JOINING_PERCENT
}

/// Whether hardly any word of the description begins a word of the prose.
fn is_off_topic(description: &str, words: &[&str]) -> bool {
    const STEM_BYTES: usize = 4;
    const MIN_DESCRIPTION_WORDS: usize = 4;
    const MIN_SHARED_PERCENT: usize = 10;
    if !description.is_ascii() {
        return false;
    }
    fn stem(word: &str) -> &str {
        &word[..word.floor_char_boundary(STEM_BYTES)]
    }
    let in_prose: FxHashSet<&str> = words.iter().map(|word| stem(word)).collect();
    let description = text::first_chars(description, MAX_DESCRIPTION_CHARS).to_ascii_lowercase();
    let stems: Vec<&str> = content_words(&description).map(stem).collect();
    let shared = stems
        .iter()
        .filter(|stem| in_prose.contains(**stem))
        .count();
    stems.len() >= MIN_DESCRIPTION_WORDS && shared * 100 < stems.len() * MIN_SHARED_PERCENT
}
