//! Scores a request against several segments as if they were one, with BM25 on each field.

use std::sync::Arc;

use super::postings::{FIELD_COUNT, Field, TermTable};
use super::request::{Request, RequestWord, TermForms};
use super::segment::{DocumentShape, Segment};

/// BM25's `k1` and `b` for each field.
const SATURATION: [f32; FIELD_COUNT] = [4.0, 2.0, 6.0, 1.2];
const LENGTH_EFFECT: [f32; FIELD_COUNT] = [0.75, 1.0, 0.75, 0.3];

/// Requests are full of rare words that do not matter, so rarity counts for less than in BM25.
const RARITY_EXPONENT: f32 = 0.7;

/// What a word counts for that only begins like the typed one, or that it was mended to.
const INEXACT_SHARE: f32 = 0.5;

/// Only the best documents are searched for pairs of words.
const PAIRED_DOCUMENTS: usize = 40;
const PAIR_WEIGHT: f32 = 0.4;

/// A shorter word has too many neighbours to be mended.
const MIN_MENDED_BYTES: usize = 5;

/// A stem is at most this much shorter than the beginning of its word that has been typed.
const MAX_ENDING_BYTES: usize = 4;

/// What a match counts for in the head, the body, the references and the exclusions.
pub type FieldWeights = [f32; FIELD_COUNT];

/// Documents in numbered slots. A slot may be empty.
#[derive(Clone, Debug, Default)]
pub struct Collection {
    parts: Vec<Part>,
    /// The part and the document that fill each slot.
    slots: Vec<Option<(u32, u32)>>,
    /// The lower part of BM25's fraction, for each slot and field.
    damping: Vec<[f32; FIELD_COUNT]>,
}

#[derive(Clone, Debug)]
struct Part {
    segment: Arc<Segment>,
    /// The slot of each of the segment's documents that is still in use.
    slots: Vec<Option<u32>>,
}

/// How a request fares in each slot.
pub struct Scored {
    pub scores: Vec<f32>,
    /// How many of the request's words each slot has.
    pub word_counts: Vec<u8>,
    /// One for each word of the request.
    pub forms: Vec<TermForms>,
}

/// How often each slot has one word, with the list of those that have it at all.
struct WordCounts {
    by_slot: Vec<[f32; FIELD_COUNT]>,
    found_in: Vec<u32>,
}

impl Collection {
    /// Each segment comes with the slot of each of its documents. A later one takes over a slot.
    pub fn new(size: usize, segments: Vec<(Arc<Segment>, Vec<Option<u32>>)>) -> Self {
        let parts = segments
            .into_iter()
            .map(|(segment, slots)| Part { segment, slots });
        let mut collection = Self {
            parts: parts.collect(),
            slots: vec![None; size],
            damping: Vec::new(),
        };
        for (index, part) in collection.parts.iter_mut().enumerate().rev() {
            for (document, slot) in part.slots.iter_mut().enumerate() {
                slot.take_if(|slot| collection.slots[*slot as usize].is_some());
                if let Some(slot) = slot {
                    collection.slots[*slot as usize] = Some((index as u32, document as u32));
                }
            }
        }
        collection.damping = collection.work_out_damping();
        collection
    }

    /// The position of the segment that fills `slot`, and of the document within it.
    pub(super) fn origin(&self, slot: usize) -> Option<(usize, usize)> {
        let (part, document) = (*self.slots.get(slot)?)?;
        Some((part as usize, document as usize))
    }

    fn shape(&self, slot: usize) -> Option<&DocumentShape> {
        let (part, document) = self.origin(slot)?;
        Some(&self.parts[part].segment.documents[document])
    }

