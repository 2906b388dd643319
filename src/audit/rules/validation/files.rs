//! Rules about the skill's files as they lie on the disk: names, links, and what went unread.

use std::io::ErrorKind;
use std::path::Path;

use crate::audit::rules::checker::Checker;
use crate::finding::{Finding, Rule, Severity};
use crate::markdown::is_markdown;
use crate::skill::{self, BundleFile, FileContent, SKILL_FILE};
use crate::text::ReadError;

/// How many of the paths that a limit kept from being read are reported.
const MAX_SKIPPED_PATHS: usize = 20;

pub fn check(checker: &mut Checker) {
    file_name_case(checker);
    link_as_text(checker);
    for file in checker.skill.bundle.files.iter() {
        if let FileContent::Unread(error) = &file.content {
            let mut finding = unread_finding(&file.name, error);
            // Large data and built programs are often meant. The skill still requires a review.
            if finding.rule == Rule::FileTooLarge && !is_markdown(&file.name) {
                let is_run = file.is_script() && file.name.starts_with("scripts/");
                finding.severity = if is_run {
                    Severity::Warning
                } else {
                    Severity::Note
                };
            }
            checker.findings.push(finding);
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

/// Whether SKILL.md holds nothing but the target of the link that it should be.
pub fn is_link_as_text(checker: &Checker) -> bool {
    let main = &checker.skill.main;
    skill::link_written_as_text(main.name(), main.text()).is_some()
}

/// `link-as-text`: a checkout has left the target of a link in place of SKILL.md or a document.
/// Scripts have a rule of their own.
fn link_as_text(checker: &mut Checker) {
    for document in checker
        .skill
        .documents()
        .filter(|document| document.is_markdown())
    {
        let Some(target) = skill::link_written_as_text(document.name(), document.text()) else {
            continue;
        };
        let name = document.name();
        let message = format!(
            "{name} is a link to {target} that git wrote as text, so the model gets only that path"
        );
        let repair = "Set `git config core.symlinks true` and check it out again, or put a copy of the file here.";
        let source = &document.source;
        checker.findings.report_at(
            Rule::LinkAsText,
            source,
            source.line_range(0),
            message,
            repair,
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
