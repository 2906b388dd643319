//! Bytes to text with `\n` line ends, whatever editor saved them.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
}

#[derive(Clone, Debug, Default)]
pub struct Decoded {
    /// Without a byte-order mark, and with every line ending in `\n`.
    pub text: String,
    pub encoding: Encoding,
    pub has_bom: bool,
    /// Where in `text` the first undecodable byte was replaced.
    pub invalid_at: Option<usize>,
}

pub fn decode(bytes: Vec<u8>) -> Decoded {
    let mut decoded = decode_keeping_line_ends(bytes);
    if super::holds(&decoded.text, "\r") {
        let ending = if decoded.text.contains('\n') {
            "\r\n"
        } else {
            "\r"
        };
        decoded.text = decoded.text.replace(ending, "\n");
        decoded.invalid_at = decoded
            .invalid_at
            .and_then(|_| decoded.text.find(char::REPLACEMENT_CHARACTER));
    }
    decoded
}

/// The ending of each line that has one, as [`decode`] splits them.
pub fn line_endings(bytes: Vec<u8>) -> Vec<&'static str> {
    let text = decode_keeping_line_ends(bytes).text;
    if !text.contains('\n') {
        return text.matches('\r').map(|_| "\r").collect();
    }
    text.match_indices('\n')
        .map(|(at, _)| {
            if text[..at].ends_with('\r') {
                "\r\n"
            } else {
                "\n"
            }
        })
        .collect()
}

pub fn is_binary(bytes: &[u8]) -> bool {
    sniff(bytes).0 == Encoding::Utf8 && memchr::memchr(0, &bytes[..bytes.len().min(8192)]).is_some()
}

fn sniff(bytes: &[u8]) -> (Encoding, usize) {
    match bytes {
        [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
        [0xFF, 0xFE, ..] => (Encoding::Utf16Le, 2),
        [0xFE, 0xFF, ..] => (Encoding::Utf16Be, 2),
        // Without a mark, only the opening of a frontmatter tells UTF-16 from binary data.
        [b'-', 0, b'-', 0, b'-', 0, ..] => (Encoding::Utf16Le, 0),
        [0, b'-', 0, b'-', 0, b'-', ..] => (Encoding::Utf16Be, 0),
        _ => (Encoding::Utf8, 0),
    }
}

fn decode_keeping_line_ends(mut bytes: Vec<u8>) -> Decoded {
    let (encoding, mark) = sniff(&bytes);
    bytes.drain(..mark);
    let text = match encoding {
        Encoding::Utf8 => String::from_utf8(bytes)
            .map_err(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned()),
        Encoding::Utf16Le => decode_utf16(&bytes, u16::from_le_bytes),
        Encoding::Utf16Be => decode_utf16(&bytes, u16::from_be_bytes),
    };
    let invalid_at = text
        .as_ref()
        .err()
        .and_then(|lossy| lossy.find(char::REPLACEMENT_CHARACTER));
    Decoded {
        text: text.unwrap_or_else(|lossy| lossy),
        encoding,
        has_bom: mark > 0,
        invalid_at,
    }
}

/// The error holds the lossy reading.
fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    const LONE_SURROGATE: u16 = 0xD800;
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs
        .iter()
        .map(|pair| unit(*pair))
        .chain(odd_byte.iter().map(|_| LONE_SURROGATE))
        .collect();
    String::from_utf16(&units).map_err(|_| String::from_utf16_lossy(&units))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
        };
        for bytes in [
            "---\r\né\r\n".as_bytes().to_vec(),
            "---\ré\r".as_bytes().to_vec(),
            "\u{feff}---\né\r\n".as_bytes().to_vec(),
            utf16("\u{feff}---\r\né\r\n", u16::to_le_bytes),
            utf16("---\né\n", u16::to_be_bytes),
        ] {
            assert!(!is_binary(&bytes));
            let decoded = decode(bytes);
            assert_eq!(
                (decoded.text.as_str(), decoded.invalid_at),
                ("---\né\n", None)
            );
        }
    }

    #[test]
    fn a_bad_byte_is_located_in_the_normalised_text() {
        let decoded = decode(b"a\r\nb\r\ncaf\xe9".to_vec());
        assert_eq!(
            (decoded.text.as_str(), decoded.invalid_at),
            ("a\nb\ncaf\u{fffd}", Some(7))
        );
    }
}
