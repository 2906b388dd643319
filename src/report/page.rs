//! A list of lines, laid out for a screen of some width.

use std::io::{self, Write};

use super::line::Line;
use super::tone::Tone;
use crate::text;

/// However deep the indent, wrapped text gets at least this many cells.
const MIN_WRAP_WIDTH: usize = 8;

/// A minified file is one huge line, and a diff shows only this much of it.
const MAX_DIFF_LINE_CHARS: usize = 4000;

/// What a report is written to. The commands print it, and the browser draws it.
#[derive(Clone, Debug)]
pub struct Page {
    /// The width in cells that text is wrapped to.
    pub width: usize,
    pub lines: Vec<Line>,
}

impl Page {
    /// The width of a file or a pipe, where a line is as long as it needs to be.
    pub const UNLIMITED: usize = usize::MAX / 2;

    /// The width of the labels that [`Page::field`] writes.
    pub const LABEL_WIDTH: usize = 13;

    pub fn new(width: usize) -> Self {
        Self {
            width,
            lines: Vec::new(),
        }
    }

    /// Whether it is bound for a screen, and so has a width to keep within.
    pub fn is_limited(&self) -> bool {
        self.width < Self::UNLIMITED
    }

    /// Adds a line as it is, however long.
    pub fn push(&mut self, line: Line) {
        self.lines.push(line);
    }

    /// Adds a line of plain text as it is, however long.
    pub fn plain(&mut self, text: impl AsRef<str>) {
        self.push(Line::plain(text));
    }

    /// Adds a line, wrapped to the page's width.
    pub fn wrapped(&mut self, line: Line) {
        self.hang(Line::default(), line);
    }

    /// Adds `lead` and then `body`, which is wrapped with a hanging indent as wide as `lead`.
    pub fn hang(&mut self, lead: Line, body: Line) {
        if !self.is_limited() {
            self.push(lead.join(body));
            return;
        }
        let indent = lead.width();
        let room = self.width.saturating_sub(indent).max(MIN_WRAP_WIDTH);
        let mut rows = body.wrap(room).into_iter();
        if let Some(first) = rows.next() {
            self.push(lead.join(first));
        }
        for row in rows {
            self.push(Line::indent(indent).join(row));
        }
    }

    /// Adds a label and its value. The values of all fields line up.
    pub fn field(&mut self, label: &str, value: Line) {
        let label = Line::default().column(label, Self::LABEL_WIDTH, Tone::Dim);
        self.hang(label, value);
    }

    /// Adds a label and a value of several rows. Only the first row has the label.
    pub fn field_of_rows(&mut self, label: &str, rows: impl IntoIterator<Item = Line>) {
        for (index, row) in rows.into_iter().enumerate() {
            self.field(if index == 0 { label } else { "" }, row);
        }
    }

    /// Adds a label and some values side by side. A row is broken only between two of them.
    pub fn field_of_parts(&mut self, label: &str, parts: Vec<Line>) {
        let room = self.width.saturating_sub(Self::LABEL_WIDTH);
        self.field_of_rows(label, Line::side_by_side(parts, room));
    }

    /// Adds `parts` side by side, indented. A part is wrapped only if no row could hold it.
    pub fn side_by_side(&mut self, indent: usize, parts: Vec<Line>) {
        for row in Line::side_by_side(parts, self.width.saturating_sub(indent)) {
            self.hang(Line::indent(indent), row);
        }
    }

    /// Adds each line of `text`, indented and wrapped.
    pub fn paragraph(&mut self, indent: usize, text: &str, tone: Tone) {
        for line in text.lines() {
            self.hang(Line::indent(indent), Line::new(line, tone));
        }
    }

    /// Adds a blank line, unless the page is empty or already ends in one.
    pub fn gap(&mut self) {
        let ends_in_text = self.lines.last().is_some_and(|line| line.width() > 0);
        if ends_in_text {
            self.push(Line::default());
        }
    }

    /// Adds a title with a blank line above it.
    pub fn heading(&mut self, title: &str) {
        self.gap();
        self.push(Line::new(title, Tone::Heading));
    }

    /// Adds a unified diff, with each line in the tone of its sign.
    pub fn diff(&mut self, diff: &str) {
        for line in diff.lines() {
            let (sign, rest) = line.split_at(line.ceil_char_boundary(1));
            let tone = match sign {
                "+" => Tone::Good,
                "-" => Tone::Error,
                "@" => Tone::Dim,
                "=" => Tone::Heading,
                _ => Tone::Plain,
            };
            let rest = text::first_chars(rest, MAX_DIFF_LINE_CHARS);
            self.hang(Line::new(sign, tone), Line::new(rest, tone));
        }
    }

    /// Writes the text alone.
    pub fn write_plain(&self, out: &mut impl Write) -> io::Result<()> {
        for line in &self.lines {
            writeln!(out, "{line}")?;
        }
        Ok(())
    }

    /// Writes the text with ANSI colours.
    pub fn write_coloured(&self, out: &mut impl Write) -> io::Result<()> {
        for line in &self.lines {
            for (text, tone) in line.pieces() {
                let style = tone.ansi_style();
                write!(out, "{style}{text}{style:#}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
