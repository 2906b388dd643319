//! One text file, with its parse if it is Markdown.

use std::ops::Range;

use super::lines::LineKind;
use super::markers::{self, ListItem};
use super::outline::Outline;
use crate::text::{Pattern, Source};

/// One text file of a skill.
#[derive(Debug, Default)]
pub struct Document {
    pub source: Source,
    /// Empty unless the file is Markdown.
    pub outline: Outline,
}

impl Document {
    pub fn new(name: &str, text: String) -> Self {
        let source = Source::new(name, text);
        let outline = if is_markdown(name) {
            Outline::new(&source, body_start(&source.text))
        } else {
            Outline::default()
        };
        Self { source, outline }
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub fn is_markdown(&self) -> bool {
        is_markdown(self.name())
    }

    pub fn kind_at(&self, offset: usize) -> LineKind {
        self.outline.kind(self.source.line_at(offset))
    }

    /// A line with its inline code blanked; all blank unless it is prose.
    pub fn bare_line(&self, index: usize) -> &str {
        self.outline
            .bare
            .get(self.source.line_range(index))
            .unwrap_or_default()
    }

    /// The first match of `pattern` on each line of bare prose that holds one of `cues`, which are offsets in order.
    /// Finding the rarest part of every match is much faster than running the pattern over the whole file.
    pub fn find_in_prose(
        &self,
        cues: impl IntoIterator<Item = usize>,
        pattern: &Pattern,
    ) -> impl Iterator<Item = Range<usize>> {
        let bare = &self.outline.bare;
        let lines = self.source.lines_holding(cues.into_iter());
        lines.filter_map(|line| {
            pattern
                .find(&bare[line.clone()])
                .map(|it| line.start + it.start..line.start + it.end)
        })
    }

    /// The index and text of each prose line among `lines`.
    pub fn prose(&self, lines: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
        lines
            .filter(|line| self.outline.kind(*line) == LineKind::Prose)
            .map(|line| (line, self.source.line(line)))
    }
}

/// What a line opens with. These look at the line's text alone, so they also answer for a line in
/// a fence or a comment; [`Outline::kind`] tells whether it is prose. `line` counts from 0.
impl Document {
    /// The list item that begins on `line`.
    pub fn list_item(&self, line: usize) -> Option<ListItem<'_>> {
        let range = self.source.line_range(line);
        ListItem::parse(self.source.line(line), range.start)
    }

    /// Whether `line` opens with `|`.
    pub fn is_table_row(&self, line: usize) -> bool {
        markers::is_table_row(self.source.line(line))
    }

    /// Whether `line` is the `|---|---|` under a table's header.
    pub fn is_table_rule(&self, line: usize) -> bool {
        markers::is_table_rule(self.source.line(line))
    }

    /// Whether `line` opens with `>`.
    pub fn is_quote(&self, line: usize) -> bool {
        self.quote_marker(line).is_some()
    }

    /// Where in the file the `>` that opens `line` is.
    pub fn quote_marker(&self, line: usize) -> Option<Range<usize>> {
        let column = markers::quote_marker(self.source.line(line))?;
        let start = self.source.line_range(line).start + column;
        Some(start..start + 1)
    }

    /// Whether `line` opens with `**`.
    pub fn opens_in_bold(&self, line: usize) -> bool {
        markers::opens_in_bold(self.source.line(line))
    }

    /// Whether `line` begins an item in the wide sense: a list item, a table row, or a line that
    /// opens in bold. Authors use all three to list things.
    pub fn opens_item(&self, line: usize) -> bool {
        let text = self.source.line(line);
        markers::is_list_item(text) || markers::is_table_row(text) || markers::opens_in_bold(text)
    }

    /// The lines of the paragraph or item around `line`, as far as a few lines each way.
    pub fn paragraph_around(&self, line: usize) -> Range<usize> {
        // Without a bound, a file that is one long paragraph would take quadratic time.
        const REACH: usize = 8;
        let mut start = line;
        let earliest = line.saturating_sub(REACH);
        while start > earliest && !self.opens_item(start) && self.is_running_text(start - 1) {
            start -= 1;
        }
        let mut end = line + 1;
        while end < line + REACH && !self.opens_item(end) && self.is_running_text(end) {
            end += 1;
        }
        start..end
    }

    /// Whether `line` is prose that is neither blank nor a heading.
    fn is_running_text(&self, line: usize) -> bool {
        let text = self.source.line(line);
        self.outline.kind(line) == LineKind::Prose
            && !text.trim().is_empty()
            && !text.starts_with('#')
    }

    /// Where each `**strong**` text in prose is, with its asterisks. Each call searches the file.
    pub fn strong_ranges(&self) -> impl Iterator<Item = Range<usize>> {
        static STRONG: Pattern = Pattern::new(r"\*\*[^*\n]+\*\*");
        STRONG.find_all(&self.outline.bare)
    }
}

pub fn is_markdown(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| {
        ["md", "markdown", "mdx"]
            .iter()
            .any(|it| end.eq_ignore_ascii_case(it))
    })
}

/// Where the Markdown of a bundled file begins. There, `---` may just be a rule, so only a closed block of keys counts.
fn body_start(text: &str) -> usize {
    static OPENING: Pattern = Pattern::new(r"\A---[ \t]*\n[\w-]+:");
    if !text.starts_with("---") || !OPENING.is_match(text) {
        return 0;
    }
    let mut end = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        end += line.len();
        if index > 0 && line.trim_end() == "---" {
            return end;
        }
    }
    0
}
