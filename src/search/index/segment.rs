//! The terms of some documents. A segment never changes, so threads share it freely.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use strum::VariantArray;

use super::initials::Initials;
use super::postings::{FIELD_COUNT, Field, Posting, PostingList, TermTable};
use super::words::{term_of, word_ranges};

/// How many pairs of neighbouring terms are kept of one document.
const MAX_PAIRS: usize = 96;

#[derive(Debug, Default)]
pub struct Segment {
    pub(super) table: TermTable,
    pub(super) documents: Vec<DocumentShape>,
}

/// What scoring needs to know of a document besides its terms.
#[derive(Debug, Default)]
pub(super) struct DocumentShape {
    /// The number of words in each field, in halves.
    pub lengths: [u32; FIELD_COUNT],
    /// The sorted hashes of the neighbouring terms in the text that says what it is for.
    pub pairs: Box<[u16]>,
}

pub(super) fn pair_hash(first: &str, second: &str) -> u16 {
    let wide = FxBuildHasher.hash_one((first, second));
    (wide ^ (wide >> 32)) as u16
}

/// How a piece of text counts.
#[derive(Clone, Copy)]
pub(super) struct Weighting {
    pub field: Field,
    /// What each of its words counts for, in halves.
    pub halves: u8,
    /// Whether the order of its words is kept too.
    pub keeps_pairs: bool,
}

/// A term, with its counts in the document that is being added.
#[derive(Default)]
struct OpenTerm {
    term: Rc<str>,
    halves: [u8; FIELD_COUNT],
    postings: PostingList,
}

/// Takes documents one after another.
#[derive(Default)]
pub struct SegmentBuilder {
    initials: Initials,
    /// The position in `terms` for each word as it was written, so that each is stemmed only once.
    by_word: FxHashMap<Box<str>, Option<u32>>,
    by_term: FxHashMap<Rc<str>, u32>,
    terms: Vec<OpenTerm>,
    documents: Vec<DocumentShape>,
    /// The rest is of the document that is being added.
    used_terms: Vec<u32>,
    lengths: [u32; FIELD_COUNT],
    pairs: Vec<u16>,
}

impl SegmentBuilder {
    /// A builder that may leave out the words that begin otherwise.
    pub(super) fn for_initials(initials: Initials) -> Self {
        Self {
            initials,
            ..Self::default()
        }
    }

    pub(super) fn add_text(&mut self, text: &str, weighting: Weighting) {
        let field = weighting.field as usize;
        let mut previous: Option<usize> = None;
        for range in word_ranges(text) {
            let word = &text[range];
            self.lengths[field] += u32::from(weighting.halves);
            if !weighting.keeps_pairs && !self.initials.may_begin(word) {
                continue;
            }
            let Some(position) = self.position_of(word) else {
                continue;
            };
            let halves = &mut self.terms[position as usize].halves;
            if *halves == [0; FIELD_COUNT] {
                self.used_terms.push(position);
            }
            halves[field] = halves[field].saturating_add(weighting.halves);

            if weighting.keeps_pairs && self.pairs.len() < MAX_PAIRS {
                let term = &self.terms[position as usize].term;
                let pair = previous.map(|previous| pair_hash(&self.terms[previous].term, term));
                self.pairs.extend(pair);
                previous = Some(position as usize);
            }
        }
    }

    fn position_of(&mut self, word: &str) -> Option<u32> {
        if let Some(known) = self.by_word.get(word) {
            return *known;
        }
        let position = term_of(word).map(|term| {
            *self.by_term.entry(term.into()).or_insert_with_key(|term| {
                self.terms.push(OpenTerm {
                    term: term.clone(),
                    ..OpenTerm::default()
                });
                self.terms.len() as u32 - 1
            })
        });
        self.by_word.insert(word.into(), position);
        position
    }

    pub(super) fn end_document(&mut self) {
        let document = self.documents.len();
        for position in self.used_terms.drain(..) {
            let term = &mut self.terms[position as usize];
            let counts = std::mem::take(&mut term.halves);
            for (&field, halves) in Field::VARIANTS.iter().zip(counts) {
                if halves > 0 {
                    term.postings.push(Posting {
                        document,
                        field,
                        halves,
                    });
                }
            }
        }
        self.pairs.sort_unstable();
        self.pairs.dedup();
        self.documents.push(DocumentShape {
            lengths: std::mem::take(&mut self.lengths),
            pairs: self.pairs.drain(..).collect(),
        });
    }

    pub fn finish(self) -> Segment {
        let lists = self.terms.iter().map(|open| (&*open.term, &open.postings));
        Segment {
            table: TermTable::new(lists.collect()),
            documents: self.documents,
        }
    }
}
