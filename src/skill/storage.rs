//! How a skill's text is stored on the disk, and how much of it is read.

use crate::text::{self, Decoded, Encoding, MIB, Pattern};

/// The size in bytes of the largest text file that is read whole.
pub const TEXT_LIMIT: u64 = 2 * MIB;

/// What decoding a file learned about its bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Storage {
    pub encoding: Encoding,
    /// Whether the file starts with a byte-order mark.
    pub has_bom: bool,
    /// Where in the text the first byte that could not be decoded was replaced.
    pub invalid_at: Option<usize>,
    /// Whether it is UTF-16 without a byte-order mark. Such a file is read as UTF-8, so its text is
    /// garbled and says nothing about the skill.
    pub is_unmarked_utf16: bool,
}

impl Storage {
    pub fn of(decoded: &Decoded) -> Self {
        Self {
            encoding: decoded.encoding,
            has_bom: decoded.has_bom,
            invalid_at: decoded.invalid_at,
            is_unmarked_utf16: !decoded.has_bom && opens_with_alternating_nuls(&decoded.text),
        }
    }
}

/// How the first line of a file ends on the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnding {
    /// Also for a file that has only one line and no CR.
    Lf,
    CrLf,
    Cr,
}

impl LineEnding {
    pub(super) fn of(bytes: &[u8], decoded: &Decoded) -> Self {
        let first_line = bytes.split_inclusive(|byte| *byte == b'\n').next();
        if text::has_cr_endings(bytes) && decoded.text.trim_end().contains('\n') {
            Self::Cr
        } else if first_line.is_some_and(|line| line.ends_with(b"\r\n")) {
            Self::CrLf
        } else {
            Self::Lf
        }
    }
}

/// The rest of `bytes` as UTF-8, if they have the mark of UTF-16 and yet hold plain text. In
/// `decoded` that text has turned into East Asian letters, but a shell goes by the bytes.
pub(super) fn text_behind_false_mark(bytes: &[u8], decoded: &Decoded) -> Option<String> {
    const MARK_BYTES: usize = 2;
    /// A few Chinese or Japanese letters can spell ASCII by chance.
    const MIN_TELLING_BYTES: usize = 16;
    // In real UTF-16, each letter and blank of ASCII has a NUL beside it.
    static PLAIN_WORDS: Pattern = Pattern::new(r"(?:[a-z]{4}|[A-Z]{4})[ \t][!-~][\t -~]{10}");
    if decoded.encoding == Encoding::Utf8 || bytes.len() < MIN_TELLING_BYTES {
        return None;
    }
    let plain = text::decode_as_utf8(&bytes[MARK_BYTES..]);
    let is_all_plain = !plain.contains(['\0', char::REPLACEMENT_CHARACTER]);
    (is_all_plain || PLAIN_WORDS.is_match(&plain)).then_some(plain)
}

/// Whether `text` is what UTF-16 without a byte-order mark looks like when it is read as UTF-8:
/// each ASCII character has a NUL on one side, depending on the byte order.
fn opens_with_alternating_nuls(text: &str) -> bool {
    const LITTLE_ENDIAN_NULS: [bool; 6] = [false, true, false, true, false, true];
    const BIG_ENDIAN_NULS: [bool; 6] = [true, false, true, false, true, false];
    let Some(opening) = text.as_bytes().first_chunk() else {
        return false;
    };
    let nuls = opening.map(|byte| byte == 0);
    nuls == LITTLE_ENDIAN_NULS || nuls == BIG_ENDIAN_NULS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_is_told_from_binary_data_and_stray_nuls() {
        assert!(opens_with_alternating_nuls("-\0-\0-\0\n\0"));
        assert!(opens_with_alternating_nuls("\0#\0 \0T"));
        assert!(!opens_with_alternating_nuls("\0\0\0\0\0\0"));
        assert!(!opens_with_alternating_nuls("---\nname: a\0\n"));
    }
}
