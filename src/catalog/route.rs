//! A route: one way in which a skill is reached from a root. Links can give a skill several.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::root::Root;

/// The depth of a skill at `ROOT/PLUGIN/skills/SKILL`.
const DEPTH_IN_PLUGIN: usize = 3;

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
        below_root
            .iter()
            .any(|name| name.as_encoded_bytes().starts_with(b"."))
    }

    /// Whether the skill belongs to a plugin that was put directly into the root.
    pub fn is_in_plugin_in_root(&self) -> bool {
        let Some(plugin) = &self.plugin_folder else {
            return false;
        };
        self.depth == DEPTH_IN_PLUGIN
            && plugin.parent() == Some(&self.root.path)
            && self.path.starts_with(plugin.join("skills"))
    }
}
