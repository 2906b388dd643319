//! What an accepted finding belongs to.

use std::path::PathBuf;

use crate::catalog::Entry;
use crate::config::real_path;
use crate::finding::CatalogFinding;
use crate::skill;

/// A skill, or the file or folder that a finding outside all skills is about.
#[derive(Clone, Debug)]
pub struct FindingOwner {
    /// The real path, which is the same whichever way it was reached.
    pub(super) path: PathBuf,
    /// The name of the skill's folder, or `None` if it is no skill.
    pub(super) skill: Option<String>,
}

impl FindingOwner {
    pub fn of_skill(entry: &Entry) -> Self {
        Self {
            path: entry.folder().to_owned(),
            skill: Some(skill::file_name(entry.folder())),
        }
    }

    pub fn of_catalog_finding(found: &CatalogFinding) -> Self {
        let mut path = found.path.clone();
        // The last part is not resolved, since the finding may be about a link.
        if let Some(parent) = found.path.parent()
            && let Some(name) = found.path.file_name()
            && let Ok(real_parent) = real_path(parent)
        {
            path = real_parent.join(name);
        }
        Self { path, skill: None }
    }
}
