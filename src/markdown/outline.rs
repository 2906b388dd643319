//! The parse of one Markdown file, and the ways to look things up in it.

use std::ops::Range;

use super::blocks;
use super::code_spans;
use super::headings::{self, Heading};
use super::lines::{self, Fence, LineKind};
use super::links::{self, Link};
use crate::text::Source;

/// What a Markdown file holds. Every list is in the order of the file, and lines count from 0.
#[derive(Debug, Default)]
pub struct Outline {
    kinds: Vec<LineKind>,
    pub fences: Vec<Fence>,
    /// The lines of each `<example>` block, with its tags.
    pub examples: Vec<Range<usize>>,
    /// The opening line of each fence that is never closed.
    pub unclosed_fences: Vec<usize>,
    pub headings: Vec<Heading>,
    pub links: Vec<Link>,
    /// The bytes of each piece of inline code, with its backticks.
    pub code: Vec<Range<usize>>,
    /// The text with spaces in place of inline code and of every line that is not prose.
    /// Newlines stay, and offsets are those of the file.
    pub bare: String,
}

impl Outline {
    /// Parses `source`, whose Markdown begins at the offset `body_start`.
    pub(super) fn new(source: &Source, body_start: usize) -> Self {
        let lines = lines::sort(source, body_start);
        let blocks = blocks::split(source, &lines.kinds);
        let code = code_spans::find(&source.text, &blocks);
        let bare = bare_prose(source, &lines.kinds, &code);
        Self {
            kinds: lines.kinds,
            fences: lines.fences,
            examples: lines.examples,
            unclosed_fences: lines.unclosed_fences,
            headings: headings::find(source, &blocks),
            links: links::find(source, &bare, &blocks),
            code,
            bare,
        }
    }

    /// The kind of a line. In a file that is not Markdown, every line counts as fenced code.
    pub fn kind(&self, line: usize) -> LineKind {
        self.kinds.get(line).copied().unwrap_or(LineKind::Fence)
    }

    /// The inline code that holds the byte at `offset`.
    pub fn code_at(&self, offset: usize) -> Option<&Range<usize>> {
        let index = self.code.partition_point(|code| code.end <= offset);
        self.code.get(index).filter(|code| code.contains(&offset))
    }

    /// Whether the byte at `offset` is in inline code.
    pub fn in_code(&self, offset: usize) -> bool {
        self.code_at(offset).is_some()
    }

    /// The fence whose content holds `line`. A fence's markers are not part of its content.
    pub fn fence_at(&self, line: usize) -> Option<&Fence> {
        let index = self.fences.partition_point(|fence| fence.lines.end <= line);
        let fence = self.fences.get(index);
        fence.filter(|fence| fence.lines.contains(&line))
    }

    /// The last link that begins at or before `offset`. It may have ended by then.
    pub fn last_link_up_to(&self, offset: usize) -> Option<&Link> {
        let begun = self
            .links
            .partition_point(|link| link.range.start <= offset);
        self.links[..begun].last()
    }

    /// The nearest heading at or above `line`.
    pub fn heading_above(&self, line: usize) -> Option<&Heading> {
        let count = self
            .headings
            .partition_point(|heading| heading.line <= line);
        self.headings[..count].last()
    }
}

