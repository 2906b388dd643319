//! Keeps hidden characters in JSON from reaching a terminal.
//!
//! JSON requires escapes only for the controls below U+0020. It allows the other controls and the
//! overrides of text direction to stand raw, and a terminal would obey those.

use std::io::{self, Write};

use crate::text;

/// The one control character of ASCII that JSON leaves raw.
const DELETE: char = '\u{7f}';

/// Passes JSON on, with each hidden character replaced by its `\u` escape.
///
/// Each write must be whole UTF-8. serde_json writes whole characters, and a `BufWriter` between
/// the two never splits a write.
pub struct EscapingWriter<W> {
    out: W,
}

impl<W: Write> EscapingWriter<W> {
    pub fn new(out: W) -> Self {
        Self { out }
    }

    fn write_escaped(&mut self, json: &str) -> io::Result<()> {
        let json = json.replace(DELETE, "\\u007f");
        let mut written = 0;
        for (offset, character) in text::non_ascii_chars(&json) {
            if !text::is_hidden(character) {
                continue;
            }
            self.out.write_all(&json.as_bytes()[written..offset])?;
            for unit in character.encode_utf16(&mut [0; 2]) {
                write!(self.out, "\\u{unit:04x}")?;
            }
            written = offset + character.len_utf8();
        }
        self.out.write_all(&json.as_bytes()[written..])
    }
}

impl<W: Write> Write for EscapingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes)?;
        Ok(bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        let json = str::from_utf8(bytes).map_err(io::Error::other)?;
        self.write_escaped(json)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pretty_json(value: &impl serde::Serialize) -> String {
        let mut json = Vec::new();
        serde_json::to_writer_pretty(EscapingWriter::new(&mut json), value).unwrap();
        String::from_utf8(json).unwrap()
    }

    #[test]
    fn no_hidden_character_gets_through_and_none_is_lost() {
        for hidden in ('\0'..=char::MAX).filter(|character| text::is_hidden(*character)) {
            for text in [format!("a{hidden}"), format!("é{hidden}{hidden}a")] {
                let json = pretty_json(&text);
                assert!(!json.contains(text::is_hidden), "{hidden:?}");
                assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
            }
        }
    }

    #[test]
    fn visible_text_and_the_layout_stay_as_they_are() {
        assert_eq!(pretty_json(&["é日\u{202e}"]), "[\n  \"é日\\u202e\"\n]");
    }
}
