//! How a skill's text is stored on the disk, and how much of it is read.

use crate::text::{Decoded, Encoding, MIB};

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
}

impl Storage {
    pub fn of(decoded: &Decoded) -> Self {
        Self {
            encoding: decoded.encoding,
            has_bom: decoded.has_bom,
            invalid_at: decoded.invalid_at,
        }
    }
}

/// Whether `text` is what UTF-16 without a byte-order mark looks like when it is read as UTF-8:
/// each ASCII character has a NUL on one side, depending on the byte order.
pub fn is_unmarked_utf16(text: &str) -> bool {
    const LITTLE_ENDIAN_NULS: [bool; 6] = [false, true, false, true, false, true];
    const BIG_ENDIAN_NULS: [bool; 6] = [true, false, true, false, true, false];
    let Some(opening) = text.as_bytes().first_chunk() else {
        return false;
    };
    let nuls = opening.map(|byte| byte == 0);
    nuls == LITTLE_ENDIAN_NULS || nuls == BIG_ENDIAN_NULS
}
