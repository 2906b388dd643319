//! Decides what each construct of Markdown looks like.
//!
//! The audit's outline sorts lines as a model would. Nesting, emphasis and tables need CommonMark's
//! own reading, so this follows the events of pulldown-cmark.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::passage::{Passage, Shape};
use super::table::{TableColumn, TableRow};
use super::writer::{Container, PassageWriter};
use crate::markdown::Document;
use crate::report::line::Line;
use crate::report::page::Page;
use crate::report::tone::Tone;
use crate::text::Source;

/// The document as it is read. `tones` has one for each byte of its code and its frontmatter.
pub fn rendered(document: &Document, tones: &[Tone]) -> Vec<Passage> {
    match document.markdown_start() {
        Some(start) => render(&document.source, start, tones),
        None => numbered(document, tones),
    }
}

/// Each line of the document as it is written, after its number.
pub fn numbered(document: &Document, tones: &[Tone]) -> Vec<Passage> {
    let source = &document.source;
    let digits = source.line_count().to_string().len();
    let mut writer = PassageWriter::new(source, tones);
    for index in 0..source.line_count() {
        let range = source.line_range(index);
        writer.containers = vec![Container {
            marker: Some(Line::new(format!("{:>digits$} ", index + 1), Tone::Dim)),
            indent: Line::indent(digits + 1),
        }];
        writer.written_to = range.start;
        writer.open();
        writer.copy_in_tones(range.end);
        writer.end_passage();
    }
    writer.passages
}

/// Writes a short text, such as a description.
pub fn write_markdown(page: &mut Page, text: &str) {
    for passage in render(&Source::new("", text.to_owned()), 0, &[]) {
        page.lines.extend(passage.rows(&passage.text, page.width));
    }
}

fn render(source: &Source, start: usize, tones: &[Tone]) -> Vec<Passage> {
    let mut renderer = Renderer {
        writer: PassageWriter::new(source, tones),
        open_tones: Vec::new(),
        link_starts: Vec::new(),
        is_in_code: false,
        cells: Vec::new(),
        table_rows: Vec::new(),
    };
    renderer.writer.copy_lines(0..start, &Shape::Text, None);
    renderer.writer.end_passage();
    for (event, range) in
        Parser::new_ext(&source.text[start..], Options::ENABLE_TABLES).into_offset_iter()
    {
        renderer.on_event(event, start + range.start..start + range.end);
    }
    renderer.writer.catch_up(source.text.len());
    renderer.writer.end_passage();
    renderer.writer.passages
}

struct Renderer<'a> {
    writer: PassageWriter<'a>,
    /// The tones of the headings, emphases and links that are open, the innermost last.
    open_tones: Vec<Tone>,
    /// For each open link, where its text begins in the passage, and its target.
    link_starts: Vec<(usize, String)>,
    is_in_code: bool,
    /// Where each cell of the open row of a table begins.
    cells: Vec<usize>,
    /// The finished rows of the open table: the index of each one's passage, and its cells.
    table_rows: Vec<(usize, Vec<Range<usize>>)>,
}

