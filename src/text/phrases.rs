//! Finds many fixed phrases in a text at once, whatever their ASCII case.
//!
//! It looks up the first bytes at each place in a table of bits, and compares whole phrases only
//! where the bit is set. An automaton does the same at a third of the speed, since each of its
//! steps waits for the one before, and it takes far longer to build.

use std::ops::Range;

use rustc_hash::FxHashMap;

const TABLE_BITS: u32 = 16;
const WORD_BITS: usize = u64::BITS as usize;
const TABLE_WORDS: usize = (1 << TABLE_BITS) / WORD_BITS;
const STARTS_IN_BLOCK: usize = 8;
/// Sets the bit by which small and capital letters differ, in each byte.
const FOLD_CASE: u32 = 0x2020_2020;

pub struct PhraseFinder {
    phrases: Vec<Box<[u8]>>,
    /// The length of the shortest phrase.
    shortest: usize,
    /// Keeps the bytes that make an opening: up to four, and one more than the shortest phrase has.
    opening_mask: u32,
    table: Box<[u64; TABLE_WORDS]>,
    /// The indices of the phrases with each opening, the shortest first.
    by_opening: FxHashMap<u32, Vec<usize>>,
}

impl PhraseFinder {
    /// An empty phrase is never found.
    pub fn new(phrases: &[impl AsRef<str>]) -> Self {
        let phrases: Vec<Box<[u8]>> = phrases
            .iter()
            .map(|phrase| phrase.as_ref().as_bytes().into())
            .collect();
        let mut indices: Vec<usize> = (0..phrases.len())
            .filter(|index| !phrases[*index].is_empty())
            .collect();
        indices.sort_by_key(|index| phrases[*index].len());
        let shortest = indices.first().map_or(1, |index| phrases[*index].len());
        let width = (shortest + 1).min(4);
        let mut finder = Self {
            phrases,
            shortest,
            opening_mask: u32::MAX >> (8 * (4 - width)),
            table: Box::new([0; TABLE_WORDS]),
            by_opening: FxHashMap::default(),
        };
        for index in indices {
            let opening = finder.opening_at(&finder.phrases[index], 0);
            if finder.phrases[index].len() >= width {
                finder.add(opening, index);
                continue;
            }
            // Any byte may follow a phrase that is shorter than an opening.
            for byte in (0..=0xFF).filter(|byte| byte & FOLD_CASE != 0) {
                finder.add(opening | byte << (8 * (width - 1)), index);
            }
        }
        finder
    }

    /// Each place where a phrase stands, even within or across another, with the phrase's index.
    /// They come in the order in which they start.
    pub fn find_all<'a>(
        &'a self,
        text: &'a str,
    ) -> impl Iterator<Item = (Range<usize>, usize)> + 'a {
        let bytes = text.as_bytes();
        let mut next_start = 0;
        let mut candidates: &[usize] = &[];
        std::iter::from_fn(move || {
            loop {
                while let Some((&index, others)) = candidates.split_first() {
                    candidates = others;
                    let phrase = &self.phrases[index];
                    let range = next_start - 1..next_start - 1 + phrase.len();
                    if bytes
                        .get(range.clone())
                        .is_some_and(|found| is_same(found, phrase))
                    {
                        return Some((range, index));
                    }
                }
                let start = self.next_possible_start(bytes, next_start)?;
                candidates = self
                    .by_opening
                    .get(&self.opening_at(bytes, start))
                    .map_or(&[], Vec::as_slice);
                next_start = start + 1;
            }
        })
    }

    fn next_possible_start(&self, bytes: &[u8], mut from: usize) -> Option<usize> {
        let may_open = |window: &[u8; 4]| self.may_open(self.opening_of(*window));
        // The compiler unrolls the search through a block, since it knows the length.
        while let Some(block) = bytes[from..].first_chunk::<{ STARTS_IN_BLOCK + 3 }>() {
            if let Some(offset) = block.array_windows().position(may_open) {
                return Some(from + offset);
            }
            from += STARTS_IN_BLOCK;
        }
        let end = (bytes.len() + 1).saturating_sub(self.shortest);
        (from..end).find(|start| self.may_open(self.opening_at(bytes, *start)))
    }

    fn add(&mut self, opening: u32, index: usize) {
        let slot = slot_of(opening);
        self.table[slot / WORD_BITS] |= 1 << (slot % WORD_BITS);
        self.by_opening.entry(opening).or_default().push(index);
    }

    fn may_open(&self, opening: u32) -> bool {
        let slot = slot_of(opening);
        self.table[slot / WORD_BITS] & (1 << (slot % WORD_BITS)) != 0
    }

    fn opening_of(&self, window: [u8; 4]) -> u32 {
        (u32::from_le_bytes(window) | FOLD_CASE) & self.opening_mask
    }

    /// Past the end of `bytes`, the window is filled with zeros.
    fn opening_at(&self, bytes: &[u8], start: usize) -> u32 {
        let window = match bytes[start..].first_chunk() {
            Some(window) => *window,
            None => std::array::from_fn(|offset| bytes.get(start + offset).copied().unwrap_or(0)),
        };
        self.opening_of(window)
    }
}

/// The two begin alike, so they are told apart soonest from the end.
fn is_same(found: &[u8], phrase: &[u8]) -> bool {
    let mut pairs = found.iter().zip(phrase).rev();
    pairs.all(|(one, other)| one.eq_ignore_ascii_case(other))
}

/// Multiplying by this odd number spreads every bit of an opening over the top bits.
fn slot_of(opening: u32) -> usize {
    (opening.wrapping_mul(0x9E37_79B1) >> (u32::BITS - TABLE_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(1000))]

        #[test]
        fn it_finds_what_a_plain_search_does(
            phrases in prop::collection::vec("[abA é@`]{0,5}", 0..6),
            text in "[abAB é@`]{0,40}",
        ) {
            let mut expected = Vec::new();
            for start in 0..text.len() {
                for (index, phrase) in phrases.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
                    let range = start..start + phrase.len();
                    if text.get(range.clone()).is_some_and(|it| it.eq_ignore_ascii_case(phrase)) {
                        expected.push((range, index));
                    }
                }
            }
            expected.sort_by_key(|(range, _)| (range.start, range.end));
            let found: Vec<_> = PhraseFinder::new(&phrases).find_all(&text).collect();
            prop_assert_eq!(found, expected);
        }
    }
}
