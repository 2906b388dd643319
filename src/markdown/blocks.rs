//! Groups lines of prose into headings, paragraphs, list items and table rows.
//!
//! Inline markup, such as a link or a span of code, never runs from one block into the next.

use std::ops::Range;

use super::lines::LineKind;
use super::markers;
use crate::text::Source;

/// What a block of prose is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlockKind {
    /// A line that opens with `#` signs.
    Heading {
        level: usize,
    },
    /// A single line with `===` or `---` under it.
    UnderlinedHeading {
        level: usize,
    },
    ListItem,
    TableRow,
    /// Text at the left margin. Only this can become a heading by being underlined.
    Paragraph,
    /// Text that is indented or quoted, or that opens with a tag.
    NestedParagraph,
}

/// One or more lines of prose that belong together.
#[derive(Debug)]
pub(super) struct Block {
    pub kind: BlockKind,
    /// Its lines. The underline of a heading is not among them.
    pub lines: Range<usize>,
    /// Its bytes, without the margin of the first line or the newline of the last.
    pub range: Range<usize>,
}

/// The blocks of `source`, in order. `kinds` has the kind of each line.
pub(super) fn split(source: &Source, kinds: &[LineKind]) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (line, kind) in kinds.iter().enumerate() {
        if *kind == LineKind::Prose {
            add_line(&mut blocks, source, line);
        }
    }
    blocks
}

/// Adds a line of prose to the block above it, or starts a block with it.
fn add_line(blocks: &mut Vec<Block>, source: &Source, line: usize) {
    let (margin, text) = markers::split_margin(source.line(line));
    if text.is_empty() {
        return;
    }
    let line_range = source.line_range(line);
    let open_block = blocks.last_mut().filter(|block| block.is_open_at(line));

    if let Some(level) = markers::underline_level(text)
        && markers::is_shallow(margin)
    {
        if let Some(block) = open_block {
            block.underline(level);
        }
        return;
    }

    let marked_kind = marked_kind(margin, text);
    if let Some(block) = open_block
        && marked_kind.is_none()
    {
        block.lines.end = line + 1;
        block.range.end = line_range.end;
        return;
    }

    blocks.push(Block {
        kind: marked_kind.unwrap_or_else(|| paragraph_kind(margin, text)),
        lines: line..line + 1,
        range: line_range.start + margin.len()..line_range.end,
    });
}

/// The kind of block that a line opens with a marker, if it has one.
fn marked_kind(margin: &str, text: &str) -> Option<BlockKind> {
    if let Some(level) = markers::heading_level(text)
        && markers::is_shallow(margin)
    {
        Some(BlockKind::Heading { level })
    } else if markers::is_list_item(text) {
        Some(BlockKind::ListItem)
    } else if markers::is_table_row(text) {
        Some(BlockKind::TableRow)
    } else {
        None
    }
}

fn paragraph_kind(margin: &str, text: &str) -> BlockKind {
    if margin.is_empty() && !text.starts_with('<') {
        BlockKind::Paragraph
    } else {
        BlockKind::NestedParagraph
    }
}

impl Block {
    /// Whether `line` comes right after the block and could continue it.
    fn is_open_at(&self, line: usize) -> bool {
        self.lines.end == line && !matches!(self.kind, BlockKind::Heading { .. })
    }

    /// Makes a paragraph of one line a heading. A longer one only happens to stand above a rule.
    fn underline(&mut self, level: usize) {
        if self.kind == BlockKind::Paragraph && self.lines.len() == 1 {
            self.kind = BlockKind::UnderlinedHeading { level };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_or_a_blank_line_starts_a_block() {
        let text = "# a\nb\nc\n- d\n  e\n| f |\n\n> g\n\nh\n---\n";
        let source = Source::new("a.md", text.to_owned());
        let kinds = vec![LineKind::Prose; source.line_count()];
        let blocks: Vec<_> = split(&source, &kinds)
            .into_iter()
            .map(|block| (block.kind, &text[block.range]))
            .collect();
        let expected = [
            (BlockKind::Heading { level: 1 }, "# a"),
            (BlockKind::Paragraph, "b\nc"),
            (BlockKind::ListItem, "- d\n  e"),
            (BlockKind::TableRow, "| f |"),
            (BlockKind::NestedParagraph, "g"),
            (BlockKind::UnderlinedHeading { level: 2 }, "h"),
        ];
        assert_eq!(blocks, expected);
    }
}
