//! A path that was skipped, and the words that tell a user so.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use crate::text;

/// How many skipped paths a sentence names before it only counts them.
const MAX_NAMED: usize = 5;

/// A file or folder that was not read because git ignores it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct IgnoredPath {
    /// The folders above it hold no links.
    pub path: PathBuf,
    pub is_folder: bool,
    /// The ignored folder that it lies in, if some of that folder was read all the same.
    pub part_of: Option<Arc<Path>>,
}

impl IgnoredPath {
    /// The sorted `ignored` paths as `shorten` writes them. The parts of one folder are one item.
    pub fn describe(ignored: &[Self], shorten: impl Fn(&Path) -> String) -> Vec<String> {
        let mut items = Vec::new();
        for skipped in ignored {
            items.push(match &skipped.part_of {
                Some(folder) => format!("part of {}{MAIN_SEPARATOR}", shorten(folder)),
                None if skipped.is_folder => format!("{}{MAIN_SEPARATOR}", shorten(&skipped.path)),
                None => shorten(&skipped.path),
            });
        }
        items.dedup();
        items
    }

    /// A sentence that says what was skipped, or `None` if nothing was.
    pub fn notice(ignored: &[Self], shorten: impl Fn(&Path) -> String) -> Option<String> {
        if ignored.is_empty() {
            return None;
        }
        let list = text::abridged_list(&Self::describe(ignored, shorten), MAX_NAMED);
        Some(format!(
            "Skipped what git ignores: {list} (--no-ignore reads it)."
        ))
    }
}
