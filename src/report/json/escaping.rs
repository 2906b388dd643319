//! JSON may hold C1 controls and direction overrides raw, but a terminal must not get them so.

use std::io::{self, Write};

use crate::text;

const BATCH: usize = 64 * 1024;

/// Passes JSON on with each hidden character as a `\u` escape. It must be flushed.
pub struct Escaping<'a> {
    out: &'a mut dyn Write,
    pending: Vec<u8>,
}

impl<'a> Escaping<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self {
            out,
            pending: Vec::with_capacity(2 * BATCH),
        }
    }
}

impl Write for Escaping<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.pending.extend_from_slice(bytes);
        // A batch never ends inside a character.
        if self.pending.len() >= BATCH && self.pending.last().is_some_and(u8::is_ascii) {
            self.flush()
        } else {
            Ok(())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        let bytes = &self.pending[..];
        // Every hidden character that JSON leaves raw begins with one of these bytes.
        let mut suspects: Vec<_> = memchr::memchr3_iter(0x7F, 0xC2, 0xD8, bytes)
            .chain(memchr::memchr3_iter(0xE1, 0xE2, 0xEF, bytes))
            .chain(memchr::memchr_iter(0xF3, bytes))
            .collect();
        suspects.sort_unstable();
        let mut written = 0;
        for at in suspects {
            let first = bytes[at..bytes.len().min(at + 4)]
                .utf8_chunks()
                .find_map(|it| it.valid().chars().next());
            let Some(hidden) = first.filter(|c| text::is_hidden(*c)) else {
                continue;
            };
            self.out.write_all(&bytes[written..at])?;
            hidden
                .encode_utf16(&mut [0; 2])
                .iter()
                .try_for_each(|unit| write!(self.out, "\\u{unit:04x}"))?;
            written = at + hidden.len_utf8();
        }
        self.out.write_all(&bytes[written..])?;
        self.pending.clear();
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_hidden_character_gets_through_however_the_writes_fall() {
        let every: String = ('\u{7F}'..=char::MAX)
            .filter(|c| text::is_hidden(*c))
            .flat_map(|c| ['é', c, 'a'])
            .collect();
        let text = every.repeat(3 * BATCH / every.len());
        let mut json = Vec::new();
        let mut out = Escaping::new(&mut json);
        format!("\"{text}\"")
            .bytes()
            .for_each(|byte| out.write_all(&[byte]).unwrap());
        out.flush().unwrap();
        assert_eq!(serde_json::from_slice::<String>(&json).unwrap(), text);
        assert!(!String::from_utf8(json).unwrap().contains(text::is_hidden));
    }
}
