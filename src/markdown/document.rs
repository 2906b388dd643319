//! One text file, with its parse if it is Markdown.

use std::ops::Range;

use super::lines::LineKind;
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
