//! Chooses the slices of a block that pulldown-cmark is given, so that it reads them as prose.
//!
//! CommonMark sees no Markdown in lines that are indented as code or that open with an HTML tag,
//! and a model does. So a passage starts after whatever would hide its first line: after the
//! indentation, or after the `<` of the tag.

use std::ops::Range;

use super::blocks::Block;
use super::markers;
use crate::text::Source;

/// The byte ranges of the passages of `block`, in order. Most blocks are one passage.
pub(super) fn split(source: &Source, block: &Block) -> Vec<Range<usize>> {
    let mut passages: Vec<Range<usize>> = Vec::new();
    for line in block.lines.clone() {
        let range = source.line_range(line);
        let text = source.line(line);
        if let Some(skipped) = length_of_hiding_prefix(text) {
            passages.push(range.start + skipped..range.end);
        } else if let Some(passage) = passages.last_mut() {
            passage.end = range.end;
        } else {
            // The `>` of a quote stays, so that the parser expects it on the following lines.
            let indentation = text.len() - text.trim_ascii_start().len();
            passages.push(range.start + indentation..range.end);
        }
    }
    passages
}

/// How many bytes at the start of `line` could make the parser take it for HTML or for code, even
/// in the middle of a passage.
fn length_of_hiding_prefix(line: &str) -> Option<usize> {
    let (margin, text) = markers::split_margin(line);
    if opens_with_tag(text) {
        Some(margin.len() + '<'.len_utf8())
    } else if is_indented_inside_quote(margin) {
        Some(margin.len())
    } else {
        None
    }
}

fn opens_with_tag(text: &str) -> bool {
    text.starts_with('<') && !text.starts_with("<http")
}

fn is_indented_inside_quote(margin: &str) -> bool {
    let inside_quote = margin.trim_ascii_start();
    inside_quote.contains("    ") || inside_quote.contains('\t')
}
