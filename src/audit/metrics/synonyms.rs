//! Counts words that may mean one thing, which shows whether a skill keeps to one term.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::markdown::Document;
use crate::text::{WordList, words};

/// For each group's label, how often each of its words is used.
pub type SynonymCounts = BTreeMap<&'static str, BTreeMap<&'static str, usize>>;

const FILE: &str = words!("audit/synonyms");

/// The words of all groups, so that one pass over a document finds them.
static ALL_WORDS: WordList = WordList::whole_or_plural(FILE);

static GROUPS: LazyLock<Vec<SynonymGroup>> = LazyLock::new(read_groups);

struct SynonymGroup {
    /// Its key in the JSON, such as `folder|directory`.
    label: String,
    words: Vec<&'static str>,
}

fn read_groups() -> Vec<SynonymGroup> {
    let lines: Vec<_> = FILE.lines().filter(|line| !line.starts_with('#')).collect();
    lines
        .split(|line| line.is_empty())
        .map(|words| SynonymGroup {
            label: words.join("|"),
            words: words.to_vec(),
        })
        .collect()
}

/// Counts the words in a document's prose. A word that is not used is listed with 0.
pub fn count(document: &Document) -> SynonymCounts {
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    let prose = document.outline().bare.to_ascii_lowercase();
    for (_, word) in ALL_WORDS.find_exact_case(&prose) {
        *uses.entry(word).or_default() += 1;
    }
    let mut counts = SynonymCounts::new();
    for group in GROUPS.iter() {
        let group_counts = counts.entry(&group.label).or_default();
        for word in &group.words {
            group_counts.insert(word, uses.get(word).copied().unwrap_or(0));
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_is_counted_in_its_group() {
        let document = Document::new("a.md", "Folders, a folder and a `directory`.".to_owned());
        let expected = BTreeMap::from([("folder", 2), ("directory", 0)]);
        assert_eq!(count(&document)["folder|directory"], expected);
    }
}
