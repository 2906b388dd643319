//! Untrusted bytes to text, and text to something that is safe to show.

mod decode;
mod display;
mod layout;
mod mask;
mod needles;
mod pattern;
mod read;
mod source;
mod words;

pub use decode::{Decoded, Encoding, decode, is_binary, line_endings};
pub use display::{
    count, fit, is_hidden, one_line, pad, shell_quote, short_count, size, visible, width, wrap,
};
pub use layout::plant;
pub use mask::{KEY_OPENINGS, keys_among, mask};
pub use needles::Needles;
pub use pattern::Pattern;
pub use read::{MIB, ReadError, read_file, read_start};
pub use source::{Excerpt, Position, Source, Span};
pub use words::Words;

use std::borrow::Cow;

use sha2::{Digest, Sha256};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Composes accents, so that text typed on macOS compares equal to the same text typed elsewhere.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfc().collect())
    }
}

/// The first `count` characters.
pub fn head(text: &str, count: usize) -> &str {
    match text.as_bytes().get(..count) {
        None => text,
        Some(start) if start.is_ascii() => &text[..count],
        Some(_) => text
            .char_indices()
            .nth(count)
            .map_or(text, |(end, _)| &text[..end]),
    }
}

/// As `str::contains`, but several times faster on a whole file.
pub fn holds(text: &str, needle: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), needle.as_bytes()).is_some()
}

/// How many runs there are between blanks.
pub fn count_words(text: &str) -> usize {
    let pairs = text
        .as_bytes()
        .iter()
        .zip(text.as_bytes().get(1..).unwrap_or_default());
    let later = pairs
        .map(|(before, byte)| u32::from((*before <= b' ') & (*byte > b' ')))
        .sum::<u32>();
    later as usize + usize::from(text.bytes().next() > Some(b' '))
}

/// The usual estimate of four characters to a token.
pub fn estimate_tokens(chars: usize) -> usize {
    (chars + 2) / 4
}

pub fn hex(bytes: &[u8]) -> String {
    bytes
        .iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .filter_map(|half| char::from_digit(half.into(), 16))
        .collect()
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

/// The characters outside ASCII, with their offsets.
pub fn beyond_ascii(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let bytes = text.as_bytes();
        let is_ascii = |stretch: &&[u8; 16]| {
            u128::from_le_bytes(**stretch) & u128::from_le_bytes([0x80; 16]) == 0
        };
        let near = next
            + 16 * bytes[next..]
                .as_chunks()
                .0
                .iter()
                .take_while(is_ascii)
                .count();
        let at = near + bytes[near..].iter().position(|byte| !byte.is_ascii())?;
        let found = text[at..].chars().next()?;
        next = at + found.len_utf8();
        Some((at, found))
    })
}