/// Makes [`Outline::bare`].
fn bare_prose(source: &Source, kinds: &[LineKind], code: &[Range<usize>]) -> String {
    let mut bytes = source.text.clone().into_bytes();
    for (line, kind) in kinds.iter().enumerate() {
        if *kind != LineKind::Prose {
            bytes[source.line_range(line)].fill(b' ');
        }
    }
    for span in code {
        for byte in &mut bytes[span.clone()] {
            if *byte != b'\n' {
                *byte = b' ';
            }
        }
    }
    // This cannot fail, because only whole characters were blanked.
    String::from_utf8(bytes).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulldown_cmark::{Event, Parser, Tag};

    use super::*;

    fn parse(text: &str) -> Outline {
        Outline::new(&Source::new("a.md", text.to_owned()), 0)
    }

    /// The target of each link, as it is written at the place that the link gives for it.
    fn written_targets(text: &str) -> Vec<&str> {
        let links = parse(text).links.into_iter();
        links.map(|link| &text[link.target_range]).collect()
    }

    #[test]
    fn links_count_wherever_a_model_reads_prose() {
        for text in [
            "<rules>\n[a](a.md)\n</rules>",
            "Words.\n<div>[a](a.md)</div>",
            "      - [a](a.md)",
            "| ![a](a.md) |",
            "> [two\n> lines](a.md)",
            ">     - words\n>       [a](a.md)",
        ] {
            assert_eq!(written_targets(text), ["a.md"], "{text:?}");
        }
    }

    #[test]
    fn code_comments_footnotes_and_addresses_hold_no_links() {
        for text in [
            "`[a](a.md)`",
            "```\n[a](a.md)\n```",
            "<!-- [a](a.md) -->",
            "[^1]\n\n[^1]: a.md",
            "<me@example.com> ](",
        ] {
            assert!(parse(text).links.is_empty(), "{text:?}");
        }
    }

    #[test]
    fn a_reference_leads_to_the_first_definition_of_its_label() {
        let text = "| ![a][Pic] | [pic] [other] |\n\n[PIC]: a.png\n\n[pic]: b.png\n[pic][]\n";
        assert_eq!(written_targets(text), ["a.png"; 3]);
        let links = parse(text).links;
        assert_eq!(links[0].target, "a.png");
        assert_eq!(&text[links[0].range.clone()], "![a][Pic]");
        assert!(links[0].is_image && !links[1].is_image);
    }

    #[test]
    fn references_cannot_multiply_a_long_target() {
        let text = format!("[a]: {}\n\n{}", "x".repeat(50_000), "[a]\n\n".repeat(1000));
        assert_eq!(parse(&text).links.len(), 2);
    }

    #[test]
    fn bare_prose_keeps_the_offsets_and_lines_of_the_file() {
        assert_eq!(parse("a `é\nb` c\n```\nd").bare, "a    \n   c\n   \n ");
    }

    #[test]
    fn paragraphs_items_and_table_rows_are_no_titles() {
        let text = "*One*\n===\n\na\nb\n---\n| # | d |\n- c\n---\n\nTwo\n---\n### Three ###\n";
        let headings = parse(text).headings;
        let found: Vec<_> = headings
            .iter()
            .map(|heading| (heading.level, &*heading.title, heading.section.clone()))
            .collect();
        let expected = [(1, "One", 1..13), (2, "Two", 11..13), (3, "Three", 13..13)];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_section_ends_at_the_next_heading_of_its_level_or_above() {
        let headings = parse("## a\n### b\n## c\n# d\n").headings;
        let ends: Vec<_> = headings.iter().map(|heading| heading.section.end).collect();
        assert_eq!(ends, [2, 2, 3, 4]);
    }

    /// A line that may open with `#` signs or a bullet, and mixes backticks with backslashes.
    const RANDOM_LINE: &str = "(|# |## |####### |#|- )a( |a|é|`|``|\\\\|\\*\\*){0,8}\n\n?";

    proptest! {
        #![proptest_config(crate::seeded(1000))]

        #[test]
        fn headings_and_code_are_those_that_commonmark_finds(
            lines in prop::collection::vec(RANDOM_LINE, 0..8),
        ) {
            let text = lines.concat();
            let mut expected_levels = Vec::new();
            let mut expected_code = Vec::new();
            for (event, range) in Parser::new(&text).into_offset_iter() {
                match event {
                    Event::Start(Tag::Heading { level, .. }) => expected_levels.push(level as usize),
                    Event::Code(_) => expected_code.push(range),
                    _ => {}
                }
            }
            let outline = parse(&text);
            let levels: Vec<_> = outline.headings.iter().map(|heading| heading.level).collect();
            prop_assert_eq!(levels, expected_levels);
            prop_assert_eq!(outline.code, expected_code);
        }
    }
}
