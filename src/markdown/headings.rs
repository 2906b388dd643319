//! The headings of a document: their titles, and the section under each.

use std::ops::Range;

use pulldown_cmark::{Event, Parser};

use super::blocks::{Block, BlockKind};
use super::markers::{self, MAX_HEADING_LEVEL};
use crate::text::Source;

/// A heading, whether it opens with `#` signs or is underlined.
#[derive(Clone, Debug)]
pub struct Heading {
    /// From 1, the highest, to 6.
    pub level: usize,
    /// Its words, without markup.
    pub title: String,
    pub line: usize,
    /// The lines under it, up to the next heading of the same or a higher level.
    pub section: Range<usize>,
}

/// The headings among `blocks`, in order.
pub(super) fn find(source: &Source, blocks: &[Block]) -> Vec<Heading> {
    let mut headings = Vec::new();
    // The walk goes upwards, so for each level it knows the line that would end a section.
    let mut section_ends = [source.line_count(); MAX_HEADING_LEVEL + 1];
    for block in blocks.iter().rev() {
        let (BlockKind::Heading { level } | BlockKind::UnderlinedHeading { level }) = block.kind
        else {
            continue;
        };
        let line = block.lines.start;
        headings.push(Heading {
            level,
            title: title(&source.text[block.range.clone()]),
            line,
            section: line + 1..section_ends[level],
        });
        section_ends[level..].fill(line);
    }
    headings.reverse();
    headings
}

/// The words of a heading's line.
fn title(line: &str) -> String {
    const MARKUP_SIGNS: [char; 8] = ['*', '_', '`', '[', '<', '&', '\\', '#'];
    let sign_count = markers::heading_level(line).unwrap_or(0);
    let written = line[sign_count..].trim_ascii();
    if !written.contains(MARKUP_SIGNS) {
        return written.to_owned();
    }
    let mut title = String::new();
    for event in Parser::new(line) {
        if let Event::Text(words) | Event::Code(words) = event {
            title.push_str(&words);
        }
    }
    title
}

/// Whether any line of `text` looks like a heading with a title.
///
/// This is for callers that cannot afford a parse, so a line in a fence counts too. A line of `-`
/// under text does not, because it is just as often a horizontal rule.
pub fn has_heading(text: &str) -> bool {
    let mut line_above = "";
    for line in text.lines() {
        if is_titled_heading(line) || is_underlined_title(line_above, line) {
            return true;
        }
        line_above = line;
    }
    false
}

fn is_titled_heading(line: &str) -> bool {
    let (margin, text) = markers::split_margin(line);
    let Some(level) = markers::heading_level(text) else {
        return false;
    };
    let is_quoted = margin.contains('>');
    markers::is_shallow(margin) && !is_quoted && !text[level..].trim_ascii().is_empty()
}

fn is_underlined_title(title: &str, underline: &str) -> bool {
    underline.starts_with("===")
        && markers::underline_level(underline).is_some()
        && !title.trim_ascii().is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_loses_its_markup() {
        assert_eq!(title("##  Plain words "), "Plain words");
        assert_eq!(title("# *A* `b` [c](d) &amp; e #"), "A b c & e");
        assert_eq!(title("#1 in sales"), "#1 in sales");
    }

    #[test]
    fn a_heading_is_seen_without_a_parse() {
        for text in ["# a", "a\n   ###### b", "a\n===\nb"] {
            assert!(has_heading(text), "{text:?}");
        }
        for text in ["#a", "#", "    # a", "> # a", "a\n\n===", "a\n---"] {
            assert!(!has_heading(text), "{text:?}");
        }
    }
}
