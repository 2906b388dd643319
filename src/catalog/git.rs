//! What git knows about a file. A cloned repository's configuration can name programs, so only one form of `git log`
//! is ever run: the one that starts none of them.

use std::path::Path;
use std::process::{Command, Stdio};

use jiff::civil::Date;

fn log(file: &Path, arguments: &[&str]) -> Option<String> {
    let folder = file.parent()?;
    folder
        .ancestors()
        .find(|parent| parent.join(".git").exists())?;
    let output = Command::new("git")
        .args([
            "--no-pager",
            "--no-optional-locks",
            "--literal-pathspecs",
            "-c",
            "core.fsmonitor=false",
            "log",
        ])
        .args([
            "--no-show-signature",
            "--no-textconv",
            "--no-ext-diff",
            "--no-color",
            "--no-follow",
        ])
        .args(arguments)
        .arg("--")
        .arg(file.file_name()?)
        .current_dir(folder)
        .envs([("GIT_NO_LAZY_FETCH", "1"), ("GIT_ALLOW_PROTOCOL", "")])
        // A hook that runs skilltop points these at its own repository.
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .stdin(Stdio::null())
        .output()
        .ok()?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

pub fn last_commit_date(file: &Path) -> Option<Date> {
    log(file, &["-1", "--format=%cs"])?.trim().parse().ok()
}

/// Lines added and removed by the commits since the one that last changed the `version:` line.
pub fn lines_changed_since_version(file: &Path) -> Option<usize> {
    let history =
        log(file, &["-100", "--format=%x00", "-p", "-U0"]).filter(|history| !history.is_empty())?;
    let mut total = 0;
    for commit in history.split('\0') {
        let changed = commit
            .lines()
            .skip_while(|line| !line.starts_with("@@"))
            .filter_map(|line| line.strip_prefix(['+', '-']));
        if changed
            .clone()
            .any(|line| line.trim_start().starts_with("version:"))
        {
            break;
        }
        total += changed.count();
    }
    Some(total)
}
