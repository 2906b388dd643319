//! Turns a file's bytes into text whose lines end in `\n`.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// How much of a file is searched for a NUL byte, as git and grep do.
const BINARY_CHECK_BYTES: usize = 8192;

/// The encodings that can be read. A file is UTF-16 only if its byte-order mark says so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
pub enum Encoding {
    #[default]
    #[strum(to_string = "UTF-8")]
    Utf8,
    #[strum(to_string = "UTF-16LE")]
    Utf16Le,
    #[strum(to_string = "UTF-16BE")]
    Utf16Be,
}

/// A file's text, and how it was stored.
#[derive(Clone, Debug, Default)]
pub struct Decoded {
    /// The text without a byte-order mark, with every line ending in `\n`.
    pub text: String,
    pub encoding: Encoding,
    pub has_bom: bool,
    /// Where in `text` the first byte that could not be decoded was replaced.
    pub invalid_at: Option<usize>,
}

/// Reads `bytes` as UTF-8, or as what their byte-order mark names. Bad bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, encoding, had_errors) = UTF_8.decode(bytes);
    let text = with_line_feeds(&text);
    let invalid_at = if had_errors {
        text.find(char::REPLACEMENT_CHARACTER)
    } else {
        None
    };
    let encoding = if encoding == UTF_16LE {
        Encoding::Utf16Le
    } else if encoding == UTF_16BE {
        Encoding::Utf16Be
    } else {
        Encoding::Utf8
    };
    Decoded {
        text,
        encoding,
        has_bom: encoding_rs::Encoding::for_bom(bytes).is_some(),
        invalid_at,
    }
}

/// Reads `bytes` as UTF-8 whatever they start with, as a shell does. Bad bytes become U+FFFD.
pub fn decode_as_utf8(bytes: &[u8]) -> String {
    let (text, _) = UTF_8.decode_without_bom_handling(bytes);
    with_line_feeds(&text)
}

/// A lone CR ends a line only in a file that [`has_cr_endings`].
fn with_line_feeds(text: &str) -> String {
    if memchr::memchr(b'\r', text.as_bytes()).is_none() {
        return text.to_owned();
    }
    let without_crlf = text.replace("\r\n", "\n");
    if has_cr_endings(text.as_bytes()) {
        without_crlf.replace('\r', "\n")
    } else {
        without_crlf
    }
}

/// Whether the lines end in a lone CR. Many tools add an LF to the very end of such a file.
pub fn has_cr_endings(bytes: &[u8]) -> bool {
    let length = bytes.iter().rposition(|byte| *byte != b'\n');
    let before_final_lfs = &bytes[..length.map_or(0, |last| last + 1)];
    let ends_in_lf = before_final_lfs.len() < bytes.len();
    let lines = match before_final_lfs.strip_suffix(b"\r") {
        Some(before_crlf) if ends_in_lf => before_crlf,
        _ => before_final_lfs,
    };
    !lines.contains(&b'\n') && lines.contains(&b'\r')
}

/// The ending of each line that has one, for the lines that [`decode`] gives.
pub fn line_endings(bytes: &[u8]) -> Vec<&'static str> {
    let (text, _, _) = UTF_8.decode(bytes);
    let ends_at_cr = has_cr_endings(text.as_bytes());
    let mut endings = Vec::new();
    for line in text.split_inclusive('\n') {
        let (content, ending) = match line.strip_suffix("\r\n") {
            Some(content) => (content, Some("\r\n")),
            None => (line, line.ends_with('\n').then_some("\n")),
        };
        if ends_at_cr {
            endings.extend(content.matches('\r').map(|_| "\r"));
        }
        endings.extend(ending);
    }
    endings
}

/// Whether a file starts like data rather than text. UTF-16 is text, though it is full of NULs.
pub fn is_binary(bytes: &[u8]) -> bool {
    let is_utf16 = encoding_rs::Encoding::for_bom(bytes).is_some_and(|(marked, _)| marked != UTF_8);
    let start = &bytes[..bytes.len().min(BINARY_CHECK_BYTES)];
    !is_utf16 && start.contains(&0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let marked = "\u{feff}---\r\né\r\n";
        for (bytes, encoding, has_bom) in [
            ("---\r\né\r\n".into(), Encoding::Utf8, false),
            ("---\ré\r".into(), Encoding::Utf8, false),
            ("---\ré\n".into(), Encoding::Utf8, false),
            ("---\ré\r\n".into(), Encoding::Utf8, false),
            (marked.into(), Encoding::Utf8, true),
            (utf16(marked, u16::to_le_bytes), Encoding::Utf16Le, true),
            (utf16(marked, u16::to_be_bytes), Encoding::Utf16Be, true),
        ] {
            assert!(!is_binary(&bytes));
            let decoded = decode(&bytes);
            assert_eq!(decoded.text, "---\né\n");
            assert_eq!(decoded.invalid_at, None);
            assert_eq!((decoded.encoding, decoded.has_bom), (encoding, has_bom));
        }
    }

    #[test]
    fn utf16_without_a_mark_is_not_guessed_at() {
        let bytes = utf16("---\n", u16::to_le_bytes);
        assert!(is_binary(&bytes));
        assert_eq!(decode(&bytes).text, "-\0-\0-\0\n\0");
    }

    #[test]
    fn a_bad_byte_is_located_in_the_normalised_text() {
        let decoded = decode(b"a\r\nb\r\ncaf\xe9");
        assert_eq!(decoded.text, "a\nb\ncaf\u{fffd}");
        assert_eq!(decoded.invalid_at, Some(7));
    }

    #[test]
    fn each_line_reports_its_own_ending() {
        assert_eq!(line_endings(b"a\r\nb\rc\nd"), ["\r\n", "\n"]);
        assert_eq!(line_endings(b"a\rb\r"), ["\r", "\r"]);
        assert_eq!(line_endings(b"a\rb\n"), ["\r", "\n"]);
        assert_eq!(line_endings(b"a\rb\r\n"), ["\r", "\r\n"]);
    }
}
