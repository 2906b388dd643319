//! All about a text file that its decoded text does not show.

use super::decode::{Encoding, decode, line_endings};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// How a text is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextForm {
    pub encoding: Encoding,
    pub has_bom: bool,
    /// What most of its lines end in.
    pub line_ending: &'static str,
}

impl TextForm {
    pub fn of(bytes: &[u8]) -> Self {
        let decoded = decode(bytes);
        Self {
            encoding: decoded.encoding,
            has_bom: decoded.has_bom,
            line_ending: commonest_ending(&line_endings(bytes)),
        }
    }

    /// Says in words how the form has changed since the `old` one.
    pub fn changes_since(self, old: Self) -> Vec<String> {
        let mut changes = Vec::new();
        if self.encoding != old.encoding {
            changes.push(format!("now in {}", self.encoding));
        } else if self.has_bom != old.has_bom {
            let change = if self.has_bom { "added" } else { "removed" };
            changes.push(format!("byte-order mark {change}"));
        }
        if self.line_ending != old.line_ending {
            let name = self.line_ending.replace('\r', "CR").replace('\n', "LF");
            changes.push(format!("lines now end in {name}"));
        }
        changes
    }
}

/// The bytes of `text`, whose line endings are left as they are.
pub fn encode(mut text: String, encoding: Encoding, has_bom: bool) -> Vec<u8> {
    if has_bom {
        text.insert(0, BYTE_ORDER_MARK);
    }
    // encoding_rs reads UTF-16 but does not write it.
    match encoding {
        Encoding::Utf8 => text.into_bytes(),
        Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

/// A tie goes to `\n`, and then to `\r\n`.
pub fn commonest_ending(endings: &[&'static str]) -> &'static str {
    let count = |ending: &str| endings.iter().filter(|used| **used == ending).count();
    let mut commonest = "\n";
    for ending in ["\r\n", "\r"] {
        if count(ending) > count(commonest) {
            commonest = ending;
        }
    }
    commonest
}
