//! Rules about the skill's files as they lie on the disk: names, links, and what went unread.

use std::io::ErrorKind;
use std::path::Path;

use crate::audit::rules::checker::Checker;
use crate::finding::{Finding, Rule};
use crate::skill::{self, BundleFile, FileContent, SKILL_FILE};
use crate::text::ReadError;

/// How many of the paths that a limit kept from being read are reported.
const MAX_SKIPPED_PATHS: usize = 20;

pub fn check(checker: &mut Checker) {
    file_name_case(checker);
    for file in checker.skill.bundle.files.iter() {
        if let FileContent::Unread(error) = &file.content {
            checker.findings.push(unread_finding(&file.name, error));
        }
        if let FileContent::Link { target, real } = &file.content {
            if link_loops(file, real.as_deref()) {
                symlink_loop(checker, file, target);
            } else if real.is_none() {
                broken_symlink(checker, file, target);
            }
        }
    }
    scan_limit(checker);
}

/// `file-too-large` or `file-unreadable`, for the file `name`, which could not be read.
pub fn unread_finding(name: &str, error: &ReadError) -> Finding {
    let message = format!("{name} {error}");
    if matches!(error, ReadError::TooLarge { .. }) {
        let repair = "Split it, or keep it outside the skill. No rule has read it.";
        Finding::new(Rule::FileTooLarge, name, message, repair)
    } else {
        let repair = "Make it an ordinary file that you can read, or remove it.";
        Finding::new(Rule::FileUnreadable, name, message, repair)
    }
}

/// `file-name-case`: a host meets the file under another name than `SKILL.md`.
fn file_name_case(checker: &mut Checker) {
    let routes = checker.entry.routes.iter();
    let other_name = routes
        .map(|route| skill::file_name(&route.path))
        .find(|name| name != SKILL_FILE);
    if let Some(name) = other_name {
        checker.findings.report_file(
            Rule::FileNameCase,
            checker.skill.main.name(),
            format!(
                "the file is named {name}, so hosts find it only where file names ignore case, \
                 and Codex never"
            ),
            "Rename it to SKILL.md.",
        );
    }
}

/// Whether a symbolic link leads to a folder that holds it, or through a ring of links. `real` is
/// where it ends, if anywhere.
fn link_loops(link: &BundleFile, real: Option<&Path>) -> bool {
    match real {
        Some(real) => link.path.starts_with(real),
        None => link
            .path
            .metadata()
            .is_err_and(|error| error.kind() != ErrorKind::NotFound),
    }
}

/// `symlink-loop`: a program that follows the link never comes to an end.
fn symlink_loop(checker: &mut Checker, link: &BundleFile, target: &Path) {
    let name = &link.name;
    let target = target.display();
    checker.findings.report_file(
        Rule::SymlinkLoop,
        name,
        format!("{name} is a link that loops through {target}"),
        "Delete the link.",
    );
}

/// `broken-symlink`: the link's target does not exist.
fn broken_symlink(checker: &mut Checker, link: &BundleFile, target: &Path) {
    let name = &link.name;
    let target = target.display();
    checker.findings.report_file(
        Rule::BrokenSymlink,
        name,
        format!("{name} is a link to {target}, which does not exist"),
        "Restore the target, or delete the link.",
    );
}

/// `scan-limit`: part of the bundle was too large or too deep to be read.
fn scan_limit(checker: &mut Checker) {
    let skill = checker.skill;
    for omission in skill.bundle.omissions.iter().take(MAX_SKIPPED_PATHS) {
        let finding = checker.findings.report_file(
            Rule::ScanLimit,
            skill.main.name(),
            format!("{omission} was skipped: {}", omission.limit),
            "Keep large trees outside the skill.",
        );
        finding.about(&omission.to_string());
    }
}
