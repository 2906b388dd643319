//! Which skills of a catalog an audit is about.

use std::path::{Path, PathBuf};

use crate::catalog::{Catalog, Entry, Kind};
use crate::skill::SKILL_FILE;

/// Describes the skills rather than listing them, because under `--watch` the catalog changes.
pub enum SkillSelection {
    All,
    /// The skills at or below these paths.
    Below(Vec<PathBuf>),
    /// The skill in this folder, without those that are nested in it.
    Exactly(PathBuf),
}

impl SkillSelection {
    /// The selected skills that `catalog` holds.
    pub fn entries<'a>(&self, catalog: &'a Catalog) -> Vec<&'a Entry> {
        let skills = catalog.of_kind(Kind::Skill).iter();
        match self {
            Self::All => skills.collect(),
            Self::Exactly(folder) => skills.filter(|entry| is_at(entry, folder)).collect(),
            Self::Below(paths) => {
                let mut entries = catalog.below(paths);
                entries.retain(|entry| entry.kind() == Kind::Skill);
                entries
            }
        }
    }

    /// Whether a finding at `path`, which belongs to no skill, is part of the selection.
    pub fn covers(&self, path: &Path) -> bool {
        match self {
            Self::All => true,
            Self::Below(folders) => folders.iter().any(|folder| path.starts_with(folder)),
            Self::Exactly(_) => false,
        }
    }

    /// Whether `catalog` has neither a selected skill nor a finding within the selection.
    pub fn is_empty_in(&self, catalog: &Catalog) -> bool {
        let has_findings = catalog
            .findings
            .iter()
            .any(|found| self.covers(&found.path));
        !has_findings && self.entries(catalog).is_empty()
    }

    /// Whether the selection holds a skill, or something broken that was meant to be one. Any
    /// repository may have a dead link or a very deep folder, and these alone do not count.
    pub fn has_trace_of_skill_in(&self, catalog: &Catalog) -> bool {
        let mut findings = catalog.findings.iter();
        findings.any(|found| self.covers(&found.path) && is_in_skills_folder(&found.path))
            || self.entries(catalog).into_iter().any(is_meant_as_skill)
    }
}

fn is_meant_as_skill(entry: &Entry) -> bool {
    // A target that is itself a dead link was mistyped, or has moved.
    let is_named = entry.routes.iter().any(|route| route.depth == 0);
    entry.has_skill_file()
        || is_named
        || is_in_skills_folder(&entry.path)
        || entry.path.join(SKILL_FILE).is_symlink()
}

fn is_in_skills_folder(path: &Path) -> bool {
    path.parent()
        .is_some_and(|parent| parent.ends_with("skills"))
}

/// Whether `folder` is the skill's own, or a link to it.
fn is_at(entry: &Entry, folder: &Path) -> bool {
    let mut routes = entry.routes.iter();
    entry.folder() == folder || routes.any(|route| route.path.parent() == Some(folder))
}
