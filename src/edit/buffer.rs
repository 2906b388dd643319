//! The text that is being edited.

use crate::text::TextForm;

/// The encoding in which a buffer is saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SaveEncoding {
    /// The file's own encoding, with its byte-order mark if it has one.
    #[default]
    Original,
    /// UTF-8 without a byte-order mark. The user chooses this by applying a fix, or by restoring
    /// a draft over a file that is not valid text.
    PlainUtf8,
    /// The form of an old version that is being restored, where the file's would not do.
    OfOldVersion(TextForm),
}

/// Everything about an open file that the user can change, and undo.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EditBuffer {
    /// Its lines end in `\n`, whatever the file uses.
    pub text: String,
    pub encoding: SaveEncoding,
}

impl EditBuffer {
    /// A buffer that is saved in the file's own encoding.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            encoding: SaveEncoding::Original,
        }
    }
}
