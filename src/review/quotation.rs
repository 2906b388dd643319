//! Finds the passage that a model quoted, allowing for the small ways in which models miscopy.

use std::ops::Range;

use crate::markdown::Document;
use crate::text::{self, Pattern};

/// A letter or two occurs anywhere, and proves nothing.
const MIN_QUOTATION_CHARS: usize = 3;
/// How many occurrences of a quotation are compared with the stated line.
const MAX_OCCURRENCES: usize = 1000;

/// Where `quotation` occurs in the document, ignoring differences in white space.
///
/// Of several occurrences, the one nearest to `stated_line` (counted from 1) is chosen.
pub fn locate_quotation(
    document: &Document,
    quotation: &str,
    stated_line: Option<usize>,
) -> Option<Range<usize>> {
    // The model saw the masked text, and masking moves nothing.
    let haystack = CollapsedText::new(&text::mask(document.text()));
    let distance = |range: &Range<usize>| {
        let line = document.source.line_number(range.start);
        line.abs_diff(stated_line.unwrap_or(0))
    };
    let spellings = [
        quotation,
        &without_line_numbers(quotation),
        inside_quotation_marks(quotation).unwrap_or_default(),
    ];
    for spelling in spellings {
        let needle = text::one_line(spelling);
        if needle.chars().count() < MIN_QUOTATION_CHARS {
            continue;
        }
        let occurrences = haystack.find_all(&needle).take(MAX_OCCURRENCES);
        if let Some(nearest) = occurrences.min_by_key(distance) {
            return Some(nearest);
        }
    }
    None
}

/// Removes the `12| ` that the prompt puts before each line.
fn without_line_numbers(quotation: &str) -> String {
    static LINE_NUMBER: Pattern = Pattern::new(r"^\s*\d+\| ?");
    let mut lines = Vec::new();
    for line in quotation.lines() {
        match LINE_NUMBER.find(line) {
            Some(number) => lines.push(&line[number.end..]),
            None => lines.push(line),
        }
    }
    lines.join(" ")
}

fn inside_quotation_marks(quotation: &str) -> Option<&str> {
    ['"', '`']
        .into_iter()
        .find_map(|mark| quotation.strip_prefix(mark)?.strip_suffix(mark))
}

/// A text in which each run of white space has become one blank.
struct CollapsedText {
    text: String,
    /// For each byte of `text`, and for its end, the offset in the original.
    original_offsets: Vec<usize>,
}

impl CollapsedText {
    fn new(original: &str) -> Self {
        let mut text = String::new();
        let mut original_offsets = Vec::new();
        for (offset, c) in original.char_indices() {
            if !c.is_whitespace() {
                text.push(c);
            } else if !text.ends_with(' ') {
                text.push(' ');
            }
            original_offsets.resize(text.len(), offset);
        }
        original_offsets.push(original.len());
        Self {
            text,
            original_offsets,
        }
    }

    /// Each occurrence of `needle`, as a range of the original.
    fn find_all(&self, needle: &str) -> impl Iterator<Item = Range<usize>> {
        self.text.match_indices(needle).map(|(start, found)| {
            self.original_offsets[start]..self.original_offsets[start + found.len()]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_across_white_space_has_the_range_of_the_original() {
        let original = "Café:  boil\n   the water.";
        let collapsed = CollapsedText::new(original);
        let range = collapsed.find_all("boil the").next().unwrap();
        assert_eq!(&original[range], "boil\n   the");
    }

    #[test]
    fn copied_line_numbers_are_removed() {
        assert_eq!(without_line_numbers("9| Boil\n10| it."), "Boil it.");
    }
}
