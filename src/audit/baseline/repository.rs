//! Recognises a git repository in any of its checkouts. It reads `.git`, and does not run git.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use url::Url;

use super::places::portable;
use crate::config::{git_folder, normalize, origin_of};
use crate::text;

/// How many clones of clones on this machine are followed back. They could form a loop.
const MAX_LOCAL_CLONES: usize = 8;
/// How many bytes of a reflog are read for its first line.
const REFLOG_START: u64 = 4096;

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
        Self::with_source(checkout).map(|(id, _)| id)
    }

    /// Also returns the git folder of the earliest repository on this machine that it stems from.
    fn with_source(checkout: &Path) -> Option<(Self, PathBuf)> {
        let mut checkout = checkout.to_owned();
        for _ in 0..MAX_LOCAL_CLONES {
            let git = git_folder(&checkout)?;
            let Some(origin) = origin_of(&git) else {
                return Some((Self::Local(folder_identity(&git)?), git));
            };
            if let Some(address) = network_address(&origin) {
                return Some((Self::Origin(address), git));
            }
            let path = origin.strip_prefix("file://").unwrap_or(&origin);
            checkout = normalize(&checkout.join(path));
            if checkout.ends_with(".git") {
                checkout.pop();
            }
            if !checkout.join(".git").exists() {
                return Some((Self::Origin(portable(&checkout)), git));
            }
        }
        None
    }

    /// Whether the two cannot be one repository. One without an origin may since have got one.
    pub fn excludes(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Origin(own), Self::Origin(other)) if own != other)
    }
}

/// Where a repository comes from, as far as its `.git` tells. Unlike a [`RepositoryId`], no part of
/// it changes when the repository is copied or moved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ancestry {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first_commit: Option<String>,
}

impl Ancestry {
    /// Returns `None` if `checkout` is no repository, or one of which nothing is known.
    pub fn of(checkout: &Path) -> Option<Self> {
        let (id, git) = RepositoryId::with_source(checkout)?;
        let origin = match id {
            RepositoryId::Origin(origin) if !Path::new(&origin).is_absolute() => Some(origin),
            _ => None,
        };
        let ancestry = Self {
            origin,
            first_commit: first_commit(&git),
        };
        (ancestry != Self::default()).then_some(ancestry)
    }

    /// Whether the repository in `checkout` is known to be another one.
    pub fn excludes(&self, checkout: &Path) -> bool {
        let other = Self::of(checkout).unwrap_or_default();
        let origins = self.origin.as_ref().zip(other.origin.as_ref());
        let commits = self.first_commit.as_ref().zip(other.first_commit.as_ref());
        origins.or(commits).is_some_and(|(own, other)| own != other)
    }
}

/// The commit that began the history, if it was made in this repository and the reflog still has
/// it. A clone's reflog starts at its tip, and a shallow one lacks the first commit altogether.
fn first_commit(git: &Path) -> Option<String> {
    let path = git.join("logs/HEAD");
    let start = text::read_start(&path, &path.metadata().ok()?, REFLOG_START).ok()?;
    let start = String::from_utf8_lossy(&start);
    // A line is `OLD NEW AUTHOR TIME`, a tab, and the action.
    let (change, action) = start.lines().next()?.split_once('\t')?;
    let commit = change.split(' ').nth(1)?;
    action
        .starts_with("commit (initial)")
        .then(|| commit.to_owned())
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
}
