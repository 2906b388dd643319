//! The rule about a paragraph that stands twice in one skill.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::str::SplitAsciiWhitespace;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::markdown::{Document, LineKind};
use crate::text;

/// A paragraph of fewer characters may well be repeated on purpose.
const MIN_PARAGRAPH_LENGTH: usize = 80;

/// One paragraph, and where it stands. Two are equal if they differ only in white space.
struct Paragraph<'a> {
    document: &'a Document,
    range: Range<usize>,
}

impl<'a> Paragraph<'a> {
    fn text(&self) -> &'a str {
        &self.document.text()[self.range.clone()]
    }

    fn words(&self) -> SplitAsciiWhitespace<'a> {
        self.text().split_ascii_whitespace()
    }

    fn first_and_last_word(&self) -> [Option<&'a str>; 2] {
        [self.words().next(), self.words().next_back()]
    }
}

impl PartialEq for Paragraph<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.words().eq(other.words())
    }
}

impl Eq for Paragraph<'_> {}

impl Hash for Paragraph<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for word in self.words() {
            word.hash(hasher);
        }
    }
}

/// The paragraphs of a skill that have been read so far.
///
/// Few paragraphs share both their first and their last word, so only those are hashed in full.
#[derive(Default)]
pub struct SeenParagraphs<'a> {
    first_with_ends: FxHashMap<[Option<&'a str>; 2], Paragraph<'a>>,
    later_ones: FxHashSet<Paragraph<'a>>,
}

impl<'a> SeenParagraphs<'a> {
    fn first_copy_of(&self, paragraph: &Paragraph<'a>) -> Option<&Paragraph<'a>> {
        let first = self.first_with_ends.get(&paragraph.first_and_last_word())?;
        if first == paragraph {
            return Some(first);
        }
        self.later_ones.get(paragraph)
    }

    fn add(&mut self, paragraph: Paragraph<'a>) {
        match self.first_with_ends.entry(paragraph.first_and_last_word()) {
            Entry::Vacant(unseen) => {
                unseen.insert(paragraph);
            }
            Entry::Occupied(_) => {
                self.later_ones.insert(paragraph);
            }
        }
    }
}

/// `repeated-paragraph`: each paragraph of `document` that was seen before, in any file.
pub fn check<'a>(checker: &mut Checker, document: &'a Document, seen: &mut SeenParagraphs<'a>) {
    for range in text_blocks(document) {
        let paragraph = Paragraph { document, range };
        if is_short(paragraph.text().trim()) {
            continue;
        }
        match seen.first_copy_of(&paragraph) {
            Some(first) => repeated_paragraph(checker, &paragraph, first),
            None => seen.add(paragraph),
        }
    }
}

fn is_short(text: &str) -> bool {
    text::first_chars(text, MIN_PARAGRAPH_LENGTH - 1).len() == text.len()
}

fn repeated_paragraph(checker: &mut Checker, copy: &Paragraph, first: &Paragraph) {
    let file = first.document.name();
    let line_number = first.document.source.line_number(first.range.start);
    checker.findings.report_at(
        Rule::RepeatedParagraph,
        &copy.document.source,
        copy.range.clone(),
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
        let is_prose = document.outline().kind(line) == LineKind::Prose;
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
        let text = "Sort the\nfiles.\n\nSort all files.\n\n  Sort the files.\n\nSort all\nfiles.";
        let document = Document::new("a.md", text.to_owned());
        let mut seen = SeenParagraphs::default();
        let mut first_copies = Vec::new();
        for range in text_blocks(&document) {
            let paragraph = Paragraph {
                document: &document,
                range,
            };
            first_copies.push(seen.first_copy_of(&paragraph).map(Paragraph::text));
            seen.add(paragraph);
        }
        assert_eq!(
            first_copies,
            [
                None,
                None,
                Some("Sort the\nfiles."),
                Some("Sort all files.")
            ]
        );
    }
}
