//! Finds the folders from which hosts load skills. A model can be led to any file in them, whatever
//! git ignores.

use std::path::{Path, PathBuf};

use super::path_set::PathSet;
use super::pointers::is_tool_folder;
use crate::catalog::installation::Installation;
use crate::catalog::root::Root;
use crate::config::{Environment, real_path};
use crate::hosts::ConfigReader;
use crate::skill::SKILL_FILE;

/// The roots of the installation, and the skills that are linked into them.
#[derive(Debug, Default)]
pub struct InstalledPlaces {
    for_project: PathSet,
    for_all_projects: PathSet,
    /// The roots, with their links resolved. A link that is made in one installs a skill.
    pub roots: Vec<PathBuf>,
    /// The paths that were looked for in vain, such as the roots that do not exist yet.
    pub missing: Vec<PathBuf>,
}

impl InstalledPlaces {
    /// `user_roots` are those that skilltop's own settings add.
    pub fn find(environment: &Environment, user_roots: &[PathBuf]) -> Self {
        let mut installed = Self::default();
        let mut reader = ConfigReader::new(environment);
        for root in Installation::read_roots(&mut reader, user_roots) {
            installed.add_root(&root);
        }
        installed.missing = reader.inputs.paths;
        installed.missing.retain(|path| !path.exists());
        installed
    }

    /// Whether `path` must be read because it lies in an installed place, or on the way to one.
    pub fn must_read(&self, path: &Path) -> bool {
        if self.for_all_projects.touches(path) {
            return true;
        }
        // A project's skills are written in place, so their author's own tools leave folders there.
        let is_left_by_tool = || is_tool_folder(path) && !path.join(SKILL_FILE).exists();
        self.for_project.touches(path) && !is_left_by_tool()
    }

    fn add_root(&mut self, root: &Root) {
        let Ok(real_root) = real_path(&root.path) else {
            return;
        };
        let places = match root.project {
            Some(_) => &mut self.for_project,
            None => &mut self.for_all_projects,
        };
        for child in real_root.read_dir().into_iter().flatten().flatten() {
            if child.file_type().is_ok_and(|kind| kind.is_symlink())
                && let Ok(target) = real_path(&child.path())
            {
                places.insert(target);
            }
        }
        places.insert(root.path.clone());
        places.insert(real_root.clone());
        self.roots.push(real_root);
    }
}
