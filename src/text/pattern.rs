//! Regular expressions that compile on first use.

use std::ops::Range;
use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

/// Classes and `\b` are ASCII only: Unicode ones compile far slower and leave the fast engine on non-ASCII text.
/// Returned ranges are widened to whole characters.
pub struct Pattern {
    source: &'static str,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| RegexBuilder::new(self.source).unicode(false).build().expect("a built-in pattern"))
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_match(text.as_bytes())
    }

    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        self.find_all(text).next()
    }

    pub fn find_all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        self.regex().find_iter(text.as_bytes()).map(|found| whole_characters(text, found.range()))
    }

    /// For each match, the first capture group that took part in it.
    pub fn groups<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let first_group = |captures: regex::bytes::Captures| Some(captures.iter().skip(1).flatten().next()?.range());
        self.regex().captures_iter(text.as_bytes()).filter_map(first_group).map(|range| whole_characters(text, range))
    }
}

fn whole_characters(text: &str, range: Range<usize>) -> Range<usize> {
    text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)
}
