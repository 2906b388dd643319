//! Recognises a git repository in any of its checkouts. It reads `.git`, and does not run git.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use url::Url;

use super::places::portable;
use crate::config::{normalize, real_path};
use crate::text::{self, MIB};

/// How many clones of clones on this machine are followed back. They could form a loop.
const MAX_LOCAL_CLONES: usize = 8;

/// A path that means the same in every checkout of one repository.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PathInRepository {
    #[serde(flatten)]
    pub id: RepositoryId,
    /// From the top of the checkout.
    pub path: String,
}

/// What all checkouts of a repository have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RepositoryId {
    /// The address that it was cloned from, without protocol and credentials.
    Origin(String),
    /// For a repository that has no origin, the identity of its `.git` on this machine.
    Local(String),
}

impl RepositoryId {
    /// Identifies the repository that is checked out in the folder `checkout`.
    pub fn of(checkout: &Path) -> Option<Self> {
        let mut checkout = checkout.to_owned();
        for _ in 0..MAX_LOCAL_CLONES {
            let git = git_folder(&checkout)?;
            let Some(origin) = origin_in(&read_text(&git.join("config")).unwrap_or_default())
            else {
                return folder_identity(&git).map(Self::Local);
            };
            if let Some(address) = network_address(&origin) {
                return Some(Self::Origin(address));
            }
            let path = origin.strip_prefix("file://").unwrap_or(&origin);
            checkout = normalize(&checkout.join(path));
            if checkout.ends_with(".git") {
                checkout.pop();
            }
            if !checkout.join(".git").exists() {
                return Some(Self::Origin(portable(&checkout)));
            }
        }
        None
    }

    /// Whether the two cannot be one repository. One without an origin may since have got one.
    pub fn excludes(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Origin(own), Self::Origin(other)) if own != other)
    }
}

/// The folder that holds the repository's configuration. A worktree or a submodule has a file
/// named `.git` that leads there.
fn git_folder(checkout: &Path) -> Option<PathBuf> {
    let mut folder = checkout.join(".git");
    if let Some(pointer) = read_text(&folder) {
        folder = checkout.join(pointer.strip_prefix("gitdir:")?.trim());
    }
    if let Some(common) = read_text(&folder.join("commondir")) {
        folder.push(common.trim());
    }
    real_path(&folder).ok()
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

/// `host/path` for a URL or for `user@host:path`, and `None` for a folder on this machine.
fn network_address(origin: &str) -> Option<String> {
    if Path::new(origin).is_absolute() {
        return None;
    }
    let url = if origin.contains("://") {
        Url::parse(origin)
    } else {
        let (host, path) = origin.split_once(':')?;
        Url::parse(&format!("ssh://{host}/{path}"))
    };
    let url = url.ok()?;
    let path = url.path().trim_matches('/').trim_end_matches(".git");
    Some(format!("{}/{path}", url.host_str()?.to_lowercase()))
}

/// Stays the same when the folder is moved. An inode's number is used again after a deletion, so
/// the time of creation goes with it.
#[cfg(unix)]
fn folder_identity(folder: &Path) -> Option<String> {
    use std::os::unix::fs::MetadataExt;
    use std::time::UNIX_EPOCH;

    let metadata = folder.metadata().ok()?;
    let Ok(created) = metadata.created() else {
        return Some(portable(folder));
    };
    let created = created.duration_since(UNIX_EPOCH).ok()?;
    Some(format!("{}-{}", metadata.ino(), created.as_nanos()))
}

#[cfg(not(unix))]
fn folder_identity(folder: &Path) -> Option<String> {
    Some(portable(folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_clone_gives_one_address() {
        for origin in [
            "https://example.com/ann/tea",
            "https://ann:secret@Example.com/ann/tea.git/",
            "ssh://git@example.com:2222/ann/tea.git",
            "git@example.com:ann/tea.git",
            "example.com:/ann/tea",
        ] {
            let address = network_address(origin);
            assert_eq!(address.as_deref(), Some("example.com/ann/tea"), "{origin}");
        }
    }

    #[test]
    fn a_folder_has_no_address() {
        for origin in ["/srv/tea.git", "../tea", "file:///srv/tea"] {
            assert_eq!(network_address(origin), None, "{origin}");
        }
    }

    #[test]
    fn other_remotes_are_passed_over() {
        let config =
            "[remote \"fork\"]\n\turl = a\n[remote \"origin\"]\n\tpushurl = b\n\turl = c\n";
        assert_eq!(origin_in(config).as_deref(), Some("c"));
    }
}
