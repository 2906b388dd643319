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
pub use display::{count, fit, is_hidden, one_line, pad, shell_quote, short_count, size, visible, width, wrap};
pub use layout::plant;
pub use mask::{find_keys, mask};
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

/// As `str::contains`, but several times faster on a whole file.
pub fn holds(text: &str, needle: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), needle.as_bytes()).is_some()
}

/// How many runs there are between blanks.
pub fn count_words(text: &str) -> usize {
    let pairs = text.as_bytes().iter().zip(text.as_bytes().get(1..).unwrap_or_default());
    let later = pairs.map(|(before, byte)| u32::from((*before <= b' ') & (*byte > b' '))).sum::<u32>();
    later as usize + usize::from(text.bytes().next() > Some(b' '))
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

/// The characters outside ASCII, with their offsets.
pub fn beyond_ascii(text: &str) -> impl Iterator<Item = (usize, char)> {
    const STRETCH: usize = 32;
    let stretches = text.as_bytes().chunks(STRETCH).zip((0..).step_by(STRETCH)).filter(|(bytes, _)| !bytes.is_ascii());
    let leads = stretches.flat_map(|(bytes, start)| bytes.iter().zip(start..)).filter(|(byte, _)| **byte >= 0xC2);
    leads.filter_map(|(_, at)| Some((at, text[at..].chars().next()?)))
}
