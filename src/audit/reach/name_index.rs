//! The words by which a text can name the files of one bundle, and the search for them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::audit::paths::relative::{enclosing_folders, last_part};
use crate::skill::BundleFile;
use crate::text::PhraseFinder;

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
pub struct NameIndex<'a> {
    finder: PhraseFinder,
    /// One for each of the finder's phrases.
    named: Vec<NamedByWord<'a>>,
}

impl<'a> NameIndex<'a> {
    /// Indexes the files whose position is wanted.
    pub fn new(files: &'a [BundleFile], is_wanted: impl Fn(usize) -> bool) -> Self {
        let (words, named): (Vec<String>, _) = by_word(files, is_wanted).into_iter().unzip();
        Self {
            finder: PhraseFinder::new(&words),
            named,
        }
    }

    /// Each place where a name occurs in any case, even inside a longer word, with what it may name.
    pub fn find_all<'t>(
        &'t self,
        text: &'t str,
    ) -> impl Iterator<Item = (Range<usize>, &'t NamedByWord<'a>)> {
        let found = self.finder.find_all(text);
        found.map(|(range, word)| (range, &self.named[word]))
    }
}

fn by_word(
    files: &[BundleFile],
    is_wanted: impl Fn(usize) -> bool,
) -> FxHashMap<String, NamedByWord<'_>> {
    let mut words: FxHashMap<String, NamedByWord> = FxHashMap::default();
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
