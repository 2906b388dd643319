//! Finds, in one pass over a file, the lines on which each check's pattern is worth trying.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use super::checks::LINE_CHECKS;
use super::unicode::as_model_reads;
use crate::markdown::Document;
use crate::text::PhraseFinder;

/// A keyword up to this long that ends in a blank, such as `nc `, is the name of a command.
const MAX_SHORT_COMMAND_LENGTH: usize = 4;

static KEYWORDS: LazyLock<KeywordSearcher> = LazyLock::new(KeywordSearcher::new);

/// A line that holds one of a check's keywords.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeywordHit {
    pub line: usize,
    /// An index into [`LINE_CHECKS`].
    pub check_index: usize,
}

/// The document's hits, each once, by line and then in the order of the table.
///
/// The lines in `suspect_lines` are searched a second time, as a model would read them.
pub fn find_keywords(document: &Document, suspect_lines: &[usize]) -> Vec<KeywordHit> {
    let source = &document.source;
    let mut hits = Vec::new();
    let text = tabs_as_blanks(document.text());
    for (range, check_index) in KEYWORDS.find_all(&text) {
        if !is_end_of_longer_word(&text, &range) {
            let line = source.line_at(range.start);
            hits.push(KeywordHit { line, check_index });
        }
    }
    for &line in suspect_lines {
        let plain = as_model_reads(&text[source.line_range(line)]);
        for (_, check_index) in KEYWORDS.find_all(&plain) {
            hits.push(KeywordHit { line, check_index });
        }
    }
    hits.sort_unstable();
    hits.dedup();
    hits
}

/// The text with a blank for each tab, which moves no offset. The two mean the same to a shell and
/// to a model, so keywords and patterns spell only the blank.
pub fn tabs_as_blanks(text: &str) -> Cow<'_, str> {
    if memchr::memchr(b'\t', text.as_bytes()).is_some() {
        Cow::Owned(text.replace('\t', " "))
    } else {
        Cow::Borrowed(text)
    }
}

/// Whether a short command's name was found only as the end of a word, as in `async` or `confirm`.
fn is_end_of_longer_word(text: &str, found: &Range<usize>) -> bool {
    let keyword = &text[found.clone()];
    let is_short_command = keyword.len() <= MAX_SHORT_COMMAND_LENGTH && keyword.ends_with(' ');
    is_short_command && text[..found.start].ends_with(|c: char| c.is_ascii_alphabetic())
}

/// Searches for the keywords of all checks at once.
struct KeywordSearcher {
    finder: PhraseFinder,
    /// For each of the finder's phrases, the index of the check that it belongs to.
    check_indexes: Vec<usize>,
}

impl KeywordSearcher {
    fn new() -> Self {
        let mut keywords = Vec::new();
        let mut check_indexes = Vec::new();
        for (index, check) in LINE_CHECKS.iter().enumerate() {
            for keyword in check.keywords {
                keywords.push(keyword);
                check_indexes.push(index);
            }
        }
        Self {
            finder: PhraseFinder::new(&keywords),
            check_indexes,
        }
    }

    /// Each occurrence of a keyword, with the index of its check.
    fn find_all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (Range<usize>, usize)> {
        let found = self.finder.find_all(text);
        found.map(|(range, phrase)| (range, self.check_indexes[phrase]))
    }
}
