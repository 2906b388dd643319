//! The browser's search: names match fuzzily, descriptions by substring.

use std::cmp::Reverse;
use std::ops::Range;

use memchr::memmem::Finder;
use nucleo::pattern::{Atom, AtomKind, CaseMatching, Normalization};
use nucleo::{Config, Matcher, Utf32String};

use super::filter::{Filter, FilterContext};
use crate::catalog::{Catalog, Entry};
use crate::text;

/// What a search reads of each entry, prepared once per catalog so that a keystroke only matches.
#[derive(Debug, Default)]
pub struct SearchIndex(Vec<SearchItem>);

#[derive(Debug)]
struct SearchItem {
    full_name: Utf32String,
    /// Of the full name, in cells.
    width: usize,
    /// Of the name without a plugin's prefix, in bytes.
    length: usize,
    /// In lower case.
    description: String,
}

impl SearchIndex {
    pub fn of(catalog: &Catalog) -> Self {
        let prepare = |entry: &Entry| {
            let full_name = entry.full_name();
            let shown = text::visible(&full_name);
            let description = entry.summary.description.to_lowercase();
            SearchItem {
                full_name: Utf32String::from(&*shown),
                width: text::width(&shown),
                length: entry.name.len(),
                description,
            }
        };
        Self(catalog.entries.iter().map(prepare).collect())
    }

    pub fn widest_name(&self, positions: &[usize]) -> usize {
        positions
            .iter()
            .filter_map(|position| self.0.get(*position))
            .map(|straw| straw.width)
            .max()
            .unwrap_or(0)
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
            let (bare, wanted) = word
                .strip_prefix('-')
                .map_or((word, true), |bare| (bare, false));
            match Filter::parse(bare) {
                Some(Ok(filter)) => query.filters.push((filter, wanted)),
                Some(Err(hint)) => query.hint = Some(hint),
                None => {
                    let word = text::first_chars(word, 100).to_lowercase();
                    let atom = Atom::new(
                        &word,
                        CaseMatching::Ignore,
                        Normalization::Smart,
                        AtomKind::Fuzzy,
                        false,
                    );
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
    pub fn search(
        &self,
        haystack: &SearchIndex,
        facts: FilterContext,
        range: Range<usize>,
    ) -> Vec<usize> {
        let mut matcher = Matcher::new(Config::DEFAULT);
        let finders: Vec<_> = self
            .words
            .iter()
            .map(|(word, _)| Finder::new(word))
            .collect();
        let mut rank = |position: usize| {
            let (entry, straw) = (
                facts.catalog.entries.get(position)?,
                haystack.0.get(position)?,
            );
            let (mut in_description, mut score) = (0u16, 0);
            for ((_, atom), finder) in self.words.iter().zip(&finders) {
                match atom.score(straw.full_name.slice(..), &mut matcher) {
                    Some(points) => score += u32::from(points),
                    None => {
                        in_description = finder
                            .find(straw.description.as_bytes())
                            .map(|_| in_description.saturating_add(1))?
                    }
                }
            }
            let is_exact = matches!(&self.words[..], [(word, _)] if straw.length == word.len() && entry.name.eq_ignore_ascii_case(word));
            let passes = self
                .filters
                .iter()
                .all(|(filter, wanted)| filter.accepts(entry, facts) == *wanted);
            let length = if score > 0 { straw.length as u16 } else { 0 };
            passes.then_some((
                (!is_exact, in_description, Reverse(score), length),
                position,
            ))
        };
        let mut ranked: Vec<_> = range.filter_map(&mut rank).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, position)| position).collect()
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
        self.words
            .iter()
            .find_map(|(word, _)| lower.find(word).map(|start| start..start + word.len()))
    }
}
