//! SHIM: earlier names, until their users have moved.
#![allow(deprecated, non_upper_case_globals)]

use std::path::Path;

use super::buffer::{EditBuffer, SaveEncoding};
use super::draft::{Draft, DraftStore};
use super::file::{ReadOnlyReason, SaveError, TextFile};
use super::undo::{CursorPosition, EditKind, UndoHistory, UndoStep};
use crate::text::Decoded;

#[deprecated(note = "use EditBuffer { text, encoding: SaveEncoding }")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Buffer {
    pub text: String,
    pub plain_utf8: bool,
}

fn new(buffer: &Buffer) -> EditBuffer {
    let encoding = if buffer.plain_utf8 {
        SaveEncoding::PlainUtf8
    } else {
        SaveEncoding::Original
    };
    EditBuffer {
        text: buffer.text.clone(),
        encoding,
    }
}

fn old(buffer: EditBuffer) -> Buffer {
    Buffer {
        plain_utf8: buffer.encoding == SaveEncoding::PlainUtf8,
        text: buffer.text,
    }
}

impl TextFile {
    #[deprecated(note = "use to_buffer")]
    pub fn buffer(&self) -> Buffer {
        old(self.to_buffer())
    }
    #[deprecated(note = "use matches")]
    pub fn holds(&self, buffer: &Buffer) -> bool {
        self.matches(&new(buffer))
    }
    #[deprecated(note = "use decoded_after_save")]
    pub fn decoded(&self, buffer: &Buffer) -> Decoded {
        self.decoded_after_save(&new(buffer))
    }
    #[deprecated(note = "use bytes_after_save")]
    pub fn encode(&self, buffer: &Buffer) -> Vec<u8> {
        self.bytes_after_save(&new(buffer))
    }
    #[deprecated(note = "use save_buffer")]
    pub fn save(&self, buffer: &Buffer) -> Result<Self, SaveError> {
        self.save_buffer(&new(buffer))
    }
    #[deprecated(note = "use read_only_reason")]
    pub fn unfaithful(&self) -> Option<&'static str> {
        let reason: ReadOnlyReason = self.read_only_reason()?;
        Some(reason.to_string().leak())
    }
}

impl Draft {
    #[deprecated(note = "use Draft::of")]
    pub fn new(file: &TextFile, buffer: &Buffer) -> Self {
        Self::of(file, &new(buffer))
    }
    #[deprecated(note = "use to_buffer")]
    pub fn buffer(&self) -> Buffer {
        old(self.to_buffer())
    }
}

#[deprecated(note = "use DraftStore")]
pub type Drafts = DraftStore;

impl DraftStore {
    #[deprecated(note = "use load")]
    pub fn find(&self, file: &Path) -> Result<Option<Draft>, String> {
        self.load(file).map_err(|error| error.to_string())
    }
}

#[deprecated(note = "use EditKind")]
pub type Stroke = EditKind;

impl EditKind {
    #[deprecated(note = "use TypeCharacter")]
    pub const Letter: Self = Self::TypeCharacter;
    #[deprecated(note = "use TypeWhitespace")]
    pub const Blank: Self = Self::TypeWhitespace;
    #[deprecated(note = "use DeleteCharacter")]
    pub const Erase: Self = Self::DeleteCharacter;
    #[deprecated(note = "use Standalone")]
    pub const Whole: Self = Self::Standalone;
}

#[deprecated(note = "use UndoHistory, with UndoStep and CursorPosition; pause is end_step")]
#[derive(Debug, Default)]
pub struct History(UndoHistory);

type Pair = (Buffer, (usize, usize));

fn step((buffer, (row, column)): Pair) -> UndoStep {
    UndoStep {
        buffer: new(&buffer),
        cursor: CursorPosition { row, column },
    }
}

fn pair(step: UndoStep) -> Pair {
    (old(step.buffer), (step.cursor.row, step.cursor.column))
}

impl History {
    pub fn record(&mut self, before: Pair, kind: EditKind) {
        self.0.record(step(before), kind)
    }
    pub fn pause(&mut self) {
        self.0.end_step()
    }
    pub fn undo(&mut self, now: Pair) -> Option<Pair> {
        self.0.undo(step(now)).map(pair)
    }
    pub fn redo(&mut self, now: Pair) -> Option<Pair> {
        self.0.redo(step(now)).map(pair)
    }
}
