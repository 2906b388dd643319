//! Regular expressions that are declared as statics and compiled on first use.

use std::ops::Range;
use std::sync::OnceLock;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;

/// A built-in regular expression.
///
/// Character classes and `\b` cover ASCII only, because the Unicode ones compile far more slowly
/// and leave the fast engine on non-ASCII text. Returned ranges are widened to whole characters.
pub struct Pattern {
    source: &'static str,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self {
            source,
            compiled: OnceLock::new(),
        }
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }

    /// The first match.
    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        self.find_all(text).next()
    }

    /// Every match, in order and without overlaps.
    pub fn find_all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        self.regex()
            .find_iter(text)
            .map(|found| whole_characters(text, found.range()))
    }

    /// For each match, the first capture group that took part in it.
    pub fn groups<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        self.regex()
            .captures_iter(text)
            .filter_map(|captures| captures.iter().skip(1).flatten().next())
            .map(|group| whole_characters(text, group.range()))
    }

    fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            // These two engines take longer to build than they save on a library of skills.
            let engines = Regex::config().onepass(false).dfa(false).utf8_empty(false);
            Regex::builder()
                .configure(engines)
                .syntax(syntax::Config::new().unicode(false).utf8(false))
                .build(self.source)
                .expect("a built-in pattern is valid")
        })
    }
}

fn whole_characters(text: &str, range: Range<usize>) -> Range<usize> {
    text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pattern is compiled on its first use, so a broken one would otherwise wait for a user.
    #[test]
    fn every_pattern_in_the_source_compiles() {
        let mut compiled = 0;
        for file in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src")) {
            let code = std::fs::read_to_string(file.unwrap().path()).unwrap_or_default();
            for arguments in code.split(concat!("Pattern::", "new(")).skip(1) {
                Pattern::new(raw_strings_in(arguments).leak()).is_match("");
                compiled += 1;
            }
        }
        assert!(compiled > 100);
    }

    /// Joins the raw strings up to the parenthesis that closes a call.
    fn raw_strings_in(mut code: &str) -> String {
        let mut joined = String::new();
        let mut depth = 1;
        while depth > 0 {
            let delimiters = [("r#\"", "\"#"), ("r\"", "\""), ("//", "\n")];
            if let Some((opening, closing)) = delimiters
                .iter()
                .find(|(opening, _)| code.starts_with(opening))
            {
                let (content, rest) = code[opening.len()..].split_once(closing).unwrap();
                if *opening != "//" {
                    joined += content;
                }
                code = rest;
            } else {
                depth += i32::from(code.starts_with('(')) - i32::from(code.starts_with(')'));
                code = &code[code.ceil_char_boundary(1)..];
            }
        }
        joined
    }
}
