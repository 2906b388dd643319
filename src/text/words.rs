//! A fixed list of words in any case. It is ready far sooner than the same list as a regular expression.

use std::ops::Range;
use std::sync::OnceLock;

use super::Needles;

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Anywhere,
    Whole,
    WholeOrPlural,
}

/// The list is written `one|two|three`.
pub struct Words {
    list: &'static str,
    fit: Fit,
    needles: OnceLock<Needles<&'static str>>,
}

impl Words {
    /// Inside longer words too.
    pub const fn anywhere(list: &'static str) -> Self {
        Self {
            list,
            fit: Fit::Anywhere,
            needles: OnceLock::new(),
        }
    }

    pub const fn whole(list: &'static str) -> Self {
        Self {
            list,
            fit: Fit::Whole,
            needles: OnceLock::new(),
        }
    }

    /// Whole, or with an `s` at the end.
    pub const fn or_plural(list: &'static str) -> Self {
        Self {
            list,
            fit: Fit::WholeOrPlural,
            needles: OnceLock::new(),
        }
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.find_all(text).next().is_some()
    }

    /// Where each is, and how the list spells it.
    pub fn find_all<'a>(
        &'a self,
        text: &'a str,
    ) -> impl Iterator<Item = (Range<usize>, &'static str)> {
        let needles = self
            .needles
            .get_or_init(|| Needles::new(self.list.split('|').map(|word| (word, word))));
        let joins = |at: usize| {
            text.as_bytes()
                .get(at)
                .is_some_and(|it| it.is_ascii_alphanumeric() || *it == b'_')
        };
        let fits = move |range: &Range<usize>| {
            let is_plural =
                self.fit == Fit::WholeOrPlural && text[range.end..].starts_with(['s', 'S']);
            self.fit == Fit::Anywhere
                || !joins(range.start.wrapping_sub(1)) && !joins(range.end + usize::from(is_plural))
        };
        needles
            .find_all(text)
            .filter(move |(range, _)| fits(range))
            .map(|(range, word)| (range, *word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fit_takes_what_it_says() {
        let count = |words: Words| {
            words
                .find_all("Test, TESTS, contest, test_a, testing")
                .count()
        };
        assert_eq!(
            [
                Words::whole("test"),
                Words::or_plural("test"),
                Words::anywhere("test")
            ]
            .map(count),
            [1, 2, 5]
        );
    }
}
