//! Finds the folders from which hosts load skills. A host reads no ignore file, so nothing in them
//! is skipped.

use std::path::{Path, PathBuf};

use super::path_set::PathSet;
use crate::catalog::installation::Installation;
use crate::config::{Environment, real_path};
use crate::hosts::ConfigReader;

/// The roots of the installation, and the skills that are linked into them.
#[derive(Debug, Default)]
pub struct InstalledPlaces {
    places: PathSet,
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
            installed.add_root(&root.path);
        }
        installed.missing = reader.inputs.paths;
        installed.missing.retain(|path| !path.exists());
        installed
    }

    /// Whether `path` lies in an installed place, or on the way to one.
    pub fn touches(&self, path: &Path) -> bool {
        self.places.touches(path)
    }

    fn add_root(&mut self, root: &Path) {
        let Ok(real_root) = real_path(root) else {
            return;
        };
        for child in real_root.read_dir().into_iter().flatten().flatten() {
            if child.file_type().is_ok_and(|kind| kind.is_symlink())
                && let Ok(target) = real_path(&child.path())
            {
                self.places.insert(target);
            }
        }
        self.places.insert(root.to_owned());
        self.places.insert(real_root.clone());
        self.roots.push(real_root);
    }
}
