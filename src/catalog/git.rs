//! Asks git about a file's history, about what a repository tracks, and for one of its settings.
//!
//! A cloned repository's configuration can name programs for git to start. So the only commands
//! that are ever run are `log`, `ls-files` and `config`, with every such feature switched off.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use jiff::civil::Date;

use crate::config::Environment;

/// A repository can make git wait for ever, as with a FIFO in place of its configuration.
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// A hook that runs skilltop points these at its own repository.
const HOOK_VARIABLES: [&str; 5] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
];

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

/// Why git gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("git could not be run: {0}")]
    NotRun(#[from] io::Error),
    #[error("git did not end within {} seconds", TIME_LIMIT.as_secs())]
    TimedOut,
    #[error("git failed: {0}")]
    Failed(String),
}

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

/// The files in the index of the repository at `top`, as paths from there.
pub fn tracked_files(
    top: &Path,
    git_folder: &Path,
    environment: &Environment,
) -> Result<Vec<String>, GitError> {
    let mut command = git_at_home(environment);
    // With both folders given, git cannot settle on another repository or working tree.
    command.arg("-C").arg(top).arg("--git-dir").arg(git_folder);
    command.arg("--work-tree").arg(top).args(["ls-files", "-z"]);
    let listed = run(&mut command)?;
    Ok(listed.split_terminator('\0').map(str::to_owned).collect())
}

/// The files that may hold the user's own settings for git. The last one wins.
pub fn user_config_files(environment: &Environment) -> Vec<PathBuf> {
    match environment.path_variable("GIT_CONFIG_GLOBAL") {
        Some(file) => vec![file],
        None => vec![
            environment.config_home().join("git").join("config"),
            environment.home.join(".gitconfig"),
        ],
    }
}

/// The file whose patterns the user wants ignored in every repository. It need not exist.
pub fn global_ignore_file(environment: &Environment) -> PathBuf {
    for config in user_config_files(environment).iter().rev() {
        if !config.is_file() {
            continue;
        }
        let mut command = git_at_home(environment);
        command.arg("-C").arg(&environment.home);
        command.args(["config", "--file"]).arg(config);
        command.args(["--includes", "--path", "--get", "core.excludesFile"]);
        // Git also fails if the key is not set.
        if let Ok(value) = run(&mut command) {
            return environment.home.join(value.trim_end_matches('\n'));
        }
    }
    environment.config_home().join("git").join("ignore")
}

/// What `git log` prints for `file`, or `None` if it is in no repository or git fails.
fn git_log(file: &Path, options: &[&str]) -> Option<String> {
    let folder = file.parent()?;
    let is_in_repository = folder.ancestors().any(|above| above.join(".git").exists());
    if !is_in_repository {
        return None;
    }
    let mut command = safe_git();
    command.arg("-C").arg(folder);
    command.arg("log").args(SAFE_LOG_OPTIONS).args(options);
    run(command.arg("--").arg(file.file_name()?)).ok()
}

/// Git, set up to start no other program. It changes folder only with `-C`, after it has been
/// found, so that a `.` on the PATH cannot lead to a repository's own `git`.
fn safe_git() -> Command {
    let mut command = Command::new("git");
    command
        .args(SAFE_GIT_OPTIONS)
        // A partial clone would otherwise fetch what it lacks, through a program of its choice.
        .env("GIT_NO_LAZY_FETCH", "1")
        .env("GIT_ALLOW_PROTOCOL", "");
    for variable in HOOK_VARIABLES {
        command.env_remove(variable);
    }
    command
}

/// Like [`safe_git`], with the home that skilltop was given.
fn git_at_home(environment: &Environment) -> Command {
    let mut command = safe_git();
    command.env("HOME", &environment.home);
    if environment.isolated {
        command.env("GIT_CONFIG_NOSYSTEM", "1");
        command.env_remove("GIT_CONFIG_GLOBAL");
        command.env_remove("XDG_CONFIG_HOME");
    }
    command
}

/// Runs git to its end, and returns what it printed.
fn run(command: &mut Command) -> Result<String, GitError> {
    let mut git = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let (stdout, stderr) = (git.stdout.take(), git.stderr.take());
    let (sender, printed) = mpsc::channel();
    thread::spawn(move || sender.send((read_all(stdout), read_all(stderr))).ok());
    let Ok((output, complaint)) = printed.recv_timeout(TIME_LIMIT) else {
        git.kill()?;
        git.wait()?;
        return Err(GitError::TimedOut);
    };
    if !git.wait()?.success() {
        let last_line = complaint?.lines().last().map(str::to_owned);
        return Err(GitError::Failed(last_line.unwrap_or_default()));
    }
    Ok(output?)
}

fn read_all(pipe: Option<impl Read>) -> io::Result<String> {
    let mut bytes = Vec::new();
    if let Some(mut pipe) = pipe {
        pipe.read_to_end(&mut bytes)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
