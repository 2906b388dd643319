//! A named text, and the conversions between its byte offsets and the positions that people read.

use std::ops::Range;

use super::characters::first_chars;
use super::excerpt::Excerpt;

/// A place in a text. Both parts count from 1, and the column is in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// A stretch of text. `end` is just past its last character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: Position,
    pub end: Position,
}

/// The text of one file, indexed by line. A line's index counts from 0, unlike a [`Position`].
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The path from the skill's folder, with `/` between its parts.
    pub name: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: String) -> Self {
        let newlines = memchr::memchr_iter(b'\n', text.as_bytes());
        let mut line_starts = Vec::with_capacity(1 + newlines.clone().count());
        line_starts.push(0);
        for newline in newlines {
            line_starts.push(newline + 1);
        }
        Self {
            name: name.into(),
            text,
            line_starts,
        }
    }

    /// The number of lines. A final newline opens no further line.
    pub fn line_count(&self) -> usize {
        if self.line_starts.last() == Some(&self.text.len()) {
            self.line_starts.len() - 1
        } else {
            self.line_starts.len()
        }
    }

    /// The index of the line that holds `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts
            .partition_point(|start| *start <= offset)
            .saturating_sub(1)
    }

    /// The number of the line that holds `offset`, as people count: from 1.
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_at(offset) + 1
    }

    /// The bytes of a line, without its newline. Past the last line the range is empty.
    pub fn line_range(&self, index: usize) -> Range<usize> {
        let start = match self.line_starts.get(index) {
            Some(start) => *start,
            None => self.text.len(),
        };
        match self.line_starts.get(index + 1) {
            Some(next) => start..next - 1,
            None => start..self.text.len(),
        }
    }

    /// The text of a line, without its newline. Past the last line it is empty.
    pub fn line(&self, index: usize) -> &str {
        &self.text[self.line_range(index)]
    }

    /// The bytes of the line that holds `offset`.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        self.line_range(self.line_at(offset))
    }

    /// The text before and after `range`: up to `reach` bytes on each side, within the same line.
    pub fn context(&self, range: &Range<usize>, reach: usize) -> (&str, &str) {
        let line_start = self.line_around(range.start).start;
        let line_end = self.line_around(range.end).end;
        let start = line_start.max(range.start.saturating_sub(reach));
        let end = line_end.min(range.end + reach);
        let before = &self.text[self.text.ceil_char_boundary(start)..range.start];
        let after = &self.text[range.end..self.text.floor_char_boundary(end)];
        (before, after)
    }

    /// The line and column of a byte offset.
    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let index = self.line_at(offset);
        let before = &self.text[self.line_range(index).start..offset];
        Position {
            line: index + 1,
            column: before.chars().count() + 1,
        }
    }

    /// The byte offset of a position. A column past the end of its line gives the line's end.
    pub fn offset(&self, position: Position) -> usize {
        let index = position.line.saturating_sub(1);
        let before = first_chars(self.line(index), position.column.saturating_sub(1));
        self.line_range(index).start + before.len()
    }

    pub fn span(&self, range: &Range<usize>) -> Span {
        Span {
            start: self.position(range.start),
            end: self.position(range.end),
        }
    }

    /// The bytes of a span.
    pub fn range(&self, span: Span) -> Range<usize> {
        self.offset(span.start)..self.offset(span.end)
    }

    /// Quotes the line where `range` starts, with `range` marked.
    pub fn excerpt(&self, range: &Range<usize>) -> Excerpt {
        let line = self.line_around(range.start);
        let marked = range.start - line.start..range.end.saturating_sub(line.start);
        Excerpt::of_line(&self.text[line], marked)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters() {
        let source = Source::new("a", "é\n日本 x\n".into());
        let position = Position { line: 2, column: 4 };
        assert_eq!(source.line_count(), 2);
        assert_eq!(source.position(10), position);
        assert_eq!(source.offset(position), 10);
    }

    #[test]
    fn an_excerpt_ends_with_the_first_line_of_its_range() {
        let excerpt = Source::new("a", "one\ntwo three\nfour".into()).excerpt(&(8..16));
        assert_eq!(excerpt.text, "two three");
        assert_eq!(&excerpt.text[excerpt.mark], "three");
    }
}
