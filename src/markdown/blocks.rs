//! Splits prose into headings, paragraphs, list items and table rows. Inline markup never runs from one into the next.

use std::ops::Range;

use super::LineKind;
use super::markers::{is_list_item, is_table_row};
use crate::text::Source;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BlockKind {
    /// Opens with this many `#`.
    Heading(usize),
    /// One line with `===` or `---` under it, and the level which that gives.
    Underlined(usize),
    /// At the left margin.
    Paragraph,
    Other,
}

#[derive(Debug)]
pub struct Block {
    pub kind: BlockKind,
    /// The index of its first line.
    pub line: usize,
    /// Without the indentation and `>` of the first line.
    pub range: Range<usize>,
}

/// How many bytes of indentation and `>` a line opens with.
pub fn margin(line: &str) -> usize {
    line.bytes()
        .take_while(|byte| matches!(byte, b' ' | b'\t' | b'>'))
        .count()
}

pub fn split(source: &Source, kinds: &[LineKind]) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::with_capacity(kinds.len() / 2);
    for line in (0..kinds.len()).filter(|line| kinds[*line] == LineKind::Prose) {
        let whole = source.line_range(line);
        let (margin, text) = source.line(line).split_at(margin(source.line(line)));
        let Some(first) = text.bytes().next() else {
            continue;
        };
        let is_shallow = margin.len() <= 3 && margin.bytes().all(|byte| byte != b'\t');
        let run = text.bytes().take_while(|byte| *byte == first).count();
        let open = blocks
            .last_mut()
            .filter(|last| last.range.end + 1 == whole.start);
        let kind = match open.filter(|last| !matches!(last.kind, BlockKind::Heading(_))) {
            _ if first == b'#' && is_shallow && run <= 6 && ends_marker(&text[run..]) => {
                BlockKind::Heading(run)
            }
            open if matches!(first, b'=' | b'-')
                && is_shallow
                && run == text.trim_ascii_end().len() =>
            {
                // A longer paragraph that happens to stand above a rule is no title.
                if let Some(title) =
                    open.filter(|it| it.kind == BlockKind::Paragraph && it.line + 1 == line)
                {
                    title.kind = BlockKind::Underlined(if first == b'=' { 1 } else { 2 });
                }
                continue;
            }
            _ if is_list_item(text) || is_table_row(text) => BlockKind::Other,
            Some(open) => {
                open.range.end = whole.end;
                continue;
            }
            None if margin.is_empty() && first != b'<' => BlockKind::Paragraph,
            None => BlockKind::Other,
        };
        blocks.push(Block {
            kind,
            line,
            range: whole.start + margin.len()..whole.end,
        });
    }
    blocks
}

fn ends_marker(rest: &str) -> bool {
    matches!(rest.as_bytes(), [] | [b' ' | b'\t', ..])
}
