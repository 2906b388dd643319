//! Word lists, which are kept as data under `assets/words/`, and the search for their words.
//!
//! A list has one entry on each line. Blank lines and lines that start with `#` are skipped. An
//! entry in double quotes is taken as it stands, which allows a blank at either end.

use std::ops::Range;
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use rustc_hash::FxHashSet;

use super::phrases::PhraseFinder;

/// The content of `assets/words/NAME.txt`, for one of the constructors of [`WordList`].
macro_rules! words {
    ($name:literal) => {
        include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/assets/words/",
            $name,
            ".txt"
        ))
    };
}
pub(crate) use words;

/// What may stand next to an entry for it to count as found.
#[derive(Clone, Copy)]
enum Boundary {
    Anywhere,
    WholeWord,
    WholeWordOrPlural,
}

/// A fixed list of words or phrases. Each way of using it is prepared on its first use.
pub struct WordList {
    file: &'static str,
    boundary: Boundary,
    entries: OnceLock<Vec<&'static str>>,
    set: OnceLock<FxHashSet<&'static str>>,
    any_case: OnceLock<PhraseFinder>,
    exact_case: OnceLock<AhoCorasick>,
}

impl WordList {
    /// A list whose entries are also found inside longer words.
    pub const fn anywhere(file: &'static str) -> Self {
        Self::new(file, Boundary::Anywhere)
    }

    /// A list whose entries are found only as whole words.
    pub const fn whole(file: &'static str) -> Self {
        Self::new(file, Boundary::WholeWord)
    }

    /// A list whose entries are found as whole words, with or without a final `s`.
    pub const fn whole_or_plural(file: &'static str) -> Self {
        Self::new(file, Boundary::WholeWordOrPlural)
    }

    const fn new(file: &'static str, boundary: Boundary) -> Self {
        Self {
            file,
            boundary,
            entries: OnceLock::new(),
            set: OnceLock::new(),
            any_case: OnceLock::new(),
            exact_case: OnceLock::new(),
        }
    }

    /// The entries, in the order of the file.
    pub fn entries(&self) -> impl Iterator<Item = &'static str> {
        self.listed().iter().copied()
    }

    fn listed(&self) -> &[&'static str] {
        self.entries.get_or_init(|| {
            let lines = self
                .file
                .lines()
                .filter(|line| !line.is_empty() && !line.starts_with('#'));
            lines.map(without_quotes).collect()
        })
    }

    /// Whether `word` is exactly one of the entries, case included.
    pub fn contains(&self, word: &str) -> bool {
        let set = self.set.get_or_init(|| self.entries().collect());
        set.contains(word)
    }

    /// Whether any entry occurs in `text`, ignoring ASCII case.
    pub fn is_match(&self, text: &str) -> bool {
        self.find_all(text).next().is_some()
    }

    /// Every occurrence of an entry in `text`, ignoring ASCII case, with the list's own spelling.
    /// Occurrences may overlap, and come in the order in which they start.
    pub fn find_all<'a>(
        &'a self,
        text: &'a str,
    ) -> impl Iterator<Item = (Range<usize>, &'static str)> {
        let entries = self.listed();
        let finder = self.any_case.get_or_init(|| PhraseFinder::new(entries));
        finder
            .find_all(text)
            .filter(|(range, _)| self.boundary.accepts(text, range.clone()))
            .map(|(range, index)| (range, entries[index]))
    }

    /// Every occurrence of an entry in exactly the list's own case, in order and without overlaps.
    /// For a short list, this is several times as fast as [`Self::find_all`].
    pub fn find_exact_case<'a>(
        &'a self,
        text: &'a str,
    ) -> impl Iterator<Item = (Range<usize>, &'static str)> {
        let entries = self.listed();
        let automaton = self.exact_case.get_or_init(|| {
            // Only with a leftmost kind of match does the crate search many bytes at a time.
            AhoCorasick::builder()
                .match_kind(MatchKind::LeftmostLongest)
                .kind(Some(AhoCorasickKind::DFA))
                .build(entries)
                .expect("a built-in word list is far below the automaton's size limit")
        });
        automaton
            .find_iter(text)
            .filter(|found| self.boundary.accepts(text, found.range()))
            .map(|found| (found.range(), entries[found.pattern()]))
    }
}

impl Boundary {
    fn accepts(self, text: &str, found: Range<usize>) -> bool {
        let before = &text[..found.start];
        let after = &text[found.end..];
        let after = match self {
            Self::Anywhere => return true,
            Self::WholeWord => after,
            Self::WholeWordOrPlural => after.strip_prefix(['s', 'S']).unwrap_or(after),
        };
        !before.ends_with(is_word_char) && !after.starts_with(is_word_char)
    }
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn without_quotes(line: &str) -> &str {
    line.strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_boundary_accepts_what_it_says() {
        let text = "Test, TESTS, contest, test_a, testing";
        assert_eq!(WordList::whole("test").find_all(text).count(), 1);
        assert_eq!(WordList::whole_or_plural("test").find_all(text).count(), 2);
        assert_eq!(WordList::anywhere("test").find_all(text).count(), 5);
    }

    #[test]
    fn the_exact_search_minds_case_and_boundaries() {
        let list = WordList::whole("Jest");
        let found: Vec<_> = list.find_exact_case("jest, Jester, Jest").collect();
        assert_eq!(found, [(14..18, "Jest")]);
    }

    #[test]
    fn a_file_may_have_comments_quotes_and_windows_line_ends() {
        let list = WordList::whole("# Drinks.\r\n\r\ngreen tea\r\n\"nc \"\r\n");
        assert_eq!(list.entries().collect::<Vec<_>>(), ["green tea", "nc "]);
        assert!(list.contains("green tea"));
        assert!(!list.contains("Green tea"));
    }
}
