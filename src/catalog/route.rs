//! A route: one way in which a skill is reached from a root. Links can give a skill several.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::root::Root;
use crate::skill::is_hidden_name;

/// One way in which a skill is reached from a root.
#[derive(Clone, Debug)]
pub struct Route {
    pub root: Arc<Root>,
    /// The SKILL.md as it is reached, or the folder if it has none.
    pub path: PathBuf,
    /// The name of the skill's folder on this route.
    pub folder_name: String,
    /// How many folders below the root the skill's folder is.
    pub depth: usize,
    /// Whether the root has a SKILL.md of its own, besides this one.
    pub is_below_root_file: bool,
    pub through_folder_link: bool,
    pub through_file_link: bool,
    /// The folder of the skill that this one lies inside.
    pub enclosing_skill: Option<Arc<Path>>,
    /// The nearest folder above it that is marked as a plugin.
    pub plugin_folder: Option<Arc<Path>>,
}

impl Route {
    pub fn is_linked(&self) -> bool {
        self.through_folder_link || self.through_file_link
    }

    /// Whether any folder between the root and the skill's file is hidden.
    pub fn is_through_hidden_folder(&self) -> bool {
        let Ok(below_root) = self.path.strip_prefix(&self.root.path) else {
            return false;
        };
        below_root.iter().any(is_hidden_name)
    }
}
