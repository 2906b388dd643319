//! A named text, and the conversions between its byte offsets and the positions that people read.

use std::ops::Range;

use super::mask;

/// Both count from 1; the column is in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// `end` is just past the last character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: Position,
    pub end: Position,
}

/// Part of one line, with secrets masked, and the bytes of it that matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    pub text: String,
    pub mark: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The path from the skill's folder, with `/`.
    pub name: String,
    pub text: String,
    starts: Vec<usize>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: String) -> Self {
        let ends = || memchr::memchr_iter(b'\n', text.as_bytes());
        let mut starts = Vec::with_capacity(ends().count() + 1);
        starts.push(0);
        for end in ends() {
            starts.push(end + 1);
        }
        Self {
            name: name.into(),
            text,
            starts,
        }
    }

    /// A final newline opens no further line.
    pub fn line_count(&self) -> usize {
        self.starts.len() - usize::from(self.starts.last() == Some(&self.text.len()))
    }

    /// The index, from 0, of the line that holds `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.starts
            .partition_point(|start| *start <= offset)
            .saturating_sub(1)
    }

    /// The bytes of a line without its newline; empty past the end.
    pub fn line_range(&self, index: usize) -> Range<usize> {
        let start = self.starts.get(index).copied().unwrap_or(self.text.len());
        start
            ..self
                .starts
                .get(index + 1)
                .map_or(self.text.len(), |next| next - 1)
    }

    pub fn line(&self, index: usize) -> &str {
        &self.text[self.line_range(index)]
    }

    pub fn line_around(&self, offset: usize) -> Range<usize> {
        self.line_range(self.line_at(offset))
    }

    /// The lines that hold `places`, which are in order, each line once.
    pub fn lines_holding(
        &self,
        places: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        let mut next = 0;
        places.filter_map(move |at| {
            (at >= next)
                .then(|| self.line_around(at))
                .inspect(|line| next = line.end + 1)
        })
    }

    /// Up to `reach` bytes of the same line on each side of `range`.
    pub fn context(&self, range: &Range<usize>, reach: usize) -> (&str, &str) {
        let start = self
            .line_around(range.start)
            .start
            .max(range.start.saturating_sub(reach));
        let end = self.line_around(range.end).end.min(range.end + reach);
        let text = &self.text;
        (
            &text[text.ceil_char_boundary(start)..range.start],
            &text[range.end..text.floor_char_boundary(end)],
        )
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_at(offset);
        Position {
            line: line + 1,
            column: self.text[self.line_range(line).start..offset]
                .chars()
                .count()
                + 1,
        }
    }

    pub fn offset(&self, position: Position) -> usize {
        let line = self.line_range(position.line.saturating_sub(1));
        line.start + super::first_chars(&self.text[line], position.column.saturating_sub(1)).len()
    }

    pub fn span(&self, range: &Range<usize>) -> Span {
        Span {
            start: self.position(range.start),
            end: self.position(range.end),
        }
    }

    /// The line where `range` starts, cut to a window around it.
    pub fn excerpt(&self, range: &Range<usize>) -> Excerpt {
        const BEFORE: usize = 100;
        const LENGTH: usize = 240;
        // Masking sees more than is shown, so that the window never cuts a secret out of recognition.
        const MARGIN: usize = 400;
        let text = &self.text;
        let line = self.line_around(range.start);
        let within = |offset: usize| text.floor_char_boundary(offset.clamp(line.start, line.end));
        let start = if line.len() <= LENGTH {
            line.start
        } else {
            within(range.start.saturating_sub(BEFORE))
        };
        let end = within(start + LENGTH);
        let seen = within(start.saturating_sub(MARGIN))..within(end + MARGIN);
        let masked = mask(&text[seen.clone()]);
        let lead = if start > line.start { "…" } else { "" };
        let tail = if end < line.end { "…" } else { "" };
        let shown = format!(
            "{lead}{}{tail}",
            masked[start - seen.start..end - seen.start].trim_end()
        );
        let place = |offset: usize| {
            shown.floor_char_boundary(offset.clamp(start, end) - start + lead.len())
        };
        Excerpt {
            mark: place(range.start)..place(range.end),
            text: shown,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters() {
        let source = Source::new("a", "é\n日本 x\n".into());
        assert_eq!(source.line_count(), 2);
        assert_eq!(source.position(10), Position { line: 2, column: 4 });
        assert_eq!(source.offset(Position { line: 2, column: 4 }), 10);
    }

    #[test]
    fn a_window_that_cuts_a_key_still_masks_it() {
        let source = Source::new(
            "a",
            format!(
                "ghp_{} {} here {}",
                "k7".repeat(18),
                "x".repeat(80),
                "y ".repeat(200)
            ),
        );
        let at = source.text.find("here").unwrap();
        let excerpt = source.excerpt(&(at..at + 4));
        assert_eq!(&excerpt.text[excerpt.mark], "here");
        assert!(excerpt.text.starts_with("…***"), "{}", excerpt.text);
    }
}
