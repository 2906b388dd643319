//! A file as it was opened, and how changed text is written back in the same form.

use std::fs::{self, Permissions};
use std::path::{Path, PathBuf};

use super::buffer::{EditBuffer, SaveEncoding};
use super::line_endings::LineEndings;
use crate::config::real_path;
use crate::config::{WriteError, replace_file};
use crate::skill::TEXT_LIMIT;
use crate::text::{self, Decoded, Encoding, ReadError};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// What a file held when it was last read or saved.
#[derive(Clone, Debug)]
pub struct TextFile {
    /// Its path with links resolved, so that a save goes through a link and does not replace it.
    pub path: PathBuf,
    bytes: Vec<u8>,
    decoded: Decoded,
    endings: LineEndings,
    /// Kept in case the file is deleted while it is open.
    permissions: Option<Permissions>,
}

/// Why a file must not be edited: a save would damage what the user did not touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadOnlyReason {
    #[error("it holds binary data, or UTF-16 without a byte-order mark")]
    NulBytes,
    #[error("it has bytes that are not valid text in UTF-8, which saving would replace")]
    InvalidUtf8,
    #[error("it has bytes that are not valid text in UTF-16, which saving would replace")]
    InvalidUtf16,
}

/// Why a buffer was not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Holds the file as it is now.
    #[error("someone else changed the file")]
    Conflict(Box<TextFile>),
    #[error(transparent)]
    Failed(#[from] WriteError),
}

impl TextFile {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let path = real_path(path)?;
        let bytes = text::read_file(&path, TEXT_LIMIT)?;
        Ok(Self::from_bytes(path, bytes))
    }

    fn from_bytes(path: PathBuf, bytes: Vec<u8>) -> Self {
        let metadata = fs::metadata(&path).ok();
        Self {
            path,
            decoded: text::decode(&bytes),
            endings: LineEndings::of(&bytes),
            permissions: metadata.map(|metadata| metadata.permissions()),
            bytes,
        }
    }

    /// A buffer with the file's text and no changes.
    pub fn to_buffer(&self) -> EditBuffer {
        EditBuffer::new(&self.decoded.text)
    }

    /// Whether `buffer` has no changes to save.
    pub fn matches(&self, buffer: &EditBuffer) -> bool {
        buffer.text == self.decoded.text && buffer.encoding == SaveEncoding::Original
    }

    /// Whether the two hold the same bytes.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }

    /// A short digest of the file's text.
    pub fn fingerprint(&self) -> String {
        text::fingerprint([self.decoded.text.as_str()])
    }

    /// A file can be edited only if saving it unchanged would give exactly its bytes back.
    pub fn read_only_reason(&self) -> Option<ReadOnlyReason> {
        if text::is_binary(&self.bytes) {
            return Some(ReadOnlyReason::NulBytes);
        }
        if self.bytes_after_save(&self.to_buffer()) == self.bytes {
            return None;
        }
        match self.decoded.encoding {
            Encoding::Utf8 => Some(ReadOnlyReason::InvalidUtf8),
            Encoding::Utf16Le | Encoding::Utf16Be => Some(ReadOnlyReason::InvalidUtf16),
        }
    }

    /// What an audit would read if `buffer` were saved.
    pub fn decoded_after_save(&self, buffer: &EditBuffer) -> Decoded {
        let mut decoded = Decoded {
            text: buffer.text.clone(),
            encoding: Encoding::Utf8,
            has_bom: false,
            invalid_at: None,
        };
        if buffer.encoding == SaveEncoding::Original {
            decoded.encoding = self.decoded.encoding;
            decoded.has_bom = self.decoded.has_bom;
        }
        if self.decoded.invalid_at.is_some() {
            decoded.invalid_at = buffer.text.find(char::REPLACEMENT_CHARACTER);
        }
        decoded
    }

    /// Writes `buffer`, unless the file has changed since it was read. Returns the file as saved.
    pub fn save_buffer(&self, buffer: &EditBuffer) -> Result<Self, SaveError> {
        match Self::open(&self.path) {
            Ok(on_disk) if !on_disk.is_same_as(self) => {
                return Err(SaveError::Conflict(Box::new(on_disk)));
            }
            Ok(_) | Err(ReadError::NotFound) => {}
            Err(error) => return Err(WriteError::Unreadable(error).into()),
        }
        let bytes = self.bytes_after_save(buffer);
        replace_file(&self.path, &bytes, self.permissions.as_ref())?;
        Ok(Self::from_bytes(self.path.clone(), bytes))
    }

    /// The bytes that a save of `buffer` writes.
    pub fn bytes_after_save(&self, buffer: &EditBuffer) -> Vec<u8> {
        let mut text = self.endings.restore(&self.decoded.text, &buffer.text);
        if buffer.encoding == SaveEncoding::PlainUtf8 {
            return text.into_bytes();
        }
        if self.decoded.has_bom {
            text.insert(0, BYTE_ORDER_MARK);
        }
        // encoding_rs reads UTF-16 but does not write it.
        match self.decoded.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
