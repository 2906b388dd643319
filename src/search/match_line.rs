//! Finds the line that shows best why an entry matches. This reads the entry's files.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::index::{TermForms, folded, is_searched_reference, term_of, word_ranges};
use super::query::Query;
use super::ranking::Ranking;
use crate::catalog::Entry;
use crate::markdown::Document;
use crate::text;

/// How much of a line is kept before its first match, and in all.
const LEAD_BYTES: usize = 14;
const KEPT_CHARS: usize = 240;

/// How much of one line is searched.
const MAX_LINE_CHARS: usize = 4000;

/// The part of an entry in which a query matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum MatchField {
    Name,
    Description,
    Body,
    Reference,
}

impl MatchField {
    /// Of two lines with the same words, the one nearer to the description says more.
    fn preference(self) -> f32 {
        match self {
            Self::Name | Self::Description => 1.5,
            Self::Body => 1.0,
            Self::Reference => 0.8,
        }
    }
}

/// A piece of a line, with its secrets masked.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchLine {
    pub field: MatchField,
    /// The file's path from the entry's folder, and the line's number. A description has neither.
    pub place: Option<(String, usize)>,
    pub text: String,
    /// The bytes of `text` that match, in order.
    pub marks: Vec<Range<usize>>,
}

impl MatchLine {
    pub fn of_name(entry: &Entry) -> Self {
        Self {
            field: MatchField::Name,
            place: None,
            text: entry.full_name().into_owned(),
            marks: Vec::new(),
        }
    }
}

/// Looks for the words of one query in one entry after another.
#[derive(Clone)]
pub struct MatchLineFinder {
    forms: Arc<[TermForms]>,
    phrases: Vec<Vec<String>>,
    /// Which word of the query each word of the text is, so that each is stemmed only once.
    known_words: FxHashMap<String, Option<usize>>,
}

/// A text to search, which is a description or some lines of a file.
struct Passage<'a> {
    field: MatchField,
    text: &'a str,
    /// The file, and where in it the text begins.
    origin: Option<(&'a Document, usize)>,
}

impl MatchLineFinder {
    pub fn new(query: &Query, ranking: &Ranking) -> Self {
        Self {
            forms: Arc::clone(&ranking.forms),
            phrases: query.phrases.clone(),
            known_words: FxHashMap::default(),
        }
    }

    /// Returns `None` if the entry has none of the words, or lacks one of the phrases.
    pub fn find(&mut self, entry: &Entry) -> Option<MatchLine> {
        let skill = entry.has_source().then(|| entry.load().ok()).flatten();
        let mut passages = vec![Passage {
            field: MatchField::Description,
            text: entry.own_description(),
            origin: None,
        }];
        if let Some(skill) = &skill {
            passages.push(Passage {
                field: MatchField::Body,
                text: skill.body(),
                origin: Some((&skill.main, skill.frontmatter.body_start)),
            });
            let references = skill
                .bundled_documents()
                .filter(|document| is_searched_reference(document));
            passages.extend(references.map(|document| Passage {
                field: MatchField::Reference,
                text: document.text(),
                origin: Some((document, 0)),
            }));
        }
        if self.phrases.is_empty() {
            return self.best_line(&passages);
        }
        passages.push(Passage {
            field: MatchField::Name,
            text: &entry.name,
            origin: None,
        });
        let places: Option<Vec<_>> = self
            .phrases
            .iter()
            .map(|phrase| find_phrase(phrase, &passages))
            .collect();
        let (passage, offset) = places?.into_iter().next()?;
        Some(self.quote(passage, offset))
    }

    fn best_line(&mut self, passages: &[Passage]) -> Option<MatchLine> {
        let mut best = None;
        let mut best_weight = 0.0;
        for passage in passages {
            let mut offset = 0;
            for line in passage.lines() {
                let weight = self.weigh(text::first_chars(line, MAX_LINE_CHARS))
                    * passage.field.preference();
                if weight > best_weight {
                    (best, best_weight) = (Some((passage, offset)), weight);
                }
                offset += line.len();
            }
        }
        let (passage, offset) = best?;
        Some(self.quote(passage, offset))
    }

