//! Matches a query against names: whole, by the starts of their words, mistyped or abbreviated.

use nucleo::pattern::{Atom, AtomKind, CaseMatching, Normalization};
use nucleo::{Config, Matcher, Utf32Str, Utf32String};

use super::index::{differ_by_one_slip, folded, term_of};
use crate::catalog::{Catalog, Entry};
use crate::text;

/// A query with more words is a sentence, and no name is spelt out of it.
const MAX_NAME_WORDS: usize = 12;

/// How much of a word is used. Fuzzy matching takes time in proportion to its length.
const MAX_WORD_CHARS: usize = 100;

/// A shorter name is one slip away from too many words.
const MIN_MISTYPED_BYTES: usize = 4;

/// The name of each entry of a catalog, at the same position, ready to be matched on each key.
#[derive(Debug, Default)]
pub struct NameIndex {
    names: Vec<IndexedName>,
}

#[derive(Debug)]
pub(super) struct IndexedName {
    /// The words of the full name in lower case, each after a hyphen: `-office-pdf-merge`.
    words: Box<str>,
    /// Where in `words` the name without its plugin begins, at its hyphen.
    own_start: usize,
    /// The width of the full name, in terminal cells.
    width: usize,
}

impl NameIndex {
    pub fn of(catalog: &Catalog) -> Self {
        Self {
            names: catalog.entries.iter().map(IndexedName::of).collect(),
        }
    }

    /// The width in cells of the widest full name among the entries at `positions`.
    pub fn widest_name(&self, positions: impl IntoIterator<Item = usize>) -> usize {
        let names = positions
            .into_iter()
            .filter_map(|position| self.get(position));
        names.map(|name| name.width).max().unwrap_or(0)
    }

    /// Orders entries by their names as they are shown, with the plugin first.
    pub(super) fn sort_key(&self, position: usize) -> Option<&str> {
        Some(&self.get(position)?.words)
    }

    pub(super) fn get(&self, position: usize) -> Option<&IndexedName> {
        self.names.get(position)
    }
}

impl IndexedName {
    fn of(entry: &Entry) -> Self {
        let plugin = entry
            .plugin()
            .map(|plugin| hyphenated(&plugin.name))
            .unwrap_or_default();
        Self {
            own_start: plugin.len(),
            words: (plugin + &hyphenated(&entry.name)).into(),
            width: text::width(&text::visible(&entry.full_name())),
        }
    }

    fn own(&self) -> &str {
        &self.words[self.own_start..]
    }
}

fn name_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

fn hyphenated(name: &str) -> String {
    name_words(&folded(name))
        .flat_map(|word| ["-", word])
        .collect()
}

/// How a query fits a name. Each share is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NameMatch {
    Whole,
    /// It is the name of the entry's folder, or an alias.
    Alias,
    /// Each word of the query begins a word of the name, and together they cover this share of it.
    WordStarts(f32),
    /// A sentence has the name in it, hyphens and all.
    Cited,
    Mistyped,
    /// Each word is somewhere in the name, in one piece.
    Inside,
    /// The letters are in the name in this order, and so close together.
    Abbreviated(f32),
}

/// A query, ready to be tried on many names.
pub(super) struct NameMatcher {
    typed: String,
    whole: String,
    /// Each word after a hyphen.
    words: Vec<String>,
    cited: Vec<String>,
    atoms: Vec<Atom>,
    /// What the atoms score on their own text.
    best_score: f32,
    matcher: Matcher,
    letters: Vec<char>,
}

impl NameMatcher {
    pub fn new(query: &str) -> Self {
        let mut matcher = Matcher::new(Config::DEFAULT);
        let mut words: Vec<String> = name_words(&folded(query))
            .map(|word| format!("-{word}"))
            .collect();
        if words.len() > MAX_NAME_WORDS {
            words.clear();
        }
        let atoms: Vec<Atom> = words.iter().map(|word| atom(&word[1..])).collect();
        let own_scores = atoms
            .iter()
            .filter_map(|atom| atom.score(atom.needle_text(), &mut matcher));
        let tokens = query.split(|c: char| !c.is_alphanumeric() && c != '-' && c != ':');
        Self {
            typed: query.trim().trim_start_matches('/').to_lowercase(),
            whole: hyphenated(query),
            cited: tokens
                .filter(|token| token.contains('-'))
                .map(hyphenated)
                .collect(),
            best_score: own_scores.map(f32::from).sum(),
            words,
            atoms,
            matcher,
            letters: Vec::new(),
        }
    }

