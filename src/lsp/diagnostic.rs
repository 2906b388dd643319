//! Turns findings into the protocol's diagnostics.

use lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString};

use super::audited_file::AuditedFile;
use crate::finding::{Finding, Severity};
use crate::text;

/// The diagnostics to show on `file`. `open_names` are the skill's files that are open.
pub fn diagnostics(file: &AuditedFile, open_names: &[&str]) -> Vec<Diagnostic> {
    let findings = file.audit.findings.iter();
    findings
        .filter(|finding| is_shown_on(file, finding, open_names))
        .map(|finding| to_diagnostic(file, finding))
        .collect()
}

/// An error or a warning in a file that is not open would go unseen, so the SKILL.md shows it.
fn is_shown_on(file: &AuditedFile, finding: &Finding, open_names: &[&str]) -> bool {
    if finding.acknowledged {
        return false;
    }
    if finding.file == file.source.name {
        return true;
    }
    let is_in_open_file = open_names.contains(&finding.file.as_str());
    file.is_main() && finding.needs_attention() && !is_in_open_file
}

/// A finding about a whole file, or about another file, stands on the first line.
pub fn to_diagnostic(file: &AuditedFile, finding: &Finding) -> Diagnostic {
    let is_in_file = finding.file == file.source.name;
    let range = match finding.span {
        Some(span) if is_in_file => file.range_of_span(span),
        _ => file.range_of_bytes(&file.source.line_range(0)),
    };
    let mut message = format!("{}. {}", finding.message, finding.repair);
    if !is_in_file {
        message = format!("{}: {message}", finding.place());
    }
    Diagnostic {
        range,
        severity: Some(to_diagnostic_severity(finding.severity)),
        code: Some(NumberOrString::String(finding.rule.id().to_owned())),
        source: Some("skilltop".to_owned()),
        message: text::visible(&message).into_owned(),
        ..Diagnostic::default()
    }
}

fn to_diagnostic_severity(severity: Severity) -> DiagnosticSeverity {
    match severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Note => DiagnosticSeverity::INFORMATION,
    }
}
