//! Offers the fixes of findings as code actions.

use lsp_types::{CodeAction, CodeActionKind, Range, TextEdit, Uri, WorkspaceEdit};

use super::audited_file::AuditedFile;
use super::diagnostic::to_diagnostic;
use crate::finding::{Change, Finding};

/// The fixes of the findings on the lines of `range`. `uri` is the editor's name for `file`.
pub fn quick_fixes(file: &AuditedFile, uri: &Uri, range: Range) -> Vec<CodeAction> {
    let findings = file.audit.findings.iter();
    findings
        .filter(|finding| finding.file == file.source.name)
        .filter_map(|finding| quick_fix(file, uri, range, finding))
        .collect()
}

fn quick_fix(file: &AuditedFile, uri: &Uri, range: Range, finding: &Finding) -> Option<CodeAction> {
    let fix = finding.fix.as_ref()?;
    // Any other fix changes how the file is encoded, which is the editor's own business.
    let Change::Edits(edits) = &fix.change else {
        return None;
    };
    let diagnostic = to_diagnostic(file, finding);
    if !share_a_line(diagnostic.range, range) {
        return None;
    }
    let text_edits = edits
        .iter()
        .map(|edit| TextEdit::new(file.range_of_span(edit.span), edit.text.clone()))
        .collect();
    Some(CodeAction {
        title: fix.title.clone(),
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![diagnostic]),
        edit: Some(WorkspaceEdit::new([(uri.clone(), text_edits)].into())),
        is_preferred: Some(true),
        ..CodeAction::default()
    })
}

fn share_a_line(one: Range, other: Range) -> bool {
    one.start.line <= other.end.line && other.start.line <= one.end.line
}
