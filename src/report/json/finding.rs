//! A finding and its fix, as `audit` and `doctor` print them.

use std::borrow::Cow;

use serde::Serialize;

use crate::finding::{CatalogFinding, Change, Edit, Finding, Fix, Origin, Risk, Severity};
use crate::text;

/// One defect. Lines and columns count from 1, and are null if it is about a whole file.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Finding"))]
pub struct JsonFinding<'a> {
    rule: &'static str,
    severity: Severity,
    /// From the skill's folder.
    file: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    /// Just past the last character.
    end_column: Option<usize>,
    message: &'a str,
    evidence: &'a str,
    repair: &'a str,
    fix: Option<JsonFix<'a>>,
    origin: Origin,
    /// The criterion of the published audit, such as `F10` or `R3.known`.
    code: Option<&'static str>,
    risk: Option<Risk>,
    acknowledged: bool,
    /// The files of other skills that have the same finding for the same cause.
    also_in: Vec<Cow<'a, str>>,
}

impl<'a> JsonFinding<'a> {
    pub fn new(finding: &'a Finding) -> Self {
        let also_in = finding.shared.iter().flat_map(|shared| &shared.also_in);
        Self {
            rule: finding.rule.id(),
            severity: finding.severity,
            file: &finding.file,
            line: finding.line(),
            column: finding.span.map(|span| span.start.column),
            end_line: finding.span.map(|span| span.end.line),
            end_column: finding.span.map(|span| span.end.column),
            message: &finding.message,
            evidence: &finding.evidence.text,
            repair: &finding.repair,
            fix: finding.fix.as_ref().and_then(JsonFix::new),
            origin: finding.origin,
            code: finding.code,
            risk: finding.risk,
            acknowledged: finding.acknowledged,
            also_in: also_in.map(|path| path.to_string_lossy()).collect(),
        }
    }
}

/// A finding that belongs to no skill, with the absolute path of what it is about.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "OuterFinding"))]
pub struct JsonCatalogFinding<'a> {
    path: Cow<'a, str>,
    #[serde(flatten)]
    finding: JsonFinding<'a>,
}

impl<'a> JsonCatalogFinding<'a> {
    pub fn new(found: &'a CatalogFinding) -> Self {
        Self {
            path: found.path.to_string_lossy(),
            finding: JsonFinding::new(&found.finding),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Fix"))]
struct JsonFix<'a> {
    title: &'a str,
    /// Empty if only the encoding changes.
    edits: Vec<JsonEdit<'a>>,
}

impl<'a> JsonFix<'a> {
    /// Returns `None` if an edit holds a secret. Stars in its place would damage the file.
    fn new(fix: &'a Fix) -> Option<Self> {
        let edits: Vec<_> = match &fix.change {
            Change::Edits(edits) => edits.iter().map(JsonEdit::new).collect(),
            Change::PlainUtf8 => Vec::new(),
        };
        if edits.iter().any(|edit| text::mask(edit.text) != edit.text) {
            return None;
        }
        Some(Self {
            title: &fix.title,
            edits,
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Edit"))]
struct JsonEdit<'a> {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    text: &'a str,
}

impl<'a> JsonEdit<'a> {
    fn new(edit: &'a Edit) -> Self {
        Self {
            line: edit.span.start.line,
            column: edit.span.start.column,
            end_line: edit.span.end.line,
            end_column: edit.span.end.column,
            text: &edit.text,
        }
    }
}
