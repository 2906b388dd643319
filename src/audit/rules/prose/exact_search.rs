//! A search for the entries of a word list in exactly their own case, which [`WordList`] ignores.

use aho_corasick::{AhoCorasick, MatchKind};

use crate::text::WordList;

/// A searcher that finds the entries of `list` anywhere, also inside longer words.
pub fn case_sensitive_searcher(list: &WordList) -> AhoCorasick {
    AhoCorasick::builder()
        // With this kind of match, the crate can search many bytes at a time.
        .match_kind(MatchKind::LeftmostFirst)
        .build(list.entries())
        .expect("a built-in word list is far below the automaton's size limit")
}