impl<'a> Renderer<'a> {
    fn text(&self, range: Range<usize>) -> &'a str {
        self.writer.source.text.get(range).unwrap_or_default()
    }

    fn tone(&self) -> Tone {
        self.open_tones.last().copied().unwrap_or_default()
    }

    fn on_event(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.on_start(tag, range),
            Event::End(tag) => self.on_end(tag, range),
            Event::Text(_) if self.is_in_code => self.writer.copy_lines(range, &Shape::Code, None),
            Event::Html(_) => self
                .writer
                .copy_lines(range, &Shape::Text, Some(Tone::Italic)),
            Event::InlineHtml(_) => self.writer.copy(range, Tone::Warning),
            Event::Code(code) => self.copy_code_span(range, &code),
            Event::SoftBreak | Event::HardBreak => {
                self.writer.catch_up(range.end);
                // Authors list "**Key:** value" on lines of their own, without a list.
                let starts_with_key = self.writer.source.text[range.end..].starts_with("**");
                if event == Event::HardBreak || starts_with_key {
                    self.writer.end_passage();
                } else {
                    self.writer.add(" ", Tone::Plain);
                }
            }
            Event::Rule => {
                self.begin_block(range.start);
                self.writer.add_shape(Shape::Rule);
            }
            _ => self.writer.copy(range, self.tone()),
        }
    }

    /// Copies a code span without its backticks. It becomes a link, since it may name a file.
    fn copy_code_span(&mut self, range: Range<usize>, code: &str) {
        let written = self.text(range.clone());
        let ticks = written.len() - written.trim_start_matches('`').len();
        self.writer.catch_up(range.start);
        let start = self.writer.length;
        self.writer
            .copy(range.start + ticks..range.end - ticks, Tone::Code);
        self.writer.add_link(start, code.to_owned());
    }

    /// Ends the passage before, and keeps a blank line that the author left.
    fn begin_block(&mut self, offset: usize) {
        self.writer.end_passage();
        self.writer.catch_up(offset);
        let source = self.writer.source;
        let line_above = source.line_at(offset).checked_sub(1);
        if line_above.is_some_and(|above| source.line(above).trim_matches([' ', '>']).is_empty()) {
            self.writer.add_blank();
        }
    }

    fn begin_indented(&mut self, offset: usize, indent: Line) {
        self.begin_block(offset);
        self.writer.containers.push(Container {
            marker: None,
            indent,
        });
    }

    fn on_start(&mut self, tag: Tag, range: Range<usize>) {
        match tag {
            Tag::Heading { level, .. } => {
                self.begin_block(range.start);
                self.writer.add_blank();
                let level = level as usize;
                self.writer.open().shape = Shape::Heading(level);
                if level > 1 {
                    self.writer
                        .add(&format!("{} ", "#".repeat(level)), Tone::Dim);
                }
                self.open_tones.push(if level <= 2 {
                    Tone::Heading
                } else {
                    Tone::Strong
                });
            }
            Tag::BlockQuote(_) => self.begin_indented(range.start, Line::new("▎ ", Tone::Accent)),
            Tag::HtmlBlock => self.begin_indented(range.start, Line::new("┆ ", Tone::Warning)),
            Tag::CodeBlock(_) => {
                self.begin_indented(range.start, Line::new("│ ", Tone::Dim));
                self.is_in_code = true;
            }
            Tag::Item => self.begin_item(range),
            Tag::Emphasis => self.begin_emphasis(range, Tone::Italic),
            Tag::Strong => self.begin_emphasis(range, Tone::Strong),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.writer.catch_up(range.start);
                self.link_starts
                    .push((self.writer.length, dest_url.to_string()));
                self.open_tones.push(Tone::Accent);
            }
            Tag::TableHead | Tag::TableRow => {
                self.writer.catch_up(range.start);
                self.writer.is_in_table = true;
                self.open_tones.push(if tag == Tag::TableHead {
                    Tone::Strong
                } else {
                    Tone::Plain
                });
            }
            Tag::TableCell => {
                self.writer.add(" ", Tone::Plain);
                self.cells.push(self.writer.length);
            }
            _ => self.begin_block(range.start),
        }
    }

    fn begin_item(&mut self, range: Range<usize>) {
        let written = self
            .text(range.clone())
            .trim_start_matches([' ', '\t', '\n']);
        let marker_start = range.end - written.len();
        self.begin_block(marker_start);
        let digits = written.bytes().take_while(u8::is_ascii_digit).count();
        let marker = if digits == 0 {
            "• ".to_owned()
        } else {
            format!("{}. ", &written[..digits])
        };
        let marker = Line::new(marker, Tone::Accent);
        self.writer.written_to = self.writer.written_to.max(marker_start + digits);
        self.writer.containers.push(Container {
            indent: Line::indent(marker.width()),
            marker: Some(marker),
        });
    }

    /// The stars of `**/*.ts` and the underscores of `__init__.py` are no emphasis, and must stay.
    fn begin_emphasis(&mut self, range: Range<usize>, tone: Tone) {
        let inside = self.text(range.clone()).trim_matches(['*', '_']);
        let after = &self.writer.source.text[range.end..];
        let has_extension = after
            .strip_prefix('.')
            .is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        if has_extension || inside.ends_with('/') {
            self.writer.copy(range, self.tone());
        }
        self.open_tones.push(tone);
    }

    fn on_end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong => {
                self.open_tones.pop();
            }
            TagEnd::Link | TagEnd::Image => self.end_link(range),
            TagEnd::TableCell => {}
            TagEnd::TableHead | TagEnd::TableRow => self.end_row(range),
            TagEnd::Table => self.end_table(),
            TagEnd::Item | TagEnd::BlockQuote(_) | TagEnd::HtmlBlock | TagEnd::CodeBlock => {
                // An empty item still shows its number.
                let innermost = self.writer.containers.last();
                if innermost.is_some_and(|container| container.marker.is_some()) {
                    self.writer.open();
                }
                self.writer.end_passage();
                self.writer.containers.pop();
                self.is_in_code = false;
            }
            _ => {
                self.writer.end_passage();
                self.open_tones.clear();
            }
        }
    }

    /// The target follows the text, unless the text is the target.
    fn end_link(&mut self, range: Range<usize>) {
        self.open_tones.pop();
        let Some((start, target)) = self.link_starts.pop() else {
            return;
        };
        self.writer.add_link(start, target.clone());
        let tail = self
            .text(self.writer.written_to..range.end)
            .trim_start_matches([']', '>', '*', '_', '`']);
        let tail_start = range.end - tail.len();
        let is_repeat = tail.trim_matches(['(', ')']) == target
            && self.text(range.start..tail_start).contains(&target);
        if is_repeat {
            self.writer.written_to = self.writer.written_to.max(range.end);
        } else if !tail.is_empty() {
            self.writer.add(" ", Tone::Plain);
            self.writer.copy(tail_start..range.end, Tone::Dim);
        }
    }

    fn end_row(&mut self, range: Range<usize>) {
        // The parser drops the cells for which there is no column. They join the last one.
        self.writer.catch_up(range.end);
        let ends = self
            .cells
            .iter()
            .skip(1)
            .map(|next| next - 1)
            .chain([self.writer.length]);
        let cells = self
            .cells
            .iter()
            .zip(ends)
            .map(|(start, end)| *start..end)
            .collect();
        self.table_rows.push((self.writer.passages.len(), cells));
        self.writer.open();
        self.writer.end_passage();
        self.writer.is_in_table = false;
        self.cells.clear();
        self.open_tones.clear();
    }

    fn end_table(&mut self) {
        let mut columns: Vec<TableColumn> = Vec::new();
        for (passage, cells) in &self.table_rows {
            for (index, cell) in cells.iter().enumerate() {
                let cell = self.writer.passages[*passage].text.slice(cell.clone());
                match columns.get_mut(index) {
                    Some(column) => column.width = column.width.max(cell.width()),
                    None => columns.push(TableColumn {
                        width: cell.width().max(1),
                        heading: cell,
                    }),
                }
            }
        }
        let columns: Arc<[TableColumn]> = columns.into();
        for (index, (passage, cells)) in self.table_rows.drain(..).enumerate() {
            self.writer.passages[passage].shape = Shape::TableRow(TableRow {
                columns: Arc::clone(&columns),
                cells,
                is_head: index == 0,
            });
        }
    }
}
