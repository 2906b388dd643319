//! The JSON documents. Their keys are a promise to users: add, and never rename. `docs/schema/` is generated from here.

mod audit;
mod catalog;
mod escaping;

pub use audit::{AuditDocument, DoctorDocument, RulesDocument};
pub use catalog::{ListDocument, ShowDocument};

use std::borrow::Cow;
use std::io::{self, Write};

use schemars::JsonSchema;
use serde::Serialize;

use self::escaping::Escaping;
use crate::finding::Problem;

/// What every document has around its own keys.
#[derive(Serialize, JsonSchema)]
struct Document<'a, T> {
    /// Always 1.
    schema: u32,
    #[serde(flatten)]
    body: T,
    /// Roots and configuration files that could not be read.
    problems: Vec<JsonProblem<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Problem")]
struct JsonProblem<'a> {
    path: Cow<'a, str>,
    message: &'a str,
}

#[derive(Clone, Copy)]
pub enum Layout {
    Pretty,
    Compact,
}

/// The compact layout, in which bytes are JSON that is already written. serde_json's `RawValue` would parse it again.
struct Splicing;

impl serde_json::ser::Formatter for Splicing {
    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, json: &[u8]) -> io::Result<()> {
        out.write_all(json)
    }
}

pub fn write(
    out: &mut dyn Write,
    body: impl Serialize,
    problems: &[Problem],
    layout: Layout,
) -> io::Result<()> {
    let problems = problems
        .iter()
        .map(|problem| JsonProblem {
            path: problem.path.to_string_lossy(),
            message: &problem.message,
        })
        .collect();
    write_value(
        out,
        &Document {
            schema: 1,
            body,
            problems,
        },
        layout,
    )
}

pub fn write_value(out: &mut dyn Write, value: &impl Serialize, layout: Layout) -> io::Result<()> {
    let mut out = Escaping::new(out);
    match layout {
        Layout::Pretty => serde_json::to_writer_pretty(&mut out, value)?,
        Layout::Compact => value.serialize(&mut serde_json::Serializer::with_formatter(
            &mut out, Splicing,
        ))?,
    }
    writeln!(out)?;
    out.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<T: JsonSchema>(name: &str) {
        let generator = schemars::generate::SchemaSettings::draft2020_12()
            .for_serialize()
            .into_generator();
        let mut schema = generator.into_root_schema_for::<Document<T>>();
        schema.insert("title".into(), format!("skilltop {name}").into());
        schema.remove("description");
        crate::report::generated_docs::assert_current(
            &format!("docs/schema/{name}.json"),
            &(serde_json::to_string_pretty(&schema).unwrap() + "\n"),
        );
    }

    #[test]
    fn the_schemas_in_docs_are_current() {
        check::<ListDocument>("list");
        check::<ShowDocument>("show");
        check::<AuditDocument>("audit");
        check::<DoctorDocument>("doctor");
        check::<RulesDocument>("rules");
    }
}
