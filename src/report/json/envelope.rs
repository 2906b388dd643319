//! Writes a document, inside the keys that all documents share.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::escaping::EscapingWriter;
use crate::finding::Problem;

const SCHEMA_VERSION: u32 = 1;

/// How JSON is spaced.
#[derive(Clone, Copy)]
pub enum JsonLayout {
    /// Indented, for people.
    Pretty,
    /// On one line, for programs.
    Compact,
}

/// What every document has around its own keys.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct JsonEnvelope<'a, Body> {
    /// Always 1.
    schema: u32,
    #[serde(flatten)]
    body: Body,
    /// Roots and configuration files that could not be read.
    problems: Vec<JsonProblem<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Problem"))]
struct JsonProblem<'a> {
    path: Cow<'a, str>,
    message: &'a str,
}

impl<'a> JsonProblem<'a> {
    fn new(problem: &'a Problem) -> Self {
        Self {
            path: problem.path.to_string_lossy(),
            message: &problem.message,
        }
    }
}

/// Writes one of skilltop's documents, with `schema` before its keys and `problems` after them.
pub fn write_document(
    out: &mut impl Write,
    document: &impl Serialize,
    problems: &[Problem],
    layout: JsonLayout,
) -> io::Result<()> {
    let envelope = JsonEnvelope {
        schema: SCHEMA_VERSION,
        body: document,
        problems: problems.iter().map(JsonProblem::new).collect(),
    };
    write_value(out, &envelope, layout)
}

/// Writes any value as JSON that is safe to send to a terminal, and then a newline.
pub fn write_value(
    out: &mut impl Write,
    value: &impl Serialize,
    layout: JsonLayout,
) -> io::Result<()> {
    let mut out = BufWriter::new(EscapingWriter::new(out));
    match layout {
        JsonLayout::Pretty => serde_json::to_writer_pretty(&mut out, value)?,
        JsonLayout::Compact => serde_json::to_writer(&mut out, value)?,
    }
    writeln!(out)?;
    out.flush()
}
