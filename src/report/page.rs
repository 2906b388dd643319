//! Lines of text with roles instead of colours. Everything bound for a terminal passes through here, and is made visible.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::finding::Severity;
use crate::text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Dim,
    Heading,
    Accent,
    Code,
    Good,
    Warning,
    Error,
    /// The tab that is showing.
    Current,
    /// Letters that match the query.
    Match,
}

impl From<Severity> for Tone {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
            Severity::Note => Self::Dim,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line(Vec<(String, Tone)>);

impl Line {
    pub fn new(text: impl AsRef<str>, tone: Tone) -> Self {
        Self::default().then(text, tone)
    }

    pub fn plain(text: impl AsRef<str>) -> Self {
        Self::new(text, Tone::Plain)
    }

    pub fn then(mut self, text: impl AsRef<str>, tone: Tone) -> Self {
        self.0
            .push((text::visible(text.as_ref()).into_owned(), tone));
        self
    }

    /// Adds a column of exactly `cells`.
    pub fn column(self, text: impl AsRef<str>, cells: usize, tone: Tone) -> Self {
        self.then(text::pad(&text::visible(text.as_ref()), cells), tone)
    }

    pub fn join(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// `value` out of `max` as a bar of `cells`.
    pub fn bar(self, value: usize, max: usize, cells: usize, tone: Tone) -> Self {
        let full = (value.saturating_mul(cells) / max.max(1))
            .max(usize::from(value > 0))
            .min(cells);
        self.then("█".repeat(full), tone)
            .then("░".repeat(cells - full), Tone::Dim)
    }

    pub fn toned(mut self, tone: Tone) -> Self {
        self.0.iter_mut().for_each(|piece| piece.1 = tone);
        self
    }

    pub fn pieces(&self) -> &[(String, Tone)] {
        &self.0
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(text, _)| text::width(text)).sum()
    }

    /// Cut to `cells`, with an ellipsis if something was dropped.
    pub fn fit(self, cells: usize) -> Self {
        let whole = self.to_string();
        match text::truncate(&whole, cells) {
            std::borrow::Cow::Borrowed(same) if same.len() == whole.len() => self,
            cut => self
                .slice(0..cut.len().saturating_sub('…'.len_utf8()))
                .then(if cells > 0 { "…" } else { "" }, Tone::Dim),
        }
    }

    pub fn wrap(&self, cells: usize) -> Vec<Self> {
        let whole = self.to_string();
        let mut start = 0;
        let row = |row: &str| {
            start += row.len();
            self.slice(start - row.len()..start - row.len() + row.trim_end().len())
        };
        text::wrap(&whole, cells.max(1))
            .into_iter()
            .map(row)
            .collect()
    }

    fn slice(&self, range: std::ops::Range<usize>) -> Self {
        let mut end = 0;
        let part = |(text, tone): &(String, Tone)| {
            let start = end;
            end += text.len();
            let part = text
                .get(range.start.clamp(start, end) - start..range.end.clamp(start, end) - start)?;
            (!part.is_empty()).then(|| (part.to_owned(), *tone))
        };
        Self(self.0.iter().filter_map(part).collect())
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.iter().try_for_each(|(text, _)| out.write_str(text))
    }
}

#[derive(Clone, Debug)]
pub struct Page {
    pub width: usize,
    pub lines: Vec<Line>,
}

impl Page {
    /// For a file or a pipe, where a line is as long as it needs to be.
    pub const UNLIMITED: usize = usize::MAX / 2;

    pub fn new(width: usize) -> Self {
        Self {
            width,
            lines: Vec::new(),
        }
    }

    /// A line as it is, however long.
    pub fn push(&mut self, line: Line) {
        self.lines.push(line);
    }

    pub fn plain(&mut self, text: impl AsRef<str>) {
        self.push(Line::plain(text));
    }

    /// Wraps `body`, and indents its later rows to where it begins.
    pub fn hang(&mut self, lead: Line, body: Line) {
        let indent = lead.width();
        if self.width == Self::UNLIMITED {
            return self.push(lead.join(body));
        }
        let mut lead = Some(lead);
        for row in body.wrap(self.width.saturating_sub(indent).max(8)) {
            self.push(
                lead.take()
                    .unwrap_or_else(|| Line::plain(" ".repeat(indent)))
                    .join(row),
            );
        }
    }

    /// Wraps each line of `text`.
    pub fn paragraph(&mut self, indent: usize, text: &str, tone: Tone) {
        text.lines()
            .for_each(|line| self.hang(Line::plain(" ".repeat(indent)), Line::new(line, tone)));
    }

    /// One blank line, unless there is one already or nothing yet.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| line.width() > 0) {
            self.push(Line::default());
        }
    }

    pub fn heading(&mut self, title: &str) {
        self.gap();
        self.push(Line::new(title, Tone::Heading));
    }

    pub fn diff(&mut self, diff: &str) {
        for line in diff.lines() {
            let tone = match line.bytes().next() {
                Some(b'+') => Tone::Good,
                Some(b'-') => Tone::Error,
                Some(b'@') => Tone::Dim,
                Some(b'=') => Tone::Heading,
                _ => Tone::Plain,
            };
            let (sign, rest) = line.split_at(line.ceil_char_boundary(1));
            self.hang(
                Line::new(sign, tone),
                Line::new(text::first_chars(rest, 4000), tone),
            );
        }
    }

    pub fn write(&self, out: &mut dyn Write, in_colour: bool) -> io::Result<()> {
        for line in &self.lines {
            for (text, tone) in line.pieces() {
                let style = if in_colour { ansi(*tone) } else { Style::new() };
                write!(out, "{style}{text}{style:#}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

fn ansi(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Strong | Tone::Current | Tone::Match => Style::new().bold(),
        Tone::Dim => Style::new().dimmed(),
        Tone::Heading => AnsiColor::Cyan.on_default().bold(),
        Tone::Accent => AnsiColor::Cyan.on_default(),
        Tone::Code => AnsiColor::Magenta.on_default(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Warning => AnsiColor::Yellow.on_default(),
        Tone::Error => AnsiColor::Red.on_default(),
    }
}
