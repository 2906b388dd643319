//! Finds many fixed strings in one pass, ignoring ASCII case.
//!
//! An Aho-Corasick automaton takes longer to build than to run on one skill, and cannot skip ahead when case is ignored.
//! Here a sieve reads two bytes at a time and rules out nearly every position, and a trie decides the rest.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// The sieve looks at four pairs of bytes in a row, and has a bit for each of 16 groups of needles in each.
const PAIRS: usize = 4;
const GROUPS: usize = 16;
/// The groups of needles that start on the second byte of a pair.
const ODD_GROUPS: u16 = 0xFF00;

/// Each needle carries a value of the caller's.
pub struct Needles<T> {
    /// For each [`slot`], the groups that cannot have it as their first, second, third and fourth pair.
    sieve: Box<[u64; 1024]>,
    /// The trie, by [`edge`].
    edges: FxHashMap<usize, usize>,
    /// For each node of the trie, the needles that end there.
    values: Vec<Vec<T>>,
}

/// Five bits of each byte: those that a letter shares with its capital.
fn slot(first: u8, second: u8) -> usize {
    usize::from(first & 31) | usize::from(second & 31) << 5
}

fn edge(node: usize, byte: u8) -> usize {
    node << 8 | usize::from(byte.to_ascii_lowercase())
}

impl<T> Needles<T> {
    pub fn new(needles: impl IntoIterator<Item = (impl AsRef<str>, T)>) -> Self {
        let (mut sieve, mut past_the_end) = (Box::new([0; 1024]), 0);
        let (mut edges, mut values) = (FxHashMap::default(), vec![Vec::new()]);
        for (needle, value) in needles {
            let needle = needle.as_ref().as_bytes();
            // Short needles let much through, so they are kept apart. Long ones that begin alike let least through together.
            let group = if needle.len() < 6 {
                needle.len().saturating_sub(2)
            } else {
                4 + usize::from(needle[0] & 3)
            };
            for (skew, pair) in (0..2).flat_map(|skew| (0..PAIRS).map(move |pair| (skew, pair))) {
                let bit = 1 << (pair * GROUPS + skew * GROUPS / 2 + group);
                let byte = |at: usize| needle.get((pair * 2 + at).checked_sub(skew)?).copied();
                match (byte(0), byte(1)) {
                    (Some(first), Some(second)) => sieve[slot(first, second)] |= bit,
                    (Some(first), None) => (0..32).for_each(|any| sieve[slot(first, any)] |= bit),
                    (None, Some(second)) => (0..32).for_each(|any| sieve[slot(any, second)] |= bit),
                    (None, None) => past_the_end |= bit,
                }
            }
            let node = needle.iter().fold(0, |node, byte| {
                let next = edges.len() + 1;
                *edges.entry(edge(node, *byte)).or_insert(next)
            });
            values.resize_with(edges.len() + 1, Vec::new);
            values[node].push(value);
        }
        sieve
            .iter_mut()
            .for_each(|groups| *groups = !(*groups | past_the_end));
        Self {
            sieve,
            edges,
            values,
        }
    }

    /// Every occurrence, overlapping ones too, by start and then by length.
    pub fn find_all<'a>(&'a self, text: &'a str) -> Found<'a, T> {
        Found {
            needles: self,
            text: text.as_bytes(),
            read: 0,
            ruled_out: u64::MAX,
            suspects: 0,
            walked: 0..0,
            node: None,
            values: &[],
        }
    }
}

pub struct Found<'a, T> {
    needles: &'a Needles<T>,
    text: &'a [u8],
    /// How many pairs the sieve has read, and the groups that do not fit the last one, two, three and four of them.
    read: usize,
    ruled_out: u64,
    /// The groups that passed the sieve and have not been tried.
    suspects: u16,
    /// The text that led to `node`, and what is left to report of the needles that end there.
    walked: Range<usize>,
    node: Option<usize>,
    values: &'a [T],
}

impl<T> Found<'_, T> {
    /// Reads on to the next pair in which a needle may start.
    fn sift(&mut self) -> Option<u16> {
        let step = |ruled_out: u64, slot: usize| ruled_out << GROUPS | self.needles.sieve[slot];
        let passed = |ruled_out: u64| (!ruled_out >> ((PAIRS - 1) * GROUPS)) as u16;
        // Most of the text is passed over four pairs at a time, with their slots worked out at once.
        for bytes in self
            .text
            .get(self.read * 2..)
            .unwrap_or_default()
            .as_chunks::<8>()
            .0
        {
            let bytes = u64::from_le_bytes(*bytes);
            let slots = bytes & 0x001F_001F_001F_001F | (bytes & 0x1F00_1F00_1F00_1F00) >> 3;
            let (mut ruled_out, mut throughout) = (self.ruled_out, u64::MAX);
            for pair in 0..4 {
                ruled_out = step(ruled_out, (slots >> (pair * 16)) as usize & 1023);
                throughout &= ruled_out;
            }
            if passed(throughout) != 0 {
                break;
            }
            (self.read, self.ruled_out) = (self.read + 4, ruled_out);
        }
        // Blank pairs after the end carry the last real ones through the sieve.
        let byte = |at: usize| self.text.get(at).copied().unwrap_or(0);
        while self.read < self.text.len() / 2 + PAIRS {
            self.ruled_out = step(
                self.ruled_out,
                slot(byte(self.read * 2), byte(self.read * 2 + 1)),
            );
            self.read += 1;
            if passed(self.ruled_out) != 0 {
                return Some(passed(self.ruled_out));
            }
        }
        None
    }
}

impl<'a, T> Iterator for Found<'a, T> {
    type Item = (Range<usize>, &'a T);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(value) = self.values.split_off_first() {
                return Some((self.walked.clone(), value));
            } else if let Some(node) = self.node {
                let byte = self.text.get(self.walked.end);
                self.node = byte
                    .and_then(|byte| self.needles.edges.get(&edge(node, *byte)))
                    .copied();
                self.values = self.node.map_or(&[], |node| &self.needles.values[node]);
                self.walked.end += 1;
            } else if self.suspects == 0 {
                self.suspects = self.sift()?;
            } else {
                let is_odd = self.suspects & !ODD_GROUPS == 0;
                let start = (self.read - PAIRS) * 2 + usize::from(is_odd);
                self.suspects &= if is_odd { 0 } else { ODD_GROUPS };
                (self.walked, self.node) = (start..start, Some(0));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn it_finds_what_trying_every_position_finds() {
        let needles = prop::collection::vec("[abAB!é ]{1,9}", 0..20);
        proptest!(crate::seeded(500), |(needles in needles, gap in "[abcAB!é ]{0,30}")| {
            let text = format!("{gap}{}{gap}", needles.join(&gap[..gap.floor_char_boundary(3)]));
            let mut expected = Vec::new();
            for (number, needle) in needles.iter().enumerate() {
                let ranges = (0..text.len()).map(|start| start..start + needle.len());
                let is_there = |range: &Range<usize>| text.get(range.clone()).is_some_and(|it| it.eq_ignore_ascii_case(needle));
                expected.extend(ranges.filter(is_there).map(|range| (range, number)));
            }
            expected.sort_by_key(|(range, number)| (range.start, range.end, *number));
            let finder = Needles::new(needles.iter().zip(0..));
            let found: Vec<_> = finder.find_all(&text).map(|(range, number)| (range, *number)).collect();
            prop_assert_eq!(found, expected);
        });
    }
}
