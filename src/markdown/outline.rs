//! The headings, links and inline code in the prose of one Markdown file.

use std::ops::Range;

use super::blocks::{self, Block, BlockKind};
use super::inline::{self, Link};
use super::lines::{self, Fence, LineKind};
use crate::text::Source;

#[derive(Debug, Default)]
pub struct Outline {
    kinds: Vec<LineKind>,
    pub fences: Vec<Fence>,
    /// The lines of each `<example>` block.
    pub examples: Vec<Range<usize>>,
    pub headings: Vec<Heading>,
    pub links: Vec<Link>,
    /// Inline code, with its backticks.
    pub code: Vec<Range<usize>>,
    /// The text with everything but prose blanked, inline code too. Offsets are those of the file.
    pub bare: String,
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub level: usize,
    pub title: String,
    pub line: usize,
    /// The lines under it, up to the next heading of the same or a higher level.
    pub section: Range<usize>,
}

impl Outline {
    pub fn new(source: &Source, body_start: usize) -> Self {
        let lines::Lines {
            kinds,
            fences,
            examples,
        } = lines::classify(source, body_start);
        let blocks = blocks::split(source, &kinds);
        let code = inline::code(&source.text, &blocks);
        let bare = bare(source, &kinds, &code);
        let links = inline::links(&source.text, &bare, &blocks);
        Self {
            kinds,
            fences,
            examples,
            headings: headings(source, &blocks),
            links,
            code,
            bare,
        }
    }

    /// A file that is not Markdown has no prose.
    pub fn kind(&self, line: usize) -> LineKind {
        self.kinds.get(line).copied().unwrap_or(LineKind::Fence)
    }

    pub fn code_at(&self, offset: usize) -> Option<&Range<usize>> {
        self.code
            .get(self.code.partition_point(|code| code.end <= offset))
            .filter(|code| code.contains(&offset))
    }

    pub fn in_code(&self, offset: usize) -> bool {
        self.code_at(offset).is_some()
    }

    pub fn fence_at(&self, line: usize) -> Option<&Fence> {
        self.fences
            .get(self.fences.partition_point(|fence| fence.lines.end <= line))
            .filter(|it| it.lines.contains(&line))
    }

    /// The nearest heading at or above `line`.
    pub fn heading_above(&self, line: usize) -> Option<&Heading> {
        self.headings[..self
            .headings
            .partition_point(|heading| heading.line <= line)]
            .last()
    }
}

fn headings(source: &Source, blocks: &[Block]) -> Vec<Heading> {
    let mut next_at_level = [source.line_count(); 7];
    let heading = |Block { kind, line, range }: &Block| {
        let text = &source.text[range.clone()];
        let (level, title) = match *kind {
            BlockKind::Heading(level) => (level, inline::title(text)),
            BlockKind::Underlined(level) => (level, inline::title(&format!("# {text}"))),
            BlockKind::Paragraph | BlockKind::Other => return None,
        };
        let section = line + 1..next_at_level[level].max(line + 1);
        next_at_level[level..].fill(*line);
        Some(Heading {
            level,
            title,
            line: *line,
            section,
        })
    };
    let mut headings: Vec<_> = blocks.iter().rev().filter_map(heading).collect();
    headings.reverse();
    headings
}

fn bare(source: &Source, kinds: &[LineKind], code: &[Range<usize>]) -> String {
    let mut bare = source.text.clone().into_bytes();
    for (line, _) in kinds
        .iter()
        .enumerate()
        .filter(|(_, kind)| **kind != LineKind::Prose)
    {
        bare[source.line_range(line)].fill(b' ');
    }
    for code in code {
        bare[code.clone()]
            .iter_mut()
            .for_each(|byte| *byte = if *byte == b'\n' { b'\n' } else { b' ' });
    }
    // Only whole characters were blanked.
    String::from_utf8(bare).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_count_wherever_a_model_reads_prose() {
        let text = "# T `c`\n<rules>\n[a](a.md)\n</rules>\n\n      - [b](b.md) `[x](x.md)`\n```\n[y](y.md)\n```\n| ![c][r] |\n\n[r]: c.png\n";
        let source = Source::new("a.md", text.into());
        let outline = Outline::new(&source, 0);
        let targets: Vec<_> = outline
            .links
            .iter()
            .map(|link| &text[link.target_range.clone()])
            .collect();
        assert_eq!(targets, ["a.md", "b.md", "c.png"]);
        assert_eq!(outline.headings[0].title, "T c");
        assert_eq!(outline.bare.len(), text.len());
        assert!(!outline.bare.contains("x.md"));
    }

    #[test]
    fn headings_and_code_are_those_that_the_markdown_parser_finds() {
        use proptest::prelude::*;
        use pulldown_cmark::{Event, Parser, Tag};

        let line = "(|# |## |####### |#|- )a( |a|é|`|``|\\\\|\\*\\*){0,8}\n\n?";
        proptest!(crate::seeded(1000), |(lines in prop::collection::vec(line, 0..8))| {
            let text = lines.concat();
            let outline = Outline::new(&Source::new("a.md", text.clone()), 0);
            let (mut levels, mut code) = (Vec::new(), Vec::new());
            for (event, range) in Parser::new(&text).into_offset_iter() {
                match event {
                    Event::Start(Tag::Heading { level, .. }) => levels.push(level as usize),
                    Event::Code(_) => code.push(range),
                    _ => {}
                }
            }
            prop_assert_eq!(outline.headings.iter().map(|heading| heading.level).collect::<Vec<_>>(), levels);
            prop_assert_eq!(outline.code, code);
        });
    }

    #[test]
    fn paragraphs_items_and_table_rows_are_no_titles() {
        let text = "*One*\n===\n\na\nb\n---\n| # | d |\n- c\n---\n\nTwo\n---\n### Three ###\n";
        let headings = Outline::new(&Source::new("a.md", text.into()), 0).headings;
        let found: Vec<_> = headings
            .iter()
            .map(|it| (it.level, &*it.title, it.section.clone()))
            .collect();
        assert_eq!(
            found,
            [(1, "One", 1..13), (2, "Two", 11..13), (3, "Three", 13..13)]
        );
    }
}
