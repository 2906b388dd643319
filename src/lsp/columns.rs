//! Translates positions between skilltop and the protocol.
//!
//! skilltop counts lines and columns from 1, and columns in characters. The protocol counts both
//! from 0, and columns in a unit that the editor chooses.

use lsp_types::PositionEncodingKind;

use crate::text::{Position, Source, Span};

/// What the editor counts columns in: the code units of one of these encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnUnit {
    Utf8,
    Utf16,
    Utf32,
}

impl ColumnUnit {
    const ALL: [Self; 3] = [Self::Utf8, Self::Utf16, Self::Utf32];

    /// The first of the editor's choices that is known, or else the protocol's default.
    pub fn negotiate(offered: &[PositionEncodingKind]) -> Self {
        let first_known = offered.iter().find_map(Self::of_encoding);
        first_known.unwrap_or(Self::Utf16)
    }

    fn of_encoding(encoding: &PositionEncodingKind) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|unit| unit.encoding() == *encoding)
    }

    /// The protocol's name for this unit.
    pub fn encoding(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    /// The editor's range for a `span` of `source`.
    pub fn range(self, source: &Source, span: Span) -> lsp_types::Range {
        lsp_types::Range {
            start: self.position(source, span.start),
            end: self.position(source, span.end),
        }
    }

    /// The byte offset of the editor's `position`. A column past a line's end gives that end.
    pub fn offset(self, source: &Source, position: lsp_types::Position) -> usize {
        let line = source.line_range(position.line as usize);
        let mut units = 0;
        for (offset_in_line, character) in source.text[line.clone()].char_indices() {
            units += self.units_in(character);
            if units > position.character {
                return line.start + offset_in_line;
            }
        }
        line.end
    }

    fn position(self, source: &Source, position: Position) -> lsp_types::Position {
        let line_index = position.line - 1;
        let before = source.line(line_index).chars().take(position.column - 1);
        lsp_types::Position {
            line: line_index as u32,
            character: before.map(|character| self.units_in(character)).sum(),
        }
    }

    fn units_in(self, character: char) -> u32 {
        match self {
            Self::Utf8 => character.len_utf8() as u32,
            Self::Utf16 => character.len_utf16() as u32,
            Self::Utf32 => 1,
        }
    }
}
