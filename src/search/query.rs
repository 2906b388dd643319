//! The query in the browser's search box. Its words match names fuzzily and descriptions exactly.

use std::cmp::Reverse;
use std::ops::Range;

use memchr::memmem::Finder;
use nucleo::pattern::{Atom, AtomKind, CaseMatching, Normalization};
use nucleo::{Config, Matcher, Utf32String};

use super::filter::{Filter, FilterContext, FilterValueError};
use super::index::{SearchIndex, SearchItem};
use crate::catalog::Entry;
use crate::text;

/// How much of a word is used. Fuzzy matching takes time in proportion to its length.
const MAX_WORD_CHARS: usize = 100;

/// A parsed query. An entry must match every word and pass every filter.
#[derive(Clone, Debug, Default)]
pub struct Query {
    words: Vec<QueryWord>,
    filters: Vec<Filter>,
    /// What the last half-typed filter can take. Until it is complete, that filter is ignored.
    pub hint: Option<FilterValueError>,
}

/// A word of a query that is not a filter.
#[derive(Clone, Debug)]
struct QueryWord {
    lower_case: String,
    in_name: Atom,
    in_description: Finder<'static>,
}

/// How well an entry matches. The fields are compared in order, and the least rank is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MatchRank {
    /// False only if the query is one word, and that is the entry's name.
    is_inexact: bool,
    words_missing_from_name: usize,
    name_score: Reverse<u32>,
    /// Of two names that match equally, the shorter wins. This is 0 if the name does not match.
    name_length: usize,
}

impl Query {
    pub fn parse(text: &str) -> Self {
        let mut query = Self::default();
        for word in text::composed(text).split_whitespace() {
            match Filter::parse(word) {
                Ok(Some(filter)) => query.filters.push(filter),
                Ok(None) => query.words.push(QueryWord::new(word)),
                Err(error) => query.hint = Some(error),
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

    /// Those of the catalog's `positions` whose entries match, the best first. Entries that match
    /// equally well keep their order.
    pub fn search(
        &self,
        index: &SearchIndex,
        context: FilterContext,
        positions: Range<usize>,
    ) -> Vec<usize> {
        let entries = &context.catalog.entries;
        let mut matcher = Matcher::new(Config::DEFAULT);
        let mut ranked = Vec::new();
        for position in positions {
            let (Some(entry), Some(item)) = (entries.get(position), index.get(position)) else {
                continue;
            };
            let Some(rank) = self.rank(entry, item, &mut matcher) else {
                continue;
            };
            if self.passes_filters(entry, context) {
                ranked.push((rank, position));
            }
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, position)| position).collect()
    }

    /// Returns `None` if one of the words is in neither the name nor the description.
    fn rank(&self, entry: &Entry, item: &SearchItem, matcher: &mut Matcher) -> Option<MatchRank> {
        let mut name_score = 0;
        let mut words_missing_from_name = 0;
        for word in &self.words {
            if let Some(score) = word.in_name.score(item.full_name.slice(..), matcher) {
                name_score += u32::from(score);
            } else if word.is_in(&item.description) {
                words_missing_from_name += 1;
            } else {
                return None;
            }
        }
        Some(MatchRank {
            is_inexact: !self.is_exactly(&entry.name),
            words_missing_from_name,
            name_score: Reverse(name_score),
            name_length: if name_score > 0 { entry.name.len() } else { 0 },
        })
    }

    fn is_exactly(&self, name: &str) -> bool {
        match &self.words[..] {
            [word] => name.eq_ignore_ascii_case(&word.lower_case),
            _ => false,
        }
    }

    fn passes_filters(&self, entry: &Entry, context: FilterContext) -> bool {
        let mut filters = self.filters.iter();
        filters.all(|filter| filter.accepts(entry, context))
    }

    /// A function that gives the indices of the graphemes in a name that the words match.
    /// It holds a matcher, which is costly to make, so use one for all the names on a screen.
    pub fn name_highlighter(&self) -> impl FnMut(&str) -> Vec<u32> {
        let mut matcher = Matcher::new(Config::DEFAULT);
        move |name| {
            let name = Utf32String::from(name);
            let mut indices = Vec::new();
            for word in &self.words {
                word.in_name
                    .indices(name.slice(..), &mut matcher, &mut indices);
            }
            indices
        }
    }

    /// Where in `description` the first word is that occurs there at all.
    pub fn find_in(&self, description: &str) -> Option<Range<usize>> {
        // Lowering only ASCII letters keeps every offset valid for `description`.
        let lower_case = description.to_ascii_lowercase();
        for word in &self.words {
            if let Some(start) = lower_case.find(&word.lower_case) {
                return Some(start..start + word.lower_case.len());
            }
        }
        None
    }
}

impl QueryWord {
    fn new(word: &str) -> Self {
        let lower_case = text::first_chars(word, MAX_WORD_CHARS).to_lowercase();
        let escape_whitespace = false;
        Self {
            in_name: Atom::new(
                &lower_case,
                CaseMatching::Ignore,
                Normalization::Smart,
                AtomKind::Fuzzy,
                escape_whitespace,
            ),
            in_description: Finder::new(&lower_case).into_owned(),
            lower_case,
        }
    }

    fn is_in(&self, description: &str) -> bool {
        self.in_description.find(description.as_bytes()).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_typed_filter_is_a_hint_and_neither_a_word_nor_a_filter() {
        let query = Query::parse("is:err");
        assert_eq!(query.hint, Some(FilterValueError::Condition));
        assert!(!query.has_words() && !query.has_filters());
    }

    #[test]
    fn words_are_highlighted_in_any_case() {
        let query = Query::parse("KTL water");
        assert_eq!(query.name_highlighter()("kelp-tile"), [0, 5, 7]);
        assert_eq!(query.find_in("Boils Water."), Some(6..11));
    }
}