    pub fn fit(&mut self, entry: &Entry, name: &IndexedName) -> Option<NameMatch> {
        let (full, own) = (&*name.words, name.own());
        if entry.name.eq_ignore_ascii_case(&self.typed) || (full == self.whole && full != own) {
            return Some(NameMatch::Whole);
        }
        let is_alias = entry
            .names()
            .any(|alias| alias.eq_ignore_ascii_case(&self.typed));
        if is_alias || (own == self.whole && !own.is_empty()) {
            return Some(NameMatch::Alias);
        }
        let has_all =
            |test: &dyn Fn(&String) -> bool| !self.words.is_empty() && self.words.iter().all(test);
        if has_all(&|word| full.contains(word.as_str())) {
            let is_at_start = own.starts_with(&self.words[0]);
            let covered = (self.whole.len() as f32 / own.len().max(1) as f32).min(1.0);
            let is_in_own = has_all(&|word| own.contains(word.as_str()));
            let share = covered + f32::from(u8::from(is_at_start) + u8::from(is_in_own));
            return Some(NameMatch::WordStarts(share / 3.0));
        }
        if self.is_mistyped(own) || self.is_mistyped(full) {
            return Some(NameMatch::Mistyped);
        }
        if self.cited.iter().any(|cited| cited == own || cited == full) {
            return Some(NameMatch::Cited);
        }
        if has_all(&|word| full.contains(&word[1..])) {
            return Some(NameMatch::Inside);
        }
        self.closeness(name).map(NameMatch::Abbreviated)
    }

    fn is_mistyped(&self, name: &str) -> bool {
        self.whole.len() > MIN_MISTYPED_BYTES
            && name.len().abs_diff(self.whole.len()) <= 1
            && differ_by_one_slip(name.as_bytes(), self.whole.as_bytes())
    }

    fn closeness(&mut self, name: &IndexedName) -> Option<f32> {
        let first = self.words.first()?;
        let letters = Utf32Str::new(&name.words, &mut self.letters);
        let mut score = 0.0;
        for atom in &self.atoms {
            score += f32::from(atom.score(letters, &mut self.matcher)?);
        }
        // An abbreviation begins as its name does, and of two names the shorter is likelier.
        let begins_alike = name.own().chars().nth(1) == first.chars().nth(1);
        let covered = (self.whole.len() as f32 / name.own().len().max(1) as f32).min(1.0);
        let tightness = (score / self.best_score).min(1.0);
        Some(0.7 * tightness + 0.15 * f32::from(u8::from(begins_alike)) + 0.15 * covered)
    }
}

fn atom(word: &str) -> Atom {
    let escape_whitespace = false;
    Atom::new(
        text::first_chars(word, MAX_WORD_CHARS),
        CaseMatching::Ignore,
        Normalization::Smart,
        AtomKind::Fuzzy,
        escape_whitespace,
    )
}

/// A function that scores a short text by how closely it has the letters of each word of `query`.
/// It returns `None` for a text that lacks some of them.
pub fn fuzzy_score(query: &str) -> impl FnMut(&str) -> Option<u32> + use<> {
    let mut matcher = Matcher::new(Config::DEFAULT);
    let atoms: Vec<Atom> = name_words(&folded(query))
        .take(MAX_NAME_WORDS)
        .map(atom)
        .collect();
    move |text| {
        let text = Utf32String::from(text);
        atoms
            .iter()
            .map(|atom| atom.score(text.slice(..), &mut matcher).map(u32::from))
            .sum()
    }
}

/// A function that gives the indices of the graphemes in a name that the words of `query` match.
/// It holds a matcher, which is costly to make, so use one for all the names on a screen.
pub fn name_highlighter(query: &str) -> impl FnMut(&str) -> Vec<u32> + use<> {
    let mut matcher = Matcher::new(Config::DEFAULT);
    let query = folded(query);
    let words: Vec<&str> = name_words(&query).take(MAX_NAME_WORDS).collect();
    let scattered: Vec<Atom> = words.iter().map(|word| atom(word)).collect();
    let mut in_one_piece = Vec::new();
    for word in words.into_iter().filter(|word| term_of(word).is_some()) {
        let mut atom = atom(word);
        atom.kind = AtomKind::Substring;
        in_one_piece.push(atom);
    }
    move |name| {
        let name = Utf32String::from(name);
        let name = name.slice(..);
        // In a name that only shares a word with a sentence, scattered letters mean nothing.
        let is_spelt_out = scattered
            .iter()
            .all(|atom| atom.score(name, &mut matcher).is_some());
        let atoms = if is_spelt_out {
            &scattered
        } else {
            &in_one_piece
        };
        let mut indices = Vec::new();
        for atom in atoms {
            atom.indices(name, &mut matcher, &mut indices);
        }
        indices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_are_highlighted_in_any_case() {
        assert_eq!(name_highlighter("KTL")("kelp-tile"), [0, 5, 7]);
        assert_eq!(name_highlighter("lay the Tile")("kelp-tile"), [5, 6, 7, 8]);
    }
}
