//! Mechanical repairs, and how they are shown as diffs. Nothing here touches the disk.

use std::ops::Range;

use crate::text::{self, LineDiff, Source, Span};

/// A change that repairs one finding.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// What it does, as a menu offers it: "Put the value in quotes".
    pub title: String,
    pub change: Change,
}

/// What a fix does to its file.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Edits to the text, in file order and without overlaps.
    Edits(Vec<Edit>),
    /// Keeps the text, but saves it as UTF-8 without a byte-order mark.
    PlainUtf8,
}

/// Puts `text` in place of `span`.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    /// The text of `source` after `edits`, which are in file order and without overlaps.
    pub fn apply_all(edits: &[Self], source: &Source) -> String {
        let mut text = String::with_capacity(source.text.len());
        let mut copied_to = 0;
        for edit in edits {
            let range = source.range(edit.span);
            text.push_str(&source.text[copied_to..range.start]);
            text.push_str(&edit.text);
            copied_to = range.end;
        }
        text + &source.text[copied_to..]
    }
}

impl Fix {
    /// A fix that puts `text` in place of `range`.
    pub fn replace(
        title: impl Into<String>,
        source: &Source,
        range: Range<usize>,
        text: impl Into<String>,
    ) -> Self {
        Self::edits(title, source, [(range, text.into())])
    }

    /// A fix that puts each text in place of its range. The ranges must be in file order.
    pub fn edits(
        title: impl Into<String>,
        source: &Source,
        replacements: impl IntoIterator<Item = (Range<usize>, String)>,
    ) -> Self {
        let mut edits = Vec::new();
        for (range, text) in replacements {
            let span = source.span(&range);
            edits.push(Edit { span, text });
        }
        Self {
            title: title.into(),
            change: Change::Edits(edits),
        }
    }

    /// The text of `source` after the fix.
    pub fn apply(&self, source: &Source) -> String {
        match &self.change {
            Change::Edits(edits) => Edit::apply_all(edits, source),
            Change::PlainUtf8 => source.text.clone(),
        }
    }

    /// The fix as a unified diff without file headers, with secrets masked.
    pub fn diff(&self, source: &Source) -> String {
        match self.change {
            Change::Edits(_) => Self::diff_texts(&source.text, &self.apply(source), 1),
            Change::PlainUtf8 => {
                let first_line = text::mask(source.line(0));
                format!("@@ -1 +1 @@\n-\u{feff}{first_line}\n+{first_line}\n")
            }
        }
    }

    /// A unified diff of two texts without file headers, with secrets masked.
    pub fn diff_texts(old: &str, new: &str, context_lines: usize) -> String {
        let old = text::mask(old);
        let new = text::mask(new);
        LineDiff::of(&old, &new).unified(&old, &new, context_lines)
    }
}
