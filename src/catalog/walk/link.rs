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
            note_chain(link, &written, Some(&real), targets);
            LinkEnd::Resolved(real)
        }
        Err(error) => {
            note_chain(link, &written, None, targets);
            LinkEnd::Broken(why_broken(written, &error))
        }
    }
}

/// Whether `error` says that a path leads nowhere.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Adds each further link on the way from `link` to its `end`, and the place where that way ends,
/// since a change to any of them may move the end. Each is noted where it really is, because that
/// is where a change to it is reported.
fn note_chain(link: &Path, written: &Path, end: Option<&Path>, targets: &mut Vec<PathBuf>) {
    let mut current = link.with_file_name("").join(written);
    let mut last = normalize(&current);
    for _ in 0..MAX_CHAIN_LENGTH {
        if end == Some(&last) {
            break;
        }
        let Some((next_link, replaced)) = replace_first_link(&current) else {
            break;
        };
        targets.push(next_link);
        current = replaced;
        last = normalize(&current);
    }
    if let Some(end) = end
        && end != last
    {
        targets.push(end.to_owned());
    }
    targets.push(last);
}

/// Returns the first link in `path`, and `path` with that link's target in its place.
fn replace_first_link(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let mut start = PathBuf::new();
    let mut rest = path.components();
    loop {
        start = normalize(&start.join(rest.next()?));
        if let Ok(target) = fs::read_link(&start) {
            let replaced = start.with_file_name("").join(target).join(rest);
            return Some((start, replaced));
        }
    }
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
