//! Cuts the editor's bytes into messages, each a header that gives a length and a body.
//!
//! lsp-server's own reader cannot go on after a bad header, and allocates whatever length it is told.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

use crate::text::MIB;

const LENGTH_FIELD: &str = "content-length:";

/// A greater length is taken for a mistake, since waiting for that much would swallow all that
/// follows.
const MAX_BODY_BYTES: u64 = 1024 * MIB;

/// What came next from the editor.
pub enum Frame {
    Body(Vec<u8>),
    /// A header without a usable length. Its body will be passed over.
    NoLength,
    /// The editor has closed the connection between two messages.
    End,
}

/// Reads the next frame. It is an error if the input ends within one.
pub fn read_frame(input: &mut impl BufRead) -> io::Result<Frame> {
    let mut length = None;
    let mut has_begun = false;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return if has_begun {
                Err(cut_short())
            } else {
                Ok(Frame::End)
            };
        }
        if !line.trim_ascii().is_empty() {
            has_begun = true;
            length = declared_length(&line).or(length);
        } else if let Some(length) = length {
            return read_body(input, length).map(Frame::Body);
        } else if has_begun {
            return Ok(Frame::NoLength);
        }
    }
}

/// The field is looked for anywhere in the line, because what is left of a message with a wrong
/// length stands before it.
fn declared_length(line: &[u8]) -> Option<u64> {
    let line = String::from_utf8_lossy(line).to_ascii_lowercase();
    let (_, value) = line.rsplit_once(LENGTH_FIELD)?;
    let length = value.trim().parse().ok()?;
    (length <= MAX_BODY_BYTES).then_some(length)
}

fn read_body(input: &mut impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    if (body.len() as u64) < length {
        return Err(cut_short());
    }
    Ok(body)
}

fn cut_short() -> io::Error {
    io::Error::new(
        io::ErrorKind::UnexpectedEof,
        "the input ended in the middle of a message",
    )
}

pub fn write_frame(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
