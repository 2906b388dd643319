//! Offers the fixes of findings as code actions.

use lsp_types::{CodeActionKind, Range, TextEdit};
use serde_json::{Value, json};

use super::audited_file::AuditedFile;
use super::diagnostic::to_diagnostic;
use super::uri::DocumentUri;
use crate::finding::{Change, Finding};

/// The fixes of the findings on the lines of `range`. `uri` is the editor's name for `file`.
pub fn quick_fixes(file: &AuditedFile, uri: &DocumentUri, range: Range) -> Vec<Value> {
    let findings = file.audit.findings.iter();
    findings
        .filter(|finding| finding.file == file.source.name)
        .filter_map(|finding| quick_fix(file, uri, range, finding))
        .collect()
}

fn quick_fix(
    file: &AuditedFile,
    uri: &DocumentUri,
    range: Range,
    finding: &Finding,
) -> Option<Value> {
    let fix = finding.fix.as_ref()?;
    // Any other fix changes how the file is encoded, which is the editor's own business.
    let Change::Edits(edits) = &fix.change else {
        return None;
    };
    let diagnostic = to_diagnostic(file, finding);
    if !share_a_line(diagnostic.range, range) {
        return None;
    }
    let text_edits: Vec<TextEdit> = edits
        .iter()
        .map(|edit| TextEdit::new(file.range_of_span(edit.span), edit.text.clone()))
        .collect();
    Some(json!({
        "title": fix.title,
        "kind": CodeActionKind::QUICKFIX,
        "diagnostics": [diagnostic],
        "edit": { "changes": { uri.as_str(): text_edits } },
        "isPreferred": true,
    }))
}

fn share_a_line(one: Range, other: Range) -> bool {
    one.start.line <= other.end.line && other.start.line <= one.end.line
}
