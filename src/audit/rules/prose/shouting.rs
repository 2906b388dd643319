//! The rule about orders that are stressed with capitals.

use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::markdown::Document;
use crate::text::{WordList, words};

/// Fewer shouted words than this are never reported, however short the file is.
const MIN_REPORTED: usize = 3;

/// The rate of shouting is given as words in this many lines.
const RATE_LINES: usize = 50;

/// A higher rate is reported.
const HIGHEST_RATE: f64 = 1.0;

/// `shouting`: the file has many words such as MUST and NEVER. Returns how many it has.
pub fn check(checker: &mut Checker, document: &Document) -> usize {
    let words = count_shouted_words(&document.outline().bare);
    let rate = shouting_rate(words, document.source.line_count());
    if words >= MIN_REPORTED && rate > HIGHEST_RATE {
        checker.findings.report_file(
            Rule::Shouting,
            document.name(),
            format!("{words} words are shouted in capitals, {rate:.1} per {RATE_LINES} lines"),
            "Give the reason for each rule instead; current models overreact to capitals.",
        );
    }
    words
}

/// How many words are shouted in [`RATE_LINES`] lines, to one decimal place. It is rounded before
/// it is compared, so that a finding never shows an allowed rate.
pub fn shouting_rate(words: usize, lines: usize) -> f64 {
    let tenths = (words * RATE_LINES * 10) as f64 / lines.max(1) as f64;
    tenths.round() / 10.0
}

fn count_shouted_words(prose: &str) -> usize {
    static SHOUTED: WordList = WordList::whole(words!("rules/shouted-words"));
    SHOUTED
        .find_exact_case(prose)
        .filter(|(word, _)| stands_alone(&prose[..word.start], &prose[word.end..]))
        .count()
}

/// Whether the word between these two is not part of a name, such as `REQUIRED_KEYS`.
fn stands_alone(before: &str, after: &str) -> bool {
    let is_name_char = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    !before.ends_with(is_name_char) && !after.starts_with(is_name_char)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_in_capitals_are_shouted() {
        assert_eq!(count_shouted_words("You MUST. **NEVER**. DO NOT."), 3);
        assert_eq!(
            count_shouted_words("must MUSTARD REQUIRED_KEYS NON-CRITICAL"),
            0
        );
    }
}
