//! Findings as GitHub's workflow commands, which annotate the lines of a pull request.

use std::io::{self, Write};
use std::path::Path;

use super::audit_run::LocatedFinding;
use crate::finding::Severity;
use crate::text::{self, Span};

/// Writes one command for each finding that is not acknowledged. Paths below `root` are given
/// relative to it.
pub fn write(out: &mut impl Write, findings: &[LocatedFinding], root: &Path) -> io::Result<()> {
    for LocatedFinding { path, finding } in findings {
        if finding.acknowledged {
            continue;
        }
        let command = command_name(finding.severity);
        let path = path.strip_prefix(root).unwrap_or(path);
        let file = escape_property(&path.to_string_lossy());
        let position = finding.span.map(position_properties).unwrap_or_default();
        let title = finding.rule.id();
        let message = escape_message(&format!("{}\n{}", finding.message, finding.repair));
        writeln!(
            out,
            "::{command} file={file}{position},title={title}::{message}"
        )?;
    }
    Ok(())
}

fn command_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    }
}

fn position_properties(span: Span) -> String {
    let Span { start, end } = span;
    // GitHub refuses columns on a span of several lines.
    if start.line != end.line {
        return format!(",line={},endLine={}", start.line, end.line);
    }
    // Its end column is that of the last character, and not the one after it.
    let last_column = (end.column - 1).max(start.column);
    format!(
        ",line={},col={},endColumn={last_column}",
        start.line, start.column
    )
}

/// Keeps a skill's text from ending the command and starting one of its own.
fn escape_message(message: &str) -> String {
    let escaped = message
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A");
    text::visible(&escaped).into_owned()
}

fn escape_property(value: &str) -> String {
    escape_message(value)
        .replace(':', "%3A")
        .replace(',', "%2C")
}
