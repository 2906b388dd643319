//! The browser's search: names match fuzzily, descriptions by substring.

use std::cmp::Reverse;
use std::ops::Range;

use memchr::memmem::Finder;
use nucleo::pattern::{Atom, AtomKind, CaseMatching, Normalization};
use nucleo::{Config, Matcher, Utf32String};

use super::filter::{Facts, Filter};
use crate::catalog::Catalog;
use crate::text;

/// Each entry's name and description, prepared once per catalog so that a keystroke only matches.
#[derive(Debug, Default)]
pub struct Haystack(Vec<(Utf32String, String)>);

impl Haystack {
    pub fn of(catalog: &Catalog) -> Self {
        let prepare = |entry: &crate::catalog::Entry| {
            (Utf32String::from(&*text::visible(&entry.full_name())), entry.summary.description.to_lowercase())
        };
        Self(catalog.entries.iter().map(prepare).collect())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Each word in lower case, and as a fuzzy pattern.
    words: Vec<(String, Atom)>,
    /// Each filter, and whether an entry must pass it or fail it.
    filters: Vec<(Filter, bool)>,
    /// What a half-typed filter can take.
    pub hint: Option<String>,
}

impl Query {
    pub fn parse(text: &str) -> Self {
        let mut query = Self::default();
        for word in text::composed(text).split_whitespace() {
            let (bare, wanted) = word.strip_prefix('-').map_or((word, true), |bare| (bare, false));
            match Filter::parse(bare) {
                Some(Ok(filter)) => query.filters.push((filter, wanted)),
                Some(Err(hint)) => query.hint = Some(hint),
                None => {
                    let word = text::head(word, 100).to_lowercase();
                    let atom = Atom::new(&word, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy, false);
                    query.words.push((word, atom));
                }
            }
        }
        query
    }

    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn has_filters(&self) -> bool {
        !self.filters.is_empty()
    }

    /// The positions in `range` of the entries that match, best first.
    pub fn search(&self, haystack: &Haystack, facts: Facts, range: Range<usize>) -> Vec<usize> {
        let mut matcher = Matcher::new(Config::DEFAULT);
        let finders: Vec<_> = self.words.iter().map(|(word, _)| Finder::new(word)).collect();
        let mut rank = |position: usize| {
            let (entry, (name, description)) = (facts.catalog.entries.get(position)?, haystack.0.get(position)?);
            let (mut in_description, mut score) = (0, 0);
            for ((_, atom), finder) in self.words.iter().zip(&finders) {
                match atom.score(name.slice(..), &mut matcher) {
                    Some(points) => score += u32::from(points),
                    None => in_description += finder.find(description.as_bytes()).map(|_| 1)?,
                }
            }
            let is_exact = matches!(&self.words[..], [(word, _)] if entry.name.eq_ignore_ascii_case(word));
            let passes = self.filters.iter().all(|(filter, wanted)| filter.accepts(entry, facts) == *wanted);
            passes.then_some((
                !is_exact,
                in_description,
                Reverse(score),
                if score > 0 { entry.name.len() } else { 0 },
                position,
            ))
        };
        let mut ranked: Vec<_> = range.filter_map(&mut rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(.., position)| position).collect()
    }

    /// Which graphemes of each name the words match.
    pub fn name_highlighter(&self) -> impl FnMut(&str) -> Vec<u32> {
        let mut matcher = Matcher::new(Config::DEFAULT);
        move |name| {
            let (name, mut indices) = (Utf32String::from(name), Vec::new());
            for (_, atom) in &self.words {
                atom.indices(name.slice(..), &mut matcher, &mut indices);
            }
            indices
        }
    }

    /// Where the first of the words occurs in a description.
    pub fn find_in(&self, description: &str) -> Option<Range<usize>> {
        let lower = description.to_ascii_lowercase();
        self.words.iter().find_map(|(word, _)| lower.find(word).map(|start| start..start + word.len()))
    }
}
