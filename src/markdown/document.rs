//! One text file of a skill, with its parse if it is Markdown.

use std::ops::Range;
use std::sync::OnceLock;

use super::delimiters;
use super::lines::LineKind;
use super::markers::{self, ListItem};
use super::outline::Outline;
use crate::text::{Pattern, Source};

const MARKDOWN_EXTENSIONS: [&str; 3] = ["md", "markdown", "mdx"];

/// One text file of a skill.
#[derive(Debug, Default)]
pub struct Document {
    pub source: Source,
    /// Where the Markdown begins. It is `None` for a file that is not Markdown.
    body_start: Option<usize>,
    outline: OnceLock<Outline>,
}

impl Document {
    /// Takes the text of a file, which is Markdown if `name` says so.
    pub fn new(name: &str, text: String) -> Self {
        Self {
            body_start: is_markdown(name).then(|| delimiters::body_start(&text)),
            source: Source::new(name, text),
            outline: OnceLock::new(),
        }
    }

    /// Takes a file as Markdown whatever its name, and all before `body_start` as frontmatter.
    pub fn with_body_start(name: &str, text: String, body_start: usize) -> Self {
        Self {
            source: Source::new(name, text),
            body_start: Some(body_start),
            outline: OnceLock::new(),
        }
    }

    /// The parse of the text, which is made on first use. It is empty unless the file is Markdown.
    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| match self.body_start {
            Some(body_start) => Outline::new(&self.source, body_start),
            None => Outline::default(),
        })
    }

    /// Where the Markdown begins. It is `None` for a file that is not Markdown.
    pub fn markdown_start(&self) -> Option<usize> {
        self.body_start
    }

    /// The file's path from the skill's folder.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub fn is_markdown(&self) -> bool {
        is_markdown(self.name())
    }

    /// Each place where the text holds exactly `needle`, in order and without overlaps.
    pub fn occurrences<'a>(&'a self, needle: &'a str) -> impl Iterator<Item = Range<usize>> {
        let starts = memchr::memmem::find_iter(self.text().as_bytes(), needle);
        starts.map(|start| start..start + needle.len())
    }

    /// The kind of the line that holds the byte at `offset`.
    pub fn kind_at(&self, offset: usize) -> LineKind {
        self.outline().kind(self.source.line_at(offset))
    }

    /// One line of [`Outline::bare`]: its inline code is blanked, and all of it unless it is prose.
    pub fn bare_line(&self, line: usize) -> &str {
        let range = self.source.line_range(line);
        self.outline().bare.get(range).unwrap_or_default()
    }

    /// The index and text of each prose line among `lines`.
    pub fn prose(&self, lines: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
        lines
            .filter(|line| self.outline().kind(*line) == LineKind::Prose)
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

    /// Whether `line` is one of the outline's headings.
    pub fn is_heading(&self, line: usize) -> bool {
        let heading = self.outline().heading_above(line);
        heading.is_some_and(|heading| heading.line == line)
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
        self.outline().kind(line) == LineKind::Prose
            && !text.trim().is_empty()
            && !text.starts_with('#')
    }

    /// Where each `**strong**` text in prose is, with its asterisks. Each call searches the file.
    pub fn strong_ranges(&self) -> impl Iterator<Item = Range<usize>> {
        static STRONG: Pattern = Pattern::new(r"\*\*[^*\n]+\*\*");
        STRONG.find_all(&self.outline().bare)
    }
}

/// Whether a file of this name is Markdown, going by its extension.
pub fn is_markdown(name: &str) -> bool {
    let Some((_, extension)) = name.rsplit_once('.') else {
        return false;
    };
    MARKDOWN_EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn markdown(text: &str) -> Document {
        Document::new("a.md", text.to_owned())
    }

    #[test]
    fn only_markdown_files_have_prose() {
        for (name, kind) in [
            ("a.md", LineKind::Prose),
            ("a.MDX", LineKind::Prose),
            ("a.py", LineKind::Fence),
            ("md", LineKind::Fence),
        ] {
            assert_eq!(Document::new(name, "a".to_owned()).kind_at(0), kind);
        }
    }

    #[test]
    fn markers_are_located_in_the_file() {
        let document = markdown("a\n  - b\n > c\n");
        assert_eq!(document.list_item(0), None);
        assert_eq!(document.list_item(1).unwrap().marker_range, 4..5);
        assert_eq!(document.quote_marker(2), Some(9..10));
    }

    #[test]
    fn a_paragraph_ends_at_a_heading_an_item_or_a_blank_line() {
        let document = markdown("# Title\na\nb\n- c\n  d\n\ne\n");
        assert_eq!(document.paragraph_around(2), 1..3);
        assert_eq!(document.paragraph_around(4), 3..5);
    }

    #[test]
    fn a_long_paragraph_is_cut_short() {
        assert_eq!(markdown(&"a\n".repeat(100)).paragraph_around(50), 42..58);
    }

    #[test]
    fn asterisks_in_code_are_not_strong_text() {
        let document = markdown("**a** `**b**`\n```\n**c**\n```\n");
        let strong = document.strong_ranges();
        let texts: Vec<_> = strong.map(|range| &document.text()[range]).collect();
        assert_eq!(texts, ["**a**"]);
    }
}
