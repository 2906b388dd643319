//! Suggests near names when nothing matches what the user typed.

use crate::catalog::Entry;
use crate::text;

const MAX_SUGGESTIONS: usize = 5;
/// How much of a query is used. An edit distance takes time in proportion to its length.
const MAX_QUERY_CHARS: usize = 100;
/// How alike a name and a query must be, from 0 to 1, to count as a misspelling.
const MIN_LIKENESS: f64 = 0.6;
/// Likeness to one word of a name counts a little less than likeness to all of it.
const WORD_WEIGHT: f64 = 0.9;
/// Anything shorter, in bytes, is found inside too many other texts by chance.
const MIN_TELLING_LENGTH: usize = 4;

/// How near a name is to a query. The fields are compared in order, and the least is the nearest.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct NameDistance {
    /// False if one of the two holds the other.
    is_disjoint: bool,
    /// How unlike they are, in thousandths.
    unlikeness: u32,
}

/// The full names of the few entries that are nearest to `query`, the nearest first.
pub fn suggest<'a>(entries: impl IntoIterator<Item = &'a Entry>, query: &str) -> Vec<String> {
    let query = text::first_chars(query, MAX_QUERY_CHARS).to_lowercase();
    let mut near = Vec::new();
    for entry in entries {
        if let Some(distance) = distance_if_near(&entry.name.to_lowercase(), &query) {
            near.push((distance, entry.full_name().into_owned()));
        }
    }
    near.sort();
    near.dedup();
    near.truncate(MAX_SUGGESTIONS);
    near.into_iter().map(|(_, name)| name).collect()
}

fn distance_if_near(name: &str, query: &str) -> Option<NameDistance> {
    let likeness = likeness(name, query);
    let is_disjoint = !one_holds_the_other(name, query);
    if is_disjoint && likeness < MIN_LIKENESS && !is_abbreviation(query, name) {
        return None;
    }
    Some(NameDistance {
        is_disjoint,
        unlikeness: (1000.0 - likeness * 1000.0) as u32,
    })
}

/// How alike `query` is to `name` or to the closest of its words, from 0 to 1.
fn likeness(name: &str, query: &str) -> f64 {
    let mut best = strsim::normalized_damerau_levenshtein(name, query);
    for word in name.split(['-', ':']) {
        best = best.max(strsim::normalized_damerau_levenshtein(word, query) * WORD_WEIGHT);
    }
    best
}

fn one_holds_the_other(name: &str, query: &str) -> bool {
    name.contains(query) || (name.len() >= MIN_TELLING_LENGTH && query.contains(name))
}

/// Whether `query` is the first letter of `name` and some of the others in order, as `sysdbg` is
/// of `systematic-debugging`.
fn is_abbreviation(query: &str, name: &str) -> bool {
    if query.len() < MIN_TELLING_LENGTH || !query.starts_with(text::first_chars(name, 1)) {
        return false;
    }
    let mut rest = name;
    for letter in query.chars() {
        let Some((_, after_letter)) = rest.split_once(letter) else {
            return false;
        };
        rest = after_letter;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_misspellings_and_abbreviations_are_near() {
        let name = "systematic-debugging";
        for query in ["debug", "debuggnig", "sysdbg"] {
            assert!(distance_if_near(name, query).is_some(), "{query}");
        }
        for query in ["kettle", "sdb", "ysdbg", "sgbd"] {
            assert_eq!(distance_if_near(name, query), None, "{query}");
        }
    }

    #[test]
    fn a_name_that_holds_the_query_is_nearer_than_a_misspelling() {
        let holding = distance_if_near("electrickettles", "kettle").unwrap();
        let misspelled = distance_if_near("kettel", "kettle").unwrap();
        assert!(holding < misspelled);
    }
}
