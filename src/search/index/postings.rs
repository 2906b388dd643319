//! For each term, the documents that have it. This is packed, as it is most of the index's memory.

use std::iter;
use std::ops::Range;

use strum::VariantArray;

/// Where in a document a term stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Field {
    /// The name and the description.
    Head,
    Body,
    Reference,
    /// The part of the description that says what the skill is not for.
    Exclusion,
}

pub const FIELD_COUNT: usize = 4;

/// The `halves` of a term that occurs once in prose, which is the commonest count.
const ONCE: u8 = 2;

/// How often one field of one document has a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Posting {
    pub document: usize,
    pub field: Field,
    /// In halves, since a word in code counts for half.
    pub halves: u8,
}

/// The postings of one term, while they are being added in the order of their documents.
#[derive(Default)]
pub struct PostingList {
    /// For each posting, one varint holds the step from the last document, the field, and a bit
    /// that says whether the count follows. A count of [`ONCE`] is left out.
    bytes: Vec<u8>,
    last_document: usize,
}

impl PostingList {
    pub fn push(&mut self, posting: Posting) {
        let step = posting.document - self.last_document;
        let has_count = posting.halves != ONCE;
        let place = step * FIELD_COUNT + posting.field as usize;
        let mut number = place * 2 + usize::from(has_count);
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
        if has_count {
            self.bytes.push(posting.halves);
        }
        self.last_document = posting.document;
    }
}

/// Sorted terms with their postings, in three allocations.
#[derive(Debug, Default)]
pub struct TermTable {
    terms: String,
    postings: Vec<u8>,
    /// Where each term ends in `terms`, and where its postings end in `postings`.
    ends: Vec<(u32, u32)>,
}

impl TermTable {
    pub fn new(mut lists: Vec<(&str, &PostingList)>) -> Self {
        lists.sort_unstable_by_key(|(term, _)| *term);
        let mut table = Self {
            terms: String::with_capacity(lists.iter().map(|(term, _)| term.len()).sum()),
            postings: Vec::with_capacity(lists.iter().map(|(_, list)| list.bytes.len()).sum()),
            ends: Vec::with_capacity(lists.len()),
        };
        for (term, list) in lists {
            table.terms += term;
            table.postings.extend(&list.bytes);
            table
                .ends
                .push((table.terms.len() as u32, table.postings.len() as u32));
        }
        table
    }

    fn starts(&self, index: usize) -> (usize, usize) {
        let (term, postings) = index
            .checked_sub(1)
            .map_or((0, 0), |before| self.ends[before]);
        (term as usize, postings as usize)
    }

    pub fn term(&self, index: usize) -> &str {
        &self.terms[self.starts(index).0..self.starts(index + 1).0]
    }

    pub fn find(&self, term: &str) -> Option<usize> {
        let first = self.with_prefix(term).next()?;
        (self.term(first) == term).then_some(first)
    }

    /// The indices of the terms that begin with `prefix`.
    pub fn with_prefix(&self, prefix: &str) -> Range<usize> {
        let start = self.count_while(|term| term < prefix);
        start..self.count_while(|term| term < prefix || term.starts_with(prefix))
    }

    /// How many terms pass `test`, which must hold for all terms up to some point and for no later one.
    fn count_while(&self, test: impl Fn(&str) -> bool) -> usize {
        let mut unsure = 0..self.ends.len();
        while !unsure.is_empty() {
            let middle = unsure.start.midpoint(unsure.end);
            if test(self.term(middle)) {
                unsure.start = middle + 1;
            } else {
                unsure.end = middle;
            }
        }
        unsure.start
    }

    pub fn postings(&self, index: usize) -> impl Iterator<Item = Posting> {
        let mut bytes = self.postings[self.starts(index).1..self.starts(index + 1).1].iter();
        let mut document = 0;
        iter::from_fn(move || {
            let mut number = 0;
            for shift in (0..).step_by(7) {
                let byte = *bytes.next()?;
                number |= usize::from(byte & 0x7f) << shift;
                if byte < 0x80 {
                    break;
                }
            }
            let (place, has_count) = (number / 2, number % 2 == 1);
            document += place / FIELD_COUNT;
            Some(Posting {
                document,
                field: Field::VARIANTS[place % FIELD_COUNT],
                halves: if has_count { *bytes.next()? } else { ONCE },
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn postings_come_back_as_they_were_put_in() {
        let postings = [
            (0, Field::Head, ONCE),
            (0, Field::Exclusion, 255),
            (15, Field::Exclusion, 1),
            (31, Field::Body, ONCE),
            (70_000, Field::Reference, 255),
            (70_001, Field::Head, ONCE),
        ]
        .map(|(document, field, halves)| Posting {
            document,
            field,
            halves,
        });
        let (mut list, empty) = (PostingList::default(), PostingList::default());
        for posting in postings {
            list.push(posting);
        }
        let table = TermTable::new(vec![
            ("teas", &empty),
            ("tea", &list),
            ("pot", &empty),
            ("urn", &empty),
        ]);
        let found: Vec<_> = table.postings(table.find("tea").unwrap()).collect();
        assert_eq!(found, postings);
        assert_eq!(table.with_prefix("te"), 1..3);
        assert_eq!(table.find("te"), None);
    }
}
