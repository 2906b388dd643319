//! The rule about bundled files that nothing names.

use std::cell::OnceCell;
use std::slice;

use super::leftovers::is_leftover;
use super::named_nearby::text_nearby;
use crate::audit::paths::relative::{enclosing_folders, folder_of};
use crate::audit::purpose::FilePurpose;
use crate::audit::reach::Reach;
use crate::audit::rules::checker::Checker;
use crate::finding::{Finding, Rule, Severity};
use crate::skill::{self, BundleFile, FileContent};
use crate::text::Pattern;

/// An unused folder with at least this many files gets one finding in place of one for each.
const MIN_FILES_TO_REPORT_FOLDER: usize = 4;

/// A shorter reference is a stub, whose absence the agent would not notice.
const MIN_REFERENCE_LINES: usize = 20;

const REPAIR: &str = "Say in SKILL.md when to read or run it, or delete it.";

pub fn check(checker: &mut Checker) {
    let bundle = &checker.skill.bundle;
    // With part of the bundle unread, nothing proves that no text names a file.
    if !bundle.omissions.is_empty() {
        return;
    }
    let nearby = OnceCell::new();
    let mut reported_up_to = 0;
    for (position, (file, reach)) in checker.bundled_files().enumerate() {
        if position < reported_up_to || reach != Reach::Orphan || has_own_finding(file) {
            continue;
        }
        match enclosing_folders(&file.name).find(|folder| is_unused_folder(checker, folder)) {
            Some(folder) => {
                orphan_folder(checker, folder);
                reported_up_to = bundle.below(folder).end;
            }
            None => orphan_file(checker, file, &nearby),
        }
    }
}

/// Whether another rule reports the file as a leftover, a broken link or unreadable.
fn has_own_finding(file: &BundleFile) -> bool {
    is_leftover(file)
        || matches!(
            file.content,
            FileContent::Link { real: None, .. } | FileContent::Unread(_)
        )
}

fn is_unused_folder(checker: &Checker, folder: &str) -> bool {
    let reaches = &checker.purposes.reach[checker.skill.bundle.below(folder)];
    reaches.len() >= MIN_FILES_TO_REPORT_FOLDER
        && reaches
            .iter()
            .all(|reach| matches!(reach, Reach::Orphan | Reach::Convention))
}

/// Only a reference is surely meant for the agent. A script or a data file that nothing names is
/// as often there for the author, for CI or for another skill.
fn severity_for(checker: &Checker, files: &[BundleFile]) -> Severity {
    let is_reference = |file: &BundleFile| {
        matches!(folder_of(&file.name), "references" | "reference")
            && file.document().is_some_and(|document| {
                checker.purposes.of_document(document) == FilePurpose::Instructions
                    && document.source.line_count() >= MIN_REFERENCE_LINES
            })
    };
    if files.iter().any(is_reference) && !sends_to_all_references(checker) {
        Severity::Warning
    } else {
        Severity::Note
    }
}

/// As in "see `references/` for more", after which the agent can list the folder.
fn sends_to_all_references(checker: &Checker) -> bool {
    static WHOLE_FOLDER: Pattern = Pattern::new(r"\breferences?/(?:[`)\s]|$)");
    WHOLE_FOLDER.is_match(checker.skill.body())
}

/// `orphan-file`, for one file. The text `nearby` is read only for a file that would be warned of.
fn orphan_file(checker: &mut Checker, file: &BundleFile, nearby: &OnceCell<String>) {
    let name = &file.name;
    let mut message = format!("nothing names {name}, so the agent does not know that it exists");
    let mut severity = severity_for(checker, slice::from_ref(file));
    if severity == Severity::Warning {
        let folder = checker.entry.folder();
        let nearby = nearby.get_or_init(|| text_nearby(folder));
        if nearby.contains(name) && nearby.contains(&skill::file_name(folder)) {
            message = format!("only other skills or agents name {name}");
            severity = Severity::Note;
        }
    }
    report(checker, name, message, severity);
}

/// `orphan-file`, for a whole folder.
fn orphan_folder(checker: &mut Checker, folder: &str) {
    let bundle = &checker.skill.bundle;
    let files = &bundle.files[bundle.below(folder)];
    let message = format!(
        "nothing names any of the {} files in {folder}/",
        files.len()
    );
    let severity = severity_for(checker, files);
    report(checker, folder, message, severity);
}

/// The same unnamed file in many skills comes from the one template that they were made with.
fn report(checker: &mut Checker, path: &str, message: String, severity: Severity) {
    let finding = Finding::new(Rule::OrphanFile, path, message, REPAIR).with_severity(severity);
    checker.findings.push(finding.caused_by([path.to_owned()]));
}
