//! Asks git about a file's history.
//!
//! A cloned repository's configuration can name programs for git to start. So the only command
//! that is ever run is `git log`, with every such feature switched off.

use std::path::Path;
use std::process::{Command, Stdio};

use jiff::civil::Date;

/// Options for git itself: no pager, no lock, no pattern in the file's name, no file monitor.
const SAFE_GIT_OPTIONS: [&str; 5] = [
    "--no-pager",
    "--no-optional-locks",
    "--literal-pathspecs",
    "-c",
    "core.fsmonitor=false",
];

/// Options for `log` that keep it from starting a program, and its output plain.
const SAFE_LOG_OPTIONS: [&str; 5] = [
    "--no-show-signature",
    "--no-textconv",
    "--no-ext-diff",
    "--no-color",
    "--no-follow",
];

/// Prints the date of the last commit, as `2026-01-31`.
const LAST_DATE_OPTIONS: [&str; 2] = ["-1", "--format=%cs"];

/// Prints the last hundred commits, each as a NUL and then a patch without context.
const RECENT_PATCHES_OPTIONS: [&str; 4] = ["-100", "--format=%x00", "-p", "-U0"];

/// The date of the last commit that changed `file`, if it has been committed.
pub fn last_commit_date(file: &Path) -> Option<Date> {
    git_log(file, &LAST_DATE_OPTIONS)?.trim().parse().ok()
}

/// How many lines were added or removed since the commit that last changed the `version:` line.
pub fn lines_changed_since_version(file: &Path) -> Option<usize> {
    let patches = git_log(file, &RECENT_PATCHES_OPTIONS)?;
    if patches.is_empty() {
        return None;
    }
    let mut total = 0;
    for patch in patches.split('\0') {
        if changed_lines(patch).any(|line| line.trim_start().starts_with("version:")) {
            break;
        }
        total += changed_lines(patch).count();
    }
    Some(total)
}

/// The lines that a patch adds or removes, without their sign.
fn changed_lines(patch: &str) -> impl Iterator<Item = &str> {
    patch
        .lines()
        .skip_while(|line| !line.starts_with("@@"))
        .filter_map(|line| line.strip_prefix(['+', '-']))
}

/// What `git log` prints for `file`, or `None` if it is in no repository or git fails.
fn git_log(file: &Path, options: &[&str]) -> Option<String> {
    let folder = file.parent()?;
    let is_in_repository = folder.ancestors().any(|above| above.join(".git").exists());
    if !is_in_repository {
        return None;
    }
    let output = Command::new("git")
        .args(SAFE_GIT_OPTIONS)
        .arg("log")
        .args(SAFE_LOG_OPTIONS)
        .args(options)
        .arg("--")
        .arg(file.file_name()?)
        .current_dir(folder)
        // A partial clone would otherwise fetch what it lacks, through a program of its choice.
        .env("GIT_NO_LAZY_FETCH", "1")
        .env("GIT_ALLOW_PROTOCOL", "")
        // A hook that runs skilltop points these at its own repository.
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .stdin(Stdio::null())
        .output()
        .ok()?;
    if !output.status.success() {
        return None;
    }
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}
