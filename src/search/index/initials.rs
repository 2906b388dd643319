//! The letters with which a request's words begin.
//!
//! Stemming, completing and mending a word all keep its first letter. So an index that is built
//! for one request can pass over most words, and still give the same scores in half the time.

use super::words::is_paired;

/// One bit for each ASCII character, and one for the scripts without blanks. The default has
/// them all.
#[derive(Clone, Copy, Debug)]
pub struct Initials(u128);

impl Default for Initials {
    fn default() -> Self {
        Self(u128::MAX)
    }
}

impl Initials {
    pub fn of<'a>(terms: impl Iterator<Item = &'a str>) -> Self {
        let bits = terms.filter_map(initial_bit);
        Self(bits.fold(0, |all, bit| all | bit))
    }

    /// Any other first letter may lose an accent, and so always counts.
    pub fn may_begin(self, word: &str) -> bool {
        initial_bit(word).is_none_or(|bit| self.0 & bit != 0)
    }
}

fn initial_bit(word: &str) -> Option<u128> {
    match word.chars().next()? {
        first if first.is_ascii() => Some(1 << u32::from(first.to_ascii_lowercase())),
        // No word begins with NUL, so its bit is free.
        first if is_paired(first) => Some(1),
        _ => None,
    }
}