    /// The rarity of the query's words that `line` has, each counted once.
    fn weigh(&mut self, line: &str) -> f32 {
        let mut found: Vec<usize> = word_ranges(line)
            .filter_map(|word| self.word_index(&line[word]))
            .collect();
        found.sort_unstable();
        found.dedup();
        found.iter().map(|index| self.forms[*index].rarity).sum()
    }

    fn word_index(&mut self, word: &str) -> Option<usize> {
        if let Some(known) = self.known_words.get(word) {
            return *known;
        }
        let index =
            term_of(word).and_then(|term| self.forms.iter().position(|forms| forms.matches(&term)));
        self.known_words.insert(word.to_owned(), index);
        index
    }

    /// The line that holds `offset`, from just before its first match.
    fn quote(&mut self, passage: &Passage, offset: usize) -> MatchLine {
        let mut place = None;
        let mut line = text::one_line(text::first_chars(passage.text, MAX_LINE_CHARS));
        if let Some((document, start)) = passage.origin {
            let index = document.source.line_at(start + offset);
            place = Some((document.name().to_owned(), index + 1));
            // A private key is known only by the lines above it, so the whole file is masked.
            let masked = text::mask(document.text());
            line = text::one_line(text::first_chars(
                masked.lines().nth(index).unwrap_or_default(),
                MAX_LINE_CHARS,
            ));
        }
        let first = self.start_of_interest(&line);
        let lead = line.floor_char_boundary(first.saturating_sub(LEAD_BYTES));
        let start = match line[lead..first].find(' ') {
            _ if lead == 0 => 0,
            Some(blank) => lead + blank + 1,
            None => first,
        };
        let ellipsis = if start == 0 { "" } else { "…" };
        let text = format!(
            "{ellipsis}{}",
            text::first_chars(&line[start..], KEPT_CHARS)
        );
        MatchLine {
            field: passage.field,
            marks: self.marks(&text),
            place,
            text,
        }
    }

    /// Where the phrase is, or else the rarest word.
    fn start_of_interest(&mut self, line: &str) -> usize {
        if let Some(offset) = self
            .phrases
            .first()
            .and_then(|phrase| phrase_offset(phrase, line))
        {
            return offset;
        }
        let (mut start, mut most_rarity) = (0, 0.0);
        for word in word_ranges(line) {
            if let Some(index) = self.word_index(&line[word.clone()])
                && self.forms[index].rarity > most_rarity
            {
                (start, most_rarity) = (word.start, self.forms[index].rarity);
            }
        }
        start
    }

    fn marks(&mut self, text: &str) -> Vec<Range<usize>> {
        let mut marks: Vec<Range<usize>> = Vec::new();
        for word in word_ranges(text) {
            if self.word_index(&text[word.clone()]).is_none() {
                continue;
            }
            // Pairs of Chinese characters overlap.
            match marks.last_mut() {
                Some(last) if last.end >= word.start => last.end = word.end,
                _ => marks.push(word),
            }
        }
        marks
    }
}

impl<'a> Passage<'a> {
    /// A description is shown as one line, however it was written.
    fn lines(&self) -> impl Iterator<Item = &'a str> {
        let is_file = self.origin.is_some();
        self.text.split_inclusive(move |c| c == '\n' && is_file)
    }
}

fn find_phrase<'a>(
    phrase: &[String],
    passages: &'a [Passage<'a>],
) -> Option<(&'a Passage<'a>, usize)> {
    passages
        .iter()
        .find_map(|passage| Some((passage, phrase_offset(phrase, passage.text)?)))
}

/// Where the words of `phrase` first follow each other, whatever stands between them.
fn phrase_offset(phrase: &[String], text: &str) -> Option<usize> {
    let is_same = |(word, wanted): (&Range<usize>, &String)| {
        let word = &text[word.clone()];
        word.eq_ignore_ascii_case(wanted) || (!word.is_ascii() && folded(word) == *wanted)
    };
    let mut recent = VecDeque::new();
    for word in word_ranges(text) {
        if recent.len() == phrase.len() {
            recent.pop_front();
        }
        recent.push_back(word);
        if recent.len() == phrase.len() && recent.iter().zip(phrase).all(is_same) {
            return Some(recent[0].start);
        }
    }
    None
}
