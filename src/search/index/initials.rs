//! The letters with which a request's words begin.
//!
//! Stemming, completing and mending a word all keep its first letter. So an index that is built
//! for one request can pass over most words, and still give the same scores in half the time.

use super::request::Request;
use super::words::is_paired;

/// One bit for each ASCII character, and one for the scripts without blanks. The default has them all.
#[derive(Clone, Copy, Debug)]
pub struct Initials(u128);

impl Default for Initials {
    fn default() -> Self {
        Self(u128::MAX)
    }
}

impl Initials {
    pub fn of(request: &Request) -> Self {
        let bits = request
            .words
            .iter()
            .filter_map(|word| initial_bit(&word.term));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::index::{Collection, SegmentBuilder, postings::Field, segment::Weighting};

    #[test]
    fn an_index_for_one_request_scores_as_the_whole_one_does() {
        let weighting = Weighting {
            field: Field::Body,
            halves: 2,
            keeps_pairs: false,
        };
        for text in ["eclairs dying", "Whsitle", "the ket", "饺子 yeast"] {
            let request = Request::typed(text);
            let scores = |initials| {
                let mut builder = SegmentBuilder::for_initials(initials);
                for body in [
                    "Éclairs die if the Kettle whistles.",
                    "Yeast for 饺子 and an éclair",
                ] {
                    builder.add_text(body, weighting);
                    builder.end_document();
                }
                let segment = (builder.finish().into(), vec![Some(0), Some(1)]);
                Collection::new(2, vec![segment])
                    .score(&request, [1.0; 4])
                    .scores
            };
            let whole = scores(Initials::default());
            assert!(whole.iter().any(|score| *score > 0.0), "{text}");
            assert_eq!(scores(Initials::of(&request)), whole, "{text}");
        }
    }
}