    fn work_out_damping(&self) -> Vec<[f32; FIELD_COUNT]> {
        let mut damping = vec![[0.0; FIELD_COUNT]; self.slots.len()];
        for field in 0..FIELD_COUNT {
            let length_of = |slot| {
                self.shape(slot)
                    .map_or(0.0, |shape| shape.lengths[field] as f32)
            };
            let lengths: Vec<f32> = (0..self.slots.len()).map(length_of).collect();
            let filled = lengths.iter().filter(|length| **length > 0.0).count();
            let average = lengths.iter().sum::<f32>().max(1.0) / filled.max(1) as f32;
            let effect = LENGTH_EFFECT[field];
            for (of_slot, length) in damping.iter_mut().zip(lengths) {
                of_slot[field] = SATURATION[field] * (1.0 - effect + effect * length / average);
            }
        }
        damping
    }

    pub fn score(&self, request: &Request, weights: FieldWeights) -> Scored {
        let size = self.slots.len();
        let mut scored = Scored {
            scores: vec![0.0; size],
            word_counts: vec![0; size],
            forms: Vec::new(),
        };
        let mut counts = WordCounts {
            by_slot: vec![[0.0; FIELD_COUNT]; size],
            found_in: Vec::new(),
        };
        for word in &request.words {
            let mut forms = self.count_word(word, request.mends_typos, &mut counts);
            forms.rarity = self.rarity(counts.found_in.len());
            self.add_scores(&mut counts, weights, &mut scored);
            scored.forms.push(forms);
        }
        self.add_pairs(request, &mut scored.scores);
        scored
    }

    fn count_word(
        &self,
        word: &RequestWord,
        mends_typos: bool,
        counts: &mut WordCounts,
    ) -> TermForms {
        for part in &self.parts {
            let table = &part.segment.table;
            let exact = table.find(&word.term);
            counts.add(part, exact, 1.0);
            if let Some(prefix) = &word.prefix {
                let longer = table
                    .with_prefix(prefix)
                    .filter(|index| Some(*index) != exact);
                counts.add(part, longer, INEXACT_SHARE);
            }
        }
        let mut forms = TermForms {
            terms: vec![word.term.clone()],
            prefix: word.prefix.clone(),
            is_known: counts.slots_with(Field::Head as usize) > 0,
            rarity: 0.0,
        };
        if counts.found_in.is_empty() && mends_typos && word.written.len() >= MIN_MENDED_BYTES {
            for part in &self.parts {
                let table = &part.segment.table;
                let meant = terms_meant(table, word);
                forms
                    .terms
                    .extend(meant.iter().map(|index| table.term(*index).to_owned()));
                counts.add(part, meant, INEXACT_SHARE);
            }
        }
        forms
    }

    /// Adds one word's share to the scores, and empties `counts` for the next.
    fn add_scores(&self, counts: &mut WordCounts, weights: FieldWeights, scored: &mut Scored) {
        let factors: [f32; FIELD_COUNT] = std::array::from_fn(|field| {
            let rarity = self.rarity(counts.slots_with(field)).powf(RARITY_EXPONENT);
            weights[field] * rarity * (SATURATION[field] + 1.0)
        });
        for slot in counts.found_in.drain(..) {
            let slot = slot as usize;
            let mut in_fields = std::mem::take(&mut counts.by_slot[slot]);
            // "Fills forms, but not for scanned forms" is still about forms.
            if in_fields[Field::Head as usize] > 0.0 {
                in_fields[Field::Exclusion as usize] = 0.0;
            }
            let mut score = 0.0;
            for (field, count) in in_fields
                .into_iter()
                .enumerate()
                .filter(|(_, count)| *count > 0.0)
            {
                score += factors[field] * count / (count + self.damping[slot][field]);
            }
            scored.scores[slot] += score;
            scored.word_counts[slot] += u8::from(score > 0.0);
        }
    }

