//! Untrusted bytes to text, and text to something that is safe to show.

mod decode;
mod display;
mod layout;
mod mask;
mod pattern;
mod read;
mod source;

pub use decode::{Decoded, Encoding, decode, is_binary, line_endings};
pub use display::{count, fit, is_hidden, one_line, pad, shell_quote, short_count, size, visible, width, wrap};
pub use layout::plant;
pub use mask::{find_keys, mask};
pub use pattern::Pattern;
pub use read::{MIB, ReadError, read_file, read_start};
pub use source::{Excerpt, Position, Source, Span};

use std::borrow::Cow;

use sha2::{Digest, Sha256};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Composes accents, so that text typed on macOS compares equal to the same text typed elsewhere.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { Cow::Borrowed(text) } else { Cow::Owned(text.nfc().collect()) }
}

/// The first `count` characters.
pub fn head(text: &str, count: usize) -> &str {
    match text.as_bytes().get(..count) {
        None => text,
        Some(start) if start.is_ascii() => &text[..count],
        Some(_) => text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end]),
    }
}

/// The usual estimate of four characters to a token.
pub fn estimate_tokens(chars: usize) -> usize {
    (chars + 2) / 4
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).filter_map(|half| char::from_digit(half.into(), 16)).collect()
}

/// A hash of `parts` that stays the same in every release, because users store it.
pub fn fingerprint<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update(part);
        hash.update([0]);
    }
    hex(&hash.finalize()[..16])
}
