//! Whether two skills of one library come to stand side by side in a host's listing.

use std::path::Path;

use crate::catalog::{Entry, Scope};

/// Whether a host would list `entry` beside the skill in `other_file`.
///
/// That is so for any two installed skills. In a repository, each folder of skills is a set that is
/// installed by itself, such as a plugin, the edition for another host, or the sources of a build.
pub fn is_installed_with(entry: &Entry, other_file: &Path) -> bool {
    let folder_of_skills = |file| Path::ancestors(file).nth(2);
    entry.scope != Scope::Path || folder_of_skills(&entry.path) == folder_of_skills(other_file)
}
