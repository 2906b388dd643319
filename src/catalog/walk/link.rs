//! Follows a symbolic link, and notes every path that decides where it ends.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::catalog::entry::BrokenEntry;
use crate::config::{normalize, real_path};

/// How many links in a row are noted.
const MAX_CHAIN_LENGTH: usize = 16;

/// Where a link leads.
pub enum LinkEnd {
    /// To this path, which exists and holds no links.
    Resolved(PathBuf),
    Broken(BrokenEntry),
    /// The link itself was removed after it was listed.
    Gone,
}

/// Resolves `link`, and adds each path on the way to `targets`, so that they can be watched.
pub fn follow_link(link: &Path, targets: &mut Vec<PathBuf>) -> LinkEnd {
    let Ok(written) = fs::read_link(link) else {
        return LinkEnd::Gone;
    };
    match real_path(link) {
        Ok(real) => {
            note_chain(link, Some(&real), targets);
            LinkEnd::Resolved(real)
        }
        Err(error) => {
            note_chain(link, None, targets);
            LinkEnd::Broken(why_broken(written, &error))
        }
    }
}

/// Whether `error` says that a path leads nowhere.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Adds the paths between `link` and its `end`, since a change to any of them may move the end.
fn note_chain(link: &Path, end: Option<&Path>, targets: &mut Vec<PathBuf>) {
    let mut current = link.to_owned();
    for _ in 0..MAX_CHAIN_LENGTH {
        let Some(next) = replace_last_link(&current) else {
            break;
        };
        current = normalize(&next);
        targets.push(current.clone());
        if end == Some(&current) {
            break;
        }
    }
    if let Some(end) = end
        && end != current
    {
        targets.push(end.to_owned());
    }
}

/// Puts the target of the last link in `path` in its place. The link may be in the path's middle.
fn replace_last_link(path: &Path) -> Option<PathBuf> {
    for part in path.ancestors() {
        if let Ok(target) = fs::read_link(part) {
            let rest = path.strip_prefix(part).ok()?;
            return Some(part.with_file_name("").join(target).join(rest));
        }
    }
    None
}

/// Explains why a link whose target is `written` could not be resolved.
fn why_broken(written: PathBuf, error: &io::Error) -> BrokenEntry {
    if is_absent(error) {
        BrokenEntry::Dangling(written)
    } else if error.kind() == ErrorKind::PermissionDenied {
        BrokenEntry::Unreadable(error.to_string())
    } else {
        BrokenEntry::Loop(written)
    }
}