    /// Favours the documents that have the request's words side by side.
    fn add_pairs(&self, request: &Request, scores: &mut [f32]) {
        let mut best: Vec<usize> = (0..scores.len())
            .filter(|slot| scores[*slot] > 0.0)
            .collect();
        if best.len() > PAIRED_DOCUMENTS {
            let by_score = |one: &usize, other: &usize| {
                scores[*other].total_cmp(&scores[*one]).then(one.cmp(other))
            };
            best.select_nth_unstable_by(PAIRED_DOCUMENTS, by_score);
            best.truncate(PAIRED_DOCUMENTS);
        }
        for pair in &request.pairs {
            let has_pair = |slot: &&usize| {
                self.shape(**slot)
                    .is_some_and(|shape| shape.pairs.binary_search(pair).is_ok())
            };
            let having: Vec<_> = best.iter().filter(has_pair).collect();
            for slot in &having {
                scores[**slot] += PAIR_WEIGHT * self.rarity(having.len());
            }
        }
    }

    /// BM25's inverse document frequency.
    fn rarity(&self, found_in: usize) -> f32 {
        let others = self.slots.len() - found_in;
        (1.0 + (others as f32 + 0.5) / (found_in as f32 + 0.5)).ln()
    }
}

impl WordCounts {
    fn add(&mut self, part: &Part, terms: impl IntoIterator<Item = usize>, share: f32) {
        for index in terms {
            for posting in part.segment.table.postings(index) {
                let Some(slot) = part.slots[posting.document] else {
                    continue;
                };
                let counts = &mut self.by_slot[slot as usize];
                if *counts == [0.0; FIELD_COUNT] {
                    self.found_in.push(slot);
                }
                counts[posting.field as usize] += share * f32::from(posting.halves) / 2.0;
            }
        }
    }

    fn slots_with(&self, field: usize) -> usize {
        let slots = self.found_in.iter();
        slots
            .filter(|slot| self.by_slot[**slot as usize][field] > 0.0)
            .count()
    }
}

/// The terms that an unknown word may be: the stem that an unfinished word has run past, or else
/// those that are one slip away and begin alike.
fn terms_meant(table: &TermTable, word: &RequestWord) -> Vec<usize> {
    if let Some(prefix) = &word.prefix {
        let shortest = prefix
            .len()
            .saturating_sub(MAX_ENDING_BYTES)
            .max(MIN_MENDED_BYTES - 1);
        let mut stems = (shortest..prefix.len())
            .rev()
            .filter_map(|end| prefix.get(..end));
        if let Some(stem) = stems.find_map(|stem| table.find(stem)) {
            return vec![stem];
        }
    }
    let term = &word.term;
    if !term.is_ascii() {
        return Vec::new();
    }
    let is_one_slip_away = |index: &usize| {
        let other = table.term(*index);
        other.len().abs_diff(term.len()) <= 1
            && differ_by_one_slip(other.as_bytes(), term.as_bytes())
    };
    table
        .with_prefix(&term[..1])
        .filter(is_one_slip_away)
        .collect()
}

/// Whether one letter is added, lost, changed or swapped with the next. An edit distance would
/// take a hundred times as long, and this is tried on thousands of terms for one key.
pub fn differ_by_one_slip(one: &[u8], other: &[u8]) -> bool {
    let same = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    match (&one[same..], &other[same..]) {
        ([], []) => false,
        ([a, b, rest @ ..], [c, d, other_rest @ ..]) if a == d && b == c && rest == other_rest => {
            true
        }
        (one, other) => {
            one.get(1..) == other.get(1..)
                || one.get(1..) == Some(other)
                || other.get(1..) == Some(one)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slip_is_an_edit_distance_of_one() {
        let words = [
            "", "k", "kettle", "ketlte", "kettl", "ettle", "kettles", "kittle", "kittel", "ektlte",
        ];
        for one in words {
            for other in words {
                let is_slip = differ_by_one_slip(one.as_bytes(), other.as_bytes());
                assert_eq!(
                    is_slip,
                    strsim::osa_distance(one, other) == 1,
                    "{one} {other}"
                );
            }
        }
    }
}
