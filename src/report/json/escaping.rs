//! Keeps hidden characters in JSON from reaching a terminal.
//!
//! JSON requires escapes only for the controls below U+0020. It allows the other controls and the
//! overrides of text direction to stand raw, and a terminal would obey those.

use std::io::{self, Write};

use crate::text;

/// ASCII's last character, and the first one that JSON leaves raw although it is hidden.
const DELETE: u8 = 0x7F;

/// Passes JSON on, with each hidden character replaced by its `\u` escape.
///
/// Each write must be whole UTF-8, which serde_json guarantees.
pub struct EscapingWriter<W> {
    out: W,
}

impl<W: Write> EscapingWriter<W> {
    pub fn new(out: W) -> Self {
        Self { out }
    }

    fn write_escaped(&mut self, json: &str) -> io::Result<()> {
        let mut written = 0;
        for (offset, hidden) in json.match_indices(needs_escape) {
            self.out.write_all(&json.as_bytes()[written..offset])?;
            for unit in hidden.encode_utf16() {
                write!(self.out, "\\u{unit:04x}")?;
            }
            written = offset + hidden.len();
        }
        self.out.write_all(&json.as_bytes()[written..])
    }
}

/// A control below [`DELETE`] is left alone, since it can only be a line break of the layout.
fn needs_escape(character: char) -> bool {
    character >= char::from(DELETE) && text::is_hidden(character)
}

impl<W: Write> Write for EscapingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes)?;
        Ok(bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.iter().all(|byte| *byte < DELETE) {
            return self.out.write_all(bytes);
        }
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
