//! Between skilltop's positions and findings and the protocol's.

use std::path::PathBuf;

use lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString, PositionEncodingKind, Range, Uri};

use crate::finding::{Finding, Severity};
use crate::text::{self, Position, Source, Span};

/// What the client counts columns in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Utf8,
    Utf16,
    Utf32,
}

impl Unit {
    /// The client's first choice that is known; without any, the protocol's default.
    pub fn negotiate(offered: &[PositionEncodingKind]) -> Self {
        offered
            .iter()
            .find_map(|kind| {
                [Self::Utf8, Self::Utf16, Self::Utf32]
                    .into_iter()
                    .find(|unit| unit.kind() == *kind)
            })
            .unwrap_or(Self::Utf16)
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    fn length(self, c: char) -> u32 {
        match self {
            Self::Utf8 => c.len_utf8() as u32,
            Self::Utf16 => c.len_utf16() as u32,
            Self::Utf32 => 1,
        }
    }

    pub fn range(self, source: &Source, span: Span) -> Range {
        let position = |it: Position| {
            let before = source.line(it.line - 1).chars().take(it.column - 1);
            lsp_types::Position::new(it.line as u32 - 1, before.map(|c| self.length(c)).sum())
        };
        Range::new(position(span.start), position(span.end))
    }

    pub fn offset(self, source: &Source, position: lsp_types::Position) -> usize {
        let line = source.line_range(position.line as usize);
        let mut units = 0;
        let past = source.text[line.clone()].char_indices().find(|(_, c)| {
            units += self.length(*c);
            units > position.character
        });
        past.map_or(line.end, |(at, _)| line.start + at)
    }
}

pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    url::Url::parse(uri.as_str()).ok()?.to_file_path().ok()
}

/// A finding about a whole file, or about another file, stands on the first line.
pub fn diagnostic(finding: &Finding, source: &Source, unit: Unit) -> Diagnostic {
    let span = finding
        .span
        .filter(|_| finding.file == source.name)
        .unwrap_or_else(|| source.span(&source.line_range(0)));
    let place = if finding.file == source.name {
        String::new()
    } else {
        format!("{}: ", finding.place())
    };
    let severity = match finding.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Note => DiagnosticSeverity::INFORMATION,
    };
    Diagnostic {
        range: unit.range(source, span),
        severity: Some(severity),
        code: Some(NumberOrString::String(finding.rule.id().to_owned())),
        source: Some("skilltop".to_owned()),
        message: text::visible(&format!("{place}{}. {}", finding.message, finding.repair))
            .into_owned(),
        ..Diagnostic::default()
    }
}
