//! The headings, links and inline code in the prose of one Markdown file.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::lines::{self, Fence, LineKind};
use crate::text::Source;

#[derive(Debug, Default)]
pub struct Outline {
    kinds: Vec<LineKind>,
    pub fences: Vec<Fence>,
    /// The lines of each `<example>` block.
    pub examples: Vec<Range<usize>>,
    pub headings: Vec<Heading>,
    pub links: Vec<Link>,
    /// Inline code, with its backticks.
    pub code: Vec<Range<usize>>,
    /// The text with everything but prose blanked, inline code too. Offsets are those of the file.
    pub bare: String,
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub level: usize,
    pub title: String,
    pub line: usize,
    /// The lines under it, up to the next heading of the same or a higher level.
    pub section: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub target: String,
    /// The whole of `[text](target)`.
    pub range: Range<usize>,
    /// Where the target is written.
    pub target_range: Range<usize>,
    pub is_image: bool,
}

impl Outline {
    pub fn new(source: &Source, body_start: usize) -> Self {
        let lines::Lines { kinds, fences, examples } = lines::classify(source, body_start);
        let mut outline = Self { kinds, fences, examples, ..Self::default() };
        let mut bare = source.text.clone().into_bytes();
        for (line, _) in outline.kinds.iter().enumerate().filter(|(_, kind)| **kind != LineKind::Prose) {
            bare[source.line_range(line)].fill(b' ');
        }
        outline.read_inline(source, &flattened(source, bare.clone()));
        for code in &outline.code {
            bare[code.clone()].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
        // Only whole characters were blanked.
        outline.bare = String::from_utf8(bare).unwrap_or_default();
        outline.close_sections(source.line_count());
        outline
    }

    /// A file that is not Markdown has no prose.
    pub fn kind(&self, line: usize) -> LineKind {
        self.kinds.get(line).copied().unwrap_or(LineKind::Fence)
    }

    pub fn code_at(&self, offset: usize) -> Option<&Range<usize>> {
        self.code.get(self.code.partition_point(|code| code.end <= offset)).filter(|code| code.contains(&offset))
    }

    pub fn in_code(&self, offset: usize) -> bool {
        self.code_at(offset).is_some()
    }

    pub fn fence_at(&self, line: usize) -> Option<&Fence> {
        self.fences
            .get(self.fences.partition_point(|fence| fence.lines.end <= line))
            .filter(|it| it.lines.contains(&line))
    }

    /// The nearest heading at or above `line`.
    pub fn heading_above(&self, line: usize) -> Option<&Heading> {
        self.headings[..self.headings.partition_point(|heading| heading.line <= line)].last()
    }

    fn read_inline(&mut self, source: &Source, prose: &str) {
        let mut heading: Option<Heading> = None;
        let mut events = Parser::new_ext(prose, Options::ENABLE_FOOTNOTES).into_offset_iter();
        while let Some((event, range)) = events.next() {
            let is_image = matches!(event, Event::Start(Tag::Image { .. }));
            match event {
                Event::Start(Tag::Heading { level, .. }) => {
                    let line = source.line_at(range.start);
                    // A paragraph that happens to stand above a rule is no title.
                    let is_title = source.line_at(range.end.saturating_sub(1)) <= line + 1;
                    heading =
                        is_title.then(|| Heading { level: level as usize, title: String::new(), line, section: 0..0 });
                }
                Event::End(TagEnd::Heading(_)) => self.headings.extend(heading.take()),
                Event::Text(text) => heading.iter_mut().for_each(|heading| heading.title += &text),
                Event::Code(text) => {
                    heading.iter_mut().for_each(|heading| heading.title += &text);
                    self.code.push(range);
                }
                Event::Start(
                    Tag::Link { link_type, dest_url, id, .. } | Tag::Image { link_type, dest_url, id, .. },
                ) => {
                    let written = match link_type {
                        LinkType::Email => continue,
                        LinkType::Inline | LinkType::Autolink => range.clone(),
                        _ => events.reference_definitions().get(&id).map_or(range.clone(), |it| it.span.clone()),
                    };
                    let found = prose[written.clone()].rfind(&*dest_url).map(|at| written.start + at);
                    let target_range = found.map_or(written, |start| start..start + dest_url.len());
                    self.links.push(Link { target: dest_url.into_string(), range, target_range, is_image });
                }
                _ => {}
            }
        }
    }

    fn close_sections(&mut self, line_count: usize) {
        let mut next_at_level = [line_count; 7];
        for heading in self.headings.iter_mut().rev() {
            heading.section = heading.line + 1..next_at_level[heading.level].max(heading.line + 1);
            next_at_level[heading.level..].fill(heading.line);
        }
    }
}

/// Prose in which the parser sees no indented code, HTML blocks or nested containers, at unchanged offsets.
/// Each such line becomes a block of its own kind, so inline code cannot run from one list item into the next.
fn flattened(source: &Source, mut prose: Vec<u8>) -> String {
    for index in 0..source.line_count() {
        let line = &mut prose[source.line_range(index)];
        let lead = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'>')).count();
        match line.get(lead) {
            None => line.fill(b' '),
            Some(b'<') if !line[lead..].starts_with(b"<http") => line[lead] = b'.',
            Some(b'-' | b'*' | b'+' | b'0'..=b'9') if lead > 3 => line[..2].copy_from_slice(b"- "),
            Some(b'|') if line.get(lead + 1) == Some(&b' ') => line[lead] = b'-',
            _ => {}
        }
        if lead > 3 && lead < line.len() {
            let keep = if line[0] == b'-' { 2 } else { 0 };
            line[keep..lead].fill(b'.');
        }
    }
    String::from_utf8(prose).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_count_wherever_a_model_reads_prose() {
        let text = "# T `c`\n<rules>\n[a](a.md)\n</rules>\n\n      - [b](b.md) `[x](x.md)`\n```\n[y](y.md)\n```\n| ![c][r] |\n\n[r]: c.png\n";
        let source = Source::new("a.md", text.into());
        let outline = Outline::new(&source, 0);
        let targets: Vec<_> = outline.links.iter().map(|link| &text[link.target_range.clone()]).collect();
        assert_eq!(targets, ["a.md", "b.md", "c.png"]);
        assert_eq!(outline.headings[0].title, "T c");
        assert_eq!(outline.bare.len(), text.len());
        assert!(!outline.bare.contains("x.md"));
    }
}
