//! The words by which a text can name the files of one bundle, and the search for them.

use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind, Input, MatchKind};

use crate::audit::paths::relative::{enclosing_folders, last_part};
use crate::skill::BundleFile;

/// A shorter stem would be found by chance.
const MIN_STEM_LENGTH: usize = 2;

/// The fewest bytes before the hyphen of a prefix such as `query-`.
const MIN_PREFIX_LENGTH: usize = 3;

/// All that one word may name. Files are given by their position in the bundle.
#[derive(Default)]
pub struct NamedByWord<'a> {
    /// Files whose whole name it is.
    pub files: Vec<usize>,
    /// Files whose name begins with it, up to the extension or the first hyphen.
    pub stems: Vec<usize>,
    /// The paths of the folders whose name it is.
    pub folders: Vec<&'a str>,
}

/// Finds the names of a bundle's files and folders in a text, in one pass.
///
/// The automaton finds only the longest name at each place, because that kind of search is several
/// times as fast as one for overlapping matches. Each name knows the shorter ones that begin it.
pub struct NameIndex<'a> {
    automaton: AhoCorasick,
    /// One for each pattern of the automaton, in alphabetical order.
    names: Vec<IndexedName<'a>>,
}

struct IndexedName<'a> {
    /// In lower case.
    word: String,
    named: NamedByWord<'a>,
    /// The positions of the names that this one begins with, itself included, shortest first.
    prefixes: Vec<usize>,
}

impl<'a> NameIndex<'a> {
    /// Indexes the files whose position is wanted. Returns `None` if their names are too many to
    /// search for.
    pub fn new(files: &'a [BundleFile], is_wanted: impl Fn(usize) -> bool) -> Option<Self> {
        let mut names: Vec<IndexedName> = Vec::new();
        let mut prefixes: Vec<usize> = Vec::new();
        for (word, named) in by_word(files, is_wanted) {
            // In alphabetical order, whatever begins a word also begins the word before it.
            prefixes.retain(|position| word.starts_with(&names[*position].word));
            prefixes.push(names.len());
            names.push(IndexedName {
                word,
                named,
                prefixes: prefixes.clone(),
            });
        }
        let automaton = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            // A DFA would take longer to build than it saves on one skill.
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .build(names.iter().map(|name| &name.word))
            .ok()?;
        Some(Self { automaton, names })
    }

    /// Each place where a name occurs, even inside a longer word, with what it may name. The ASCII
    /// letters of the text must be in lower case.
    pub fn find_all(
        &self,
        lower_case: &str,
    ) -> impl Iterator<Item = (Range<usize>, &NamedByWord<'a>)> {
        let longest_from =
            move |start: usize| self.automaton.find(Input::new(lower_case).range(start..));
        let longest_names = iter::successors(longest_from(0), move |found| {
            longest_from(found.start() + 1)
        });
        longest_names.flat_map(move |found| {
            self.names[found.pattern()]
                .prefixes
                .iter()
                .map(move |position| {
                    let name = &self.names[*position];
                    (found.start()..found.start() + name.word.len(), &name.named)
                })
        })
    }
}

fn by_word(
    files: &[BundleFile],
    is_wanted: impl Fn(usize) -> bool,
) -> BTreeMap<String, NamedByWord<'_>> {
    let mut words: BTreeMap<String, NamedByWord> = BTreeMap::new();
    for (position, file) in files.iter().enumerate() {
        if !is_wanted(position) {
            continue;
        }
        let name = file.base_name().to_ascii_lowercase();
        for start in [stem(&name), family_prefix(&name)].into_iter().flatten() {
            let named = words.entry(start.to_owned()).or_default();
            named.stems.push(position);
        }
        words.entry(name).or_default();

        for folder in enclosing_folders(&file.name) {
            let word = last_part(folder).to_ascii_lowercase();
            let named = words.entry(word).or_default();
            if named.folders.last() != Some(&folder) {
                named.folders.push(folder);
            }
        }
    }
    // A wanted file's namesakes are listed too, since a text may mean one of those instead.
    for (position, file) in files.iter().enumerate() {
        if let Some(named) = words.get_mut(&file.base_name().to_ascii_lowercase()) {
            named.files.push(position);
        }
    }
    words
}

/// A file's name up to its first dot.
fn stem(name: &str) -> Option<&str> {
    let (stem, _) = name.split_once('.')?;
    (stem.len() >= MIN_STEM_LENGTH).then_some(stem)
}

/// The `query-` of `query-joins.md`, by which a text may name a whole family of files.
fn family_prefix(name: &str) -> Option<&str> {
    let hyphen = name.find('-')?;
    (hyphen >= MIN_PREFIX_LENGTH).then_some(&name[..=hyphen])
}
