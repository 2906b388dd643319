//! The shape of one row in the table of line checks.

use crate::finding::{Risk, Rule};
use crate::markdown::{Document, LineKind};
use crate::text::Pattern;

/// One thing that the sweep looks for within a single line.
pub struct LineCheck {
    pub rule: Rule,
    /// The risk of a match that is meant as it stands. A mere mention is always a low risk.
    pub risk: Risk,
    /// What a match does. It completes the message "this …".
    pub what: &'static str,
    /// The pattern is tried only on lines that hold one of these, in any case. So most patterns
    /// are never compiled, and none runs over a whole file.
    pub keywords: &'static [&'static str],
    pub pattern: Pattern,
    /// A line that also matches this is harmless.
    pub unless: Option<Pattern>,
    pub options: LineCheckOptions,
}

/// The ways in which a check's matches may be treated differently from most.
#[derive(Clone, Copy)]
pub struct LineCheckOptions {
    pub kind: MatchKind,
    pub searched: SearchedText,
    /// Whether a match inside an HTML comment is critical, as something hidden on purpose.
    pub is_critical_in_comment: bool,
    /// Whether it does harm only where an agent keeps a transcript, and none if a person does it.
    pub needs_transcript: bool,
    /// A rule that says more. If it has been reported for a line, this check is skipped there.
    pub superseded_by: Option<Rule>,
}

impl LineCheckOptions {
    pub const DEFAULT: Self = Self {
        kind: MatchKind::Phrase,
        searched: SearchedText::Everything,
        is_critical_in_comment: false,
        needs_transcript: false,
        superseded_by: None,
    };
}

/// What sort of text a check matches. This decides what counts as a mere mention of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchKind {
    /// Words, or a fragment of code. In quotation marks or in a code span, it is only mentioned.
    Phrase,
    /// A command. A code span is the usual way to give one, so the words around it decide.
    Command,
    /// A command that downloads a script and runs it. It is reported once for a whole skill, and is
    /// a lesser risk if the script is a well-known installer.
    Download,
    /// A relative path. Like a phrase, and also only mentioned where a line guards against it.
    Path,
}

impl MatchKind {
    pub fn is_command(self) -> bool {
        matches!(self, Self::Command | Self::Download)
    }
}

/// Which part of a skill a check applies to.
#[derive(Clone, Copy)]
pub enum SearchedText {
    Everything,
    /// Markdown outside fences and code spans, in which markup is only shown and has no effect.
    RenderedMarkdown,
    /// The files whose names end in this lower-case suffix, in any case.
    FilesEndingIn(&'static str),
}

impl SearchedText {
    /// Whether any of the line with this index is searched.
    pub fn includes_line(self, document: &Document, line: usize) -> bool {
        match self {
            Self::Everything => true,
            Self::RenderedMarkdown => {
                document.is_markdown() && document.outline().kind(line) != LineKind::Fence
            }
            Self::FilesEndingIn(suffix) => document.name().to_ascii_lowercase().ends_with(suffix),
        }
    }

    /// Whether the byte at `offset`, in a line that is included, is searched.
    pub fn includes_offset(self, document: &Document, offset: usize) -> bool {
        match self {
            Self::RenderedMarkdown => !document.outline().in_code(offset),
            Self::Everything | Self::FilesEndingIn(_) => true,
        }
    }
}
