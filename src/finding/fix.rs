//! A mechanical repair. Making one never touches the disk.

use std::ops::Range;

use similar::TextDiff;

use crate::text::{self, Source, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: String,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// In file order, without overlaps.
    Edits(Vec<Edit>),
    /// Keep the text, but save it as UTF-8 without a byte-order mark.
    PlainUtf8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Fix {
    pub fn replace(
        title: impl Into<String>,
        source: &Source,
        range: Range<usize>,
        text: impl Into<String>,
    ) -> Self {
        Self::edits(title, source, [(range, text.into())])
    }

    pub fn edits(
        title: impl Into<String>,
        source: &Source,
        edits: impl IntoIterator<Item = (Range<usize>, String)>,
    ) -> Self {
        let edits = edits.into_iter().map(|(range, text)| Edit {
            span: source.span(&range),
            text,
        });
        Self {
            title: title.into(),
            change: Change::Edits(edits.collect()),
        }
    }

    /// The text of `source` after the fix.
    pub fn apply(&self, source: &Source) -> String {
        let mut text = source.text.clone();
        if let Change::Edits(edits) = &self.change {
            for edit in edits.iter().rev() {
                text.replace_range(
                    source.offset(edit.span.start)..source.offset(edit.span.end),
                    &edit.text,
                );
            }
        }
        text
    }

    /// A unified diff without file headers, with secrets masked.
    pub fn diff(&self, source: &Source) -> String {
        match self.change {
            Change::Edits(_) => Self::diff_texts(&source.text, &self.apply(source), 1),
            Change::PlainUtf8 => format!(
                "@@ -1 +1 @@\n-\u{feff}{0}\n+{0}\n",
                text::mask(source.line(0))
            ),
        }
    }

    pub fn diff_texts(old: &str, new: &str, context: usize) -> String {
        let (old, new) = (text::mask(old), text::mask(new));
        let diff = TextDiff::configure()
            .timeout(std::time::Duration::from_secs(1))
            .diff_lines(&*old, &*new);
        diff.unified_diff().context_radius(context).to_string()
    }
}
