//! The rule about a paragraph that stands twice in one skill.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHasher};

use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::markdown::{Document, LineKind};

/// A paragraph of fewer characters may well be repeated on purpose.
const SHORTEST_PARAGRAPH: usize = 80;

/// Where each paragraph of the skill was first seen.
pub type SeenParagraphs<'a> = FxHashMap<Wording<'a>, FirstPlace<'a>>;

/// The place of a paragraph's first copy.
pub struct FirstPlace<'a> {
    document: &'a Document,
    offset: usize,
}

/// The text of a paragraph. Two are equal if they differ only in white space.
pub struct Wording<'a> {
    text: &'a str,
    /// Kept, because the map hashes every key again each time it grows.
    hash: u64,
}

impl<'a> Wording<'a> {
    fn of(text: &'a str) -> Self {
        let mut hasher = FxHasher::default();
        for word in text.split_ascii_whitespace() {
            hasher.write(word.as_bytes());
        }
        Self {
            text,
            hash: hasher.finish(),
        }
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split_ascii_whitespace()
    }
}

impl PartialEq for Wording<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.words().eq(other.words())
    }
}

impl Eq for Wording<'_> {}

impl Hash for Wording<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

/// `repeated-paragraph`: each paragraph of `document` that was seen before, in any file.
pub fn check<'a>(checker: &mut Checker, document: &'a Document, seen: &mut SeenParagraphs<'a>) {
    for range in text_blocks(document) {
        let text = &document.text()[range.clone()];
        if text.trim().chars().count() < SHORTEST_PARAGRAPH {
            continue;
        }
        match seen.entry(Wording::of(text)) {
            Entry::Occupied(first) => repeated_paragraph(checker, document, range, first.get()),
            Entry::Vacant(unseen) => {
                let offset = range.start;
                unseen.insert(FirstPlace { document, offset });
            }
        }
    }
}

fn repeated_paragraph(
    checker: &mut Checker,
    document: &Document,
    range: Range<usize>,
    first: &FirstPlace,
) {
    let file = first.document.name();
    let line_number = first.document.source.line_at(first.offset) + 1;
    checker.findings.report_at(
        Rule::RepeatedParagraph,
        &document.source,
        range,
        format!("this paragraph is also at {file}:{line_number}"),
        "Keep one copy, and point to it.",
    );
}

/// Where each run of prose lines is, from one blank line or fence to the next. A whole list is one
/// run, because single items often recur without harm.
fn text_blocks(document: &Document) -> Vec<Range<usize>> {
    let source = &document.source;
    let mut blocks = Vec::new();
    let mut open: Option<Range<usize>> = None;
    for line in 0..source.line_count() {
        let is_prose = document.outline.kind(line) == LineKind::Prose;
        if is_prose && !source.line(line).trim_ascii().is_empty() {
            let range = source.line_range(line);
            let start = open.map_or(range.start, |block| block.start);
            open = Some(start..range.end);
        } else {
            blocks.extend(open);
            open = None;
        }
    }
    blocks.extend(open);
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paragraph_that_is_wrapped_anew_is_the_same() {
        let seen = rustc_hash::FxHashSet::from_iter([Wording::of("Sort the\nfiles.")]);
        assert!(seen.contains(&Wording::of("  Sort the files.")));
        assert!(!seen.contains(&Wording::of("Sort thefiles.")));
    }
}
