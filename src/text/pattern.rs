//! Regular expressions that compile on first use.

use std::ops::Range;
use std::sync::OnceLock;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;

/// Classes and `\b` are ASCII only: Unicode ones compile far slower and leave the fast engine on non-ASCII text.
/// Returned ranges are widened to whole characters.
pub struct Pattern {
    source: &'static str,
    skips_ahead: bool,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    /// For a line or a title. It is quick to compile, which is most of its cost in a small library.
    pub const fn new(source: &'static str) -> Self {
        Self {
            source,
            skips_ahead: false,
            compiled: OnceLock::new(),
        }
    }

    /// For whole files. It skips ahead to its literals, so each alternative should begin with a rare one.
    pub const fn rare(source: &'static str) -> Self {
        Self {
            source,
            skips_ahead: true,
            compiled: OnceLock::new(),
        }
    }

    fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let config = Regex::config()
                .auto_prefilter(self.skips_ahead)
                .utf8_empty(false)
                .onepass(false)
                .dfa(false);
            let syntax = syntax::Config::new().unicode(false).utf8(false);
            Regex::builder()
                .configure(config)
                .syntax(syntax)
                .build(self.source)
                .expect("a built-in pattern")
        })
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }

    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        self.find_all(text).next()
    }

    pub fn find_all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        self.regex()
            .find_iter(text)
            .map(|found| whole_characters(text, found.range()))
    }

    pub fn starts<'a>(&'a self, text: &'a str) -> impl Iterator<Item = usize> + 'a {
        self.find_all(text).map(|found| found.start)
    }

    /// For each match, the first capture group that took part in it.
    pub fn groups<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let groups = self
            .regex()
            .captures_iter(text)
            .filter_map(|captures| captures.iter().skip(1).flatten().next());
        groups.map(|group| whole_characters(text, group.range()))
    }
}

fn whole_characters(text: &str, range: Range<usize>) -> Range<usize> {
    text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)
}
