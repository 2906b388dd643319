//! The rule about bundled files that nothing names.

use crate::audit::rules::checker::Checker;
use crate::audit::rules::paths::relative::enclosing_folders;
use crate::audit::rules::reach::Reach;
use crate::finding::Rule;
use crate::skill::{BundleFile, FileContent};

/// An unused folder with at least this many files gets one finding in place of one for each.
const MIN_FILES_TO_REPORT_FOLDER: usize = 4;

const REPAIR: &str = "Say in SKILL.md when to read or run it, or delete it.";

pub fn check(checker: &mut Checker) {
    let bundle = &checker.skill.bundle;
    // With part of the bundle unread, nothing proves that no text names a file.
    if !bundle.omissions.is_empty() {
        return;
    }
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
            None => orphan_file(checker, file),
        }
    }
}

/// Whether a validation rule reports the file as a broken link or as unreadable.
fn has_own_finding(file: &BundleFile) -> bool {
    matches!(
        file.content,
        FileContent::Link { real: None, .. } | FileContent::Unread(_)
    )
}

fn is_unused_folder(checker: &Checker, folder: &str) -> bool {
    let reaches = &checker.reach[checker.skill.bundle.below(folder)];
    reaches.len() >= MIN_FILES_TO_REPORT_FOLDER
        && reaches
            .iter()
            .all(|reach| matches!(reach, Reach::Orphan | Reach::Convention))
}

/// `orphan-file`, for one file.
fn orphan_file(checker: &mut Checker, file: &BundleFile) {
    let name = &file.name;
    let message = format!("nothing names {name}, so the agent does not know that it exists");
    checker
        .findings
        .report_file(Rule::OrphanFile, name, message, REPAIR);
}

/// `orphan-file`, for a whole folder.
fn orphan_folder(checker: &mut Checker, folder: &str) {
    let files = checker.skill.bundle.below(folder).len();
    let message = format!("nothing names any of the {files} files in {folder}/");
    checker
        .findings
        .report_file(Rule::OrphanFile, folder, message, REPAIR);
}
