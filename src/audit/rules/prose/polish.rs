//! The rule about Polish text. It is a house rule, which a library has to opt in to. It stands here
//! because it reads the same prose as its neighbours.

use crate::audit::quotes::is_in_quotes;
use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::markdown::Document;
use crate::text::{self, WordList, words};

/// How many characters of a line are read.
const MAX_LINE_LENGTH: usize = 500;

/// A line is Polish if it has this many Polish words.
const MIN_WORDS: usize = 2;

/// A line is also Polish if it has this many of [`POLISH_LETTERS`].
const MIN_LETTERS: usize = 3;

const POLISH_LETTERS: [char; 8] = ['ą', 'ć', 'ę', 'ł', 'ń', 'ś', 'ź', 'ż'];

/// In UTF-8, each of those letters begins with one of these bytes, in either case.
const POLISH_LEAD_BYTES: [u8; 2] = [0xC4, 0xC5];

static CUE_WORDS: WordList = WordList::anywhere(words!("rules/polish-cue-words"));
static SUPPORTING_WORDS: WordList = WordList::whole(words!("rules/polish-supporting-words"));

/// `polish-text`: one finding for all the Polish lines of a file. Returns how many there are.
pub fn check(checker: &mut Checker, document: &Document) -> usize {
    let lines = polish_lines(document);
    if let Some(&first) = lines.first() {
        let count = text::count(lines.len(), "line");
        checker.findings.report_at(
            Rule::PolishText,
            &document.source,
            document.source.line_range(first),
            format!("{count} in Polish, in a library that is kept in English"),
            "Translate them.",
        );
    }
    lines.len()
}

fn polish_lines(document: &Document) -> Vec<usize> {
    let mut lines = lines_with_a_cue(document);
    lines.retain(|line| reads_as_polish(document.bare_line(*line)));
    lines
}

/// The indices of the lines that have a cue word or a letter from Central Europe, in order.
fn lines_with_a_cue(document: &Document) -> Vec<usize> {
    let prose = &document.outline().bare;
    let words = CUE_WORDS
        .find_exact_case(prose)
        .filter(|(word, _)| prose[word.end..].starts_with(' '))
        .map(|(word, _)| word.start);
    let [first_byte, second_byte] = POLISH_LEAD_BYTES;
    let letters = memchr::memchr2_iter(first_byte, second_byte, prose.as_bytes());

    let mut lines: Vec<usize> = words
        .chain(letters)
        .map(|offset| document.source.line_at(offset))
        .collect();
    lines.sort_unstable();
    lines.dedup();
    lines
}

/// Quotations do not count, since an English skill may quote what a Polish user would say.
fn reads_as_polish(line: &str) -> bool {
    let unquoted = without_quotations(text::first_chars(line, MAX_LINE_LENGTH)).to_lowercase();
    let words = unquoted
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| CUE_WORDS.contains(word) || SUPPORTING_WORDS.contains(word))
        .count();
    let letters = unquoted.matches(POLISH_LETTERS).count();
    words >= MIN_WORDS || letters >= MIN_LETTERS
}

fn without_quotations(line: &str) -> String {
    line.char_indices()
        .filter(|(offset, _)| !is_in_quotes(&line[..*offset]))
        .map(|(_, c)| c)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_polish(line: &str) -> bool {
        !polish_lines(&Document::new("a.md", line.to_owned())).is_empty()
    }

    #[test]
    fn words_or_letters_make_a_line_polish() {
        assert!(is_polish("To nie jest plik."));
        assert!(is_polish("Zażółć gęślą."));
    }

    #[test]
    fn english_that_quotes_or_resembles_polish_is_not() {
        assert!(!is_polish("Use on \"to nie jest plik\"."));
        assert!(!is_polish("Run jest, then jest again."));
        assert!(!is_polish("Ask Michał."));
    }
}
