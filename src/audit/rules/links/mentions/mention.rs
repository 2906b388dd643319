//! One path in a text, and the words that lead up to it.

use std::ops::Range;

use crate::audit::paths::relative::first_part;
use crate::markdown::{Document, LineKind};
use crate::text;

/// How many bytes before a path are read as its sentence.
const MAX_SENTENCE_LENGTH: usize = 300;

/// How many lines above a listed path its introduction is looked for.
const MAX_LIST_LENGTH: usize = 30;

/// How many characters of an introduction are read.
const MAX_INTRODUCTION_LENGTH: usize = 400;

/// A path that is written outside any link.
pub struct PathMention<'a> {
    pub document: &'a Document,
    /// Where the path is, without any variable before it.
    pub range: Range<usize>,
    /// The path, normalized.
    pub path: String,
    /// It follows a host's own variable for the skill's folder, so it surely is the skill's.
    pub is_anchored: bool,
}

impl<'a> PathMention<'a> {
    /// The index of its line.
    pub fn line(&self) -> usize {
        self.document.source.line_at(self.range.start)
    }

    /// Whether it is just a file's name, with nothing to say where that file is.
    pub fn is_bare_name(&self) -> bool {
        !self.path.contains('/') && !self.is_anchored
    }

    /// The first part of the path.
    pub fn top_folder(&self) -> &str {
        first_part(&self.path)
    }

    /// Its sentence, up to where the path begins.
    pub fn sentence_so_far(&self) -> &'a str {
        let source = &self.document.source;
        let paragraph = self.document.paragraph_around(self.line());
        let paragraph_start = source.line_range(paragraph.start).start;
        let start = paragraph_start.max(self.range.start.saturating_sub(MAX_SENTENCE_LENGTH));
        let before = &source.text[source.text.ceil_char_boundary(start)..self.range.start];
        match before.rsplit_once(". ") {
            Some((_, sentence)) => sentence,
            None => before,
        }
    }

    /// The line that introduces the list, table or fence that the path is in.
    pub fn introduction(&self) -> Option<&'a str> {
        let line = self.line();
        if !self.is_listed(line) {
            return None;
        }
        let introduction = (line.saturating_sub(MAX_LIST_LENGTH)..line)
            .rev()
            .find(|above| self.may_introduce(*above))?;
        let text = self.document.source.line(introduction);
        Some(text::first_chars(text, MAX_INTRODUCTION_LENGTH))
    }

    /// Whether `line` is in a list, a table or a fence.
    pub fn is_listed(&self, line: usize) -> bool {
        let document = self.document;
        // Bold text at the margin is more often the label above a list than an item of it.
        let is_label = document.opens_in_bold(line) && !self.is_indented(line);
        (document.opens_item(line) && !is_label) || document.outline().kind(line) == LineKind::Fence
    }

    fn is_indented(&self, line: usize) -> bool {
        let text = self.document.source.line(line);
        text.starts_with(char::is_whitespace)
    }

    fn may_introduce(&self, line: usize) -> bool {
        let text = self.document.source.line(line);
        let continues_item = text.starts_with(' ');
        !self.is_listed(line) && !continues_item && !text.trim().is_empty()
    }
}
