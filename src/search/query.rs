//! What is typed into the search box or given to `find`: words, quoted phrases and filters.

use super::filter::{Filter, FilterContext, FilterNeeds};
use super::filter_words::FilterError;
use super::index::{Request, TextIndex, folded, terms_of, word_ranges};
use crate::catalog::{Catalog, Entry};
use crate::finding::Rule;
use crate::text;

/// How much of a query is read.
const MAX_QUERY_CHARS: usize = 2000;

/// With more other words than this, quotation marks are part of a sentence and demand nothing.
const MAX_WORDS_BESIDE_PHRASES: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Query {
    /// All of it but the filters.
    pub words: String,
    pub(super) request: Request,
    /// The words of each phrase that an entry must have, in lower case.
    pub(super) phrases: Vec<Vec<String>>,
    filters: Vec<Filter>,
    /// The first filter that has no such value. Unless it is still being typed, nothing matches.
    pub error: Option<FilterError>,
}

impl Query {
    pub fn parse(text: &str) -> Self {
        let text = text::composed(text::first_chars(text, MAX_QUERY_CHARS));
        let mut query = Self::default();
        for piece in text.split_inclusive(char::is_whitespace) {
            let word = piece.trim_end();
            let is_finished = word != piece;
            match Filter::parse(word) {
                Ok(Some(filter)) => query.filters.push(filter),
                Ok(None) => query.words += piece,
                // As in "the data lives in: three places".
                Err(_) if is_finished && word.ends_with(':') => query.words += piece,
                Err(mut error) => {
                    error.is_unfinished &= !is_finished;
                    query.error.get_or_insert(error);
                }
            }
        }
        query.request = Request::typed(&query.words);
        query.phrases = phrases_in(&query.words);
        query
    }

    /// Builds an index that serves this query alone.
    pub fn index(&self, catalog: &Catalog) -> TextIndex {
        TextIndex::for_request(catalog, &self.request)
    }

    pub fn has_words(&self) -> bool {
        !self.words.trim().is_empty()
    }

    /// The rules that its `rule:` filters ask for.
    pub fn rules(&self) -> Vec<Rule> {
        self.filters.iter().filter_map(Filter::rule).collect()
    }

    /// Adds the filters of `other`.
    pub fn narrow(&mut self, other: Self) {
        self.filters.extend(other.filters);
    }

    pub fn has_filters(&self) -> bool {
        !self.filters.is_empty()
    }

    /// Whether its hits are only candidates, until a match line shows that they have its phrases.
    pub fn has_phrases(&self) -> bool {
        !self.phrases.is_empty()
    }

    /// What must be known before its filters can be applied.
    pub fn needs(&self) -> impl Iterator<Item = FilterNeeds> {
        self.filters.iter().map(Filter::needs)
    }

    pub(super) fn is_mistaken(&self) -> bool {
        self.error
            .as_ref()
            .is_some_and(|error| !error.is_unfinished)
    }

    pub fn passes_filters(&self, entry: &Entry, context: FilterContext) -> bool {
        let mut filters = self.filters.iter();
        filters.all(|filter| filter.accepts(entry, context))
    }
}

fn phrases_in(text: &str) -> Vec<Vec<String>> {
    let pieces: Vec<&str> = text.split(['"', '“', '”']).collect();
    let mut phrases = Vec::new();
    let mut other_words = 0;
    for (index, piece) in pieces.iter().enumerate() {
        let is_quoted = index % 2 == 1 && index + 1 < pieces.len();
        if !is_quoted {
            other_words += terms_of(piece).count();
            continue;
        }
        let words: Vec<String> = word_ranges(piece)
            .map(|word| folded(&piece[word]))
            .collect();
        if !words.is_empty() {
            phrases.push(words);
        }
    }
    if other_words > MAX_WORDS_BESIDE_PHRASES {
        phrases.clear();
    }
    phrases
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_typed_filter_is_a_mistake_only_once_something_follows_it() {
        let query = Query::parse("is:err");
        assert!(!query.has_words() && !query.has_filters() && !query.is_mistaken());
        assert!(Query::parse("is:err tea").is_mistaken());
        assert!(Query::parse("is:eror").is_mistaken());
        assert!(
            Query::parse("it lives in: tins, and the rule: none")
                .error
                .is_none()
        );
    }

    #[test]
    fn only_a_closed_quotation_outside_a_sentence_is_a_phrase() {
        assert_eq!(
            Query::parse("\"The Kettle\" tea").phrases,
            [["the", "kettle"]]
        );
        assert!(!Query::parse("\"the kettle").has_phrases());
        assert!(!Query::parse("paint the \"Buy now\" button dark blue").has_phrases());
    }
}
