//! Reads the little that is needed of a git checkout from its `.git`, without running git.

use std::path::{Path, PathBuf};

use super::paths::real_path;
use crate::text::{self, MIB};

/// Whether git itself takes `folder` for a checkout. An empty `.git` folder is not enough.
pub fn is_checkout(folder: &Path) -> bool {
    let git = folder.join(".git");
    git.is_file() || git.join("HEAD").exists()
}

/// The folder that holds this checkout's index. A worktree or a submodule has a file named `.git`
/// that leads there.
pub fn own_git_folder(checkout: &Path) -> Option<PathBuf> {
    let dot_git = checkout.join(".git");
    if dot_git.is_dir() {
        real_path(&dot_git).ok()
    } else {
        folder_named_in(&dot_git, "gitdir: ")
    }
}

/// The folder that holds the repository's configuration, which its linked worktrees share.
pub fn git_folder(checkout: &Path) -> Option<PathBuf> {
    let own = own_git_folder(checkout)?;
    Some(folder_named_in(&own.join("commondir"), "").unwrap_or(own))
}

/// The checkout that `worktree` was made from, or `None` if it is not a linked worktree.
pub fn main_checkout(worktree: &Path) -> Option<PathBuf> {
    let git = git_folder(worktree)?;
    let main = git.parent()?;
    let is_linked = git.ends_with(".git") && worktree.join(".git").is_file();
    is_linked.then(|| main.to_owned())
}

/// The URL of the remote `origin` of the repository in `git_folder`. It may hold credentials.
pub fn origin_of(git_folder: &Path) -> Option<String> {
    origin_in(&read_text(&git_folder.join("config"))?)
}

/// The folder whose path follows `prefix` in `file`. That path starts from the file's own folder.
fn folder_named_in(file: &Path, prefix: &str) -> Option<PathBuf> {
    let content = read_text(file)?;
    let written = content.strip_prefix(prefix)?.trim_end_matches(['\r', '\n']);
    real_path(&file.parent()?.join(written)).ok()
}

fn read_text(path: &Path) -> Option<String> {
    Some(text::decode(&text::read_file(path, MIB).ok()?).text)
}

/// The URL of the remote `origin` in a configuration file, as git itself writes one.
fn origin_in(config: &str) -> Option<String> {
    let mut is_in_origin = false;
    for line in config.lines().map(str::trim) {
        if line.starts_with('[') {
            is_in_origin = line == r#"[remote "origin"]"#;
        } else if is_in_origin
            && let Some((key, value)) = line.split_once('=')
            && key.trim() == "url"
        {
            return Some(value.trim().trim_matches('"').to_owned());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_remotes_are_passed_over() {
        let config =
            "[remote \"fork\"]\n\turl = a\n[remote \"origin\"]\n\tpushurl = b\n\turl = c\n";
        assert_eq!(origin_in(config).as_deref(), Some("c"));
    }
}
