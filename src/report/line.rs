//! One line of text that is safe to send to a terminal.
//!
//! Skills are untrusted, and their text may hold escape sequences or invisible characters. The
//! only way to put text into a [`Line`] draws each of those as a visible mark, and all that
//! skilltop shows is made of lines.

use std::fmt;
use std::ops::Range;

use super::tone::Tone;
use crate::text;

const ELLIPSIS: &str = "…";

/// A row of pieces of text, each with its own [`Tone`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pieces: Vec<(String, Tone)>,
}

impl Line {
    pub fn new(text: impl AsRef<str>, tone: Tone) -> Self {
        Self::default().then(text, tone)
    }

    pub fn plain(text: impl AsRef<str>) -> Self {
        Self::new(text, Tone::Plain)
    }

    /// A line of nothing but `cells` blanks, to indent another with.
    pub fn indent(cells: usize) -> Self {
        Self::plain(" ".repeat(cells))
    }

    /// Fills rows of `cells` with `parts`. A row is broken only between two of them.
    pub fn side_by_side(parts: Vec<Self>, cells: usize) -> Vec<Self> {
        const GAP: usize = 2;
        let mut rows: Vec<Self> = Vec::new();
        for part in parts {
            match rows.pop_if(|row| row.width() + GAP + part.width() <= cells) {
                Some(row) => rows.push(row.join(Self::indent(GAP)).join(part)),
                None => rows.push(part),
            }
        }
        rows
    }

    /// Adds `text` at the end, with its hidden characters made visible.
    pub fn then(mut self, text: impl AsRef<str>, tone: Tone) -> Self {
        let visible = text::visible(text.as_ref());
        self.pieces.push((visible.into_owned(), tone));
        self
    }

    /// Adds `text` at the end, cut or padded to exactly `cells`.
    pub fn column(self, text: impl AsRef<str>, cells: usize, tone: Tone) -> Self {
        // A hidden character's mark takes room, so it is drawn before the text is measured.
        let visible = text::visible(text.as_ref());
        self.then(text::pad(&visible, cells), tone)
    }

    /// Adds a bar of `cells` that shows `value` out of `max`. Only zero leaves it empty.
    pub fn bar(self, value: usize, max: usize, cells: usize, tone: Tone) -> Self {
        let share = value.saturating_mul(cells) / max.max(1);
        let least = usize::from(value > 0);
        let filled = share.max(least).min(cells);
        self.then("█".repeat(filled), tone)
            .then("░".repeat(cells - filled), Tone::Dim)
    }

    /// Adds all of `other` at the end.
    pub fn join(mut self, other: Self) -> Self {
        self.pieces.extend(other.pieces);
        self
    }

    /// The same text, all in one tone.
    pub fn toned(mut self, tone: Tone) -> Self {
        for (_, piece_tone) in &mut self.pieces {
            *piece_tone = tone;
        }
        self
    }

    pub fn pieces(&self) -> &[(String, Tone)] {
        &self.pieces
    }

    /// How many cells of a terminal it takes.
    pub fn width(&self) -> usize {
        self.pieces.iter().map(|(text, _)| text::width(text)).sum()
    }

    /// Cuts it to `cells`, ending in an ellipsis if something was dropped.
    pub fn fit(self, cells: usize) -> Self {
        let whole = self.to_string();
        let cut = text::truncate(&whole, cells);
        if cut == whole {
            return self;
        }
        match cut.strip_suffix(ELLIPSIS) {
            Some(kept) => self.slice(0..kept.len()).then(ELLIPSIS, Tone::Dim),
            None => Self::default(),
        }
    }

    /// Breaks it into rows of at most `cells`, without blanks at their ends.
    pub fn wrap(&self, cells: usize) -> Vec<Self> {
        let whole = self.to_string();
        let mut rows = Vec::new();
        let mut start = 0;
        for row in text::wrap(&whole, cells.max(1)) {
            // Only the first row keeps its indent.
            let indent = if start == 0 {
                0
            } else {
                row.len() - row.trim_start_matches(' ').len()
            };
            if start == 0 || indent < row.len() {
                rows.push(self.slice(start + indent..start + row.trim_end().len()));
            }
            start += row.len();
        }
        rows
    }

    /// How many bytes all its pieces have together.
    pub fn byte_count(&self) -> usize {
        self.pieces.iter().map(|(text, _)| text.len()).sum()
    }

    /// The same text, with the bytes at `range` in another tone.
    pub fn marked(&self, range: Range<usize>, tone: Tone) -> Self {
        self.slice(0..range.start)
            .join(self.slice(range.clone()).toned(tone))
            .join(self.slice(range.end..usize::MAX))
    }

    /// The part at `range`, which counts the bytes of all pieces together.
    pub(super) fn slice(&self, range: Range<usize>) -> Self {
        let mut pieces = Vec::new();
        let mut piece_start = 0;
        for (text, tone) in &self.pieces {
            let start = range.start.saturating_sub(piece_start).min(text.len());
            let end = range.end.saturating_sub(piece_start).min(text.len());
            if let Some(part) = text.get(start..end)
                && !part.is_empty()
            {
                pieces.push((part.to_owned(), *tone));
            }
            piece_start += text.len();
        }
        Self { pieces }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (text, _) in &self.pieces {
            formatter.write_str(text)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_tones() -> Line {
        Line::new("one two", Tone::Good).then(" three", Tone::Error)
    }

    #[test]
    fn an_escape_sequence_becomes_visible() {
        assert_eq!(Line::plain("\x1b[2J").to_string(), "␛[2J");
    }

    #[test]
    fn a_cut_line_keeps_its_tones() {
        let expected = Line::new("one two", Tone::Good)
            .then(" t", Tone::Error)
            .then("…", Tone::Dim);
        assert_eq!(two_tones().fit(10), expected);
        assert_eq!(two_tones().fit(13), two_tones());
        assert_eq!(two_tones().fit(0).width(), 0);
    }

    #[test]
    fn wrapped_rows_keep_their_tones() {
        let expected = [
            Line::new("one two", Tone::Good),
            Line::new("three", Tone::Error),
        ];
        assert_eq!(two_tones().wrap(8), expected);
    }
}
