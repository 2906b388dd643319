//! A folder that the walk is to read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::catalog::ignore::IgnoreScope;

/// A folder to read, with what was learned on the way from its root.
#[derive(Clone, Debug)]
pub struct WalkStep {
    /// The path as reached from the root, which may pass through links.
    pub path: PathBuf,
    /// Where the folder really is, or the link to it if it is a link.
    pub real_path: PathBuf,
    pub is_link: bool,
    /// How many levels it lies below the root, which is at 0.
    pub depth: usize,
    /// The first link that the way here passed through. See [`Self::goes_through_link`].
    pub first_link: Option<Arc<Path>>,
    /// The folder of the skill that this one is nested in.
    pub enclosing_skill: Option<Arc<Path>>,
    /// The nearest folder above that holds a plugin's manifest.
    pub plugin_folder: Option<Arc<Path>>,
    /// The top of the repository, or of what looks like an unpacked one.
    pub repository: Option<Arc<Path>>,
    /// False for a root that only holds skills, whose other skills are no part of its own SKILL.md.
    pub may_be_skill: bool,
    /// The ignore rules of the folders above. It is `None` in a walk that honours none.
    pub ignore_scope: Option<IgnoreScope>,
}

impl WalkStep {
    /// Whether the folder is a link, or lies behind one.
    pub fn goes_through_link(&self) -> bool {
        self.is_link || self.first_link.is_some()
    }

    pub(super) fn is_root(&self) -> bool {
        self.depth == 0
    }

    /// Whether a user, a link or the skill around it asked for this folder, so that it is read with
    /// its SKILL.md even if git ignores them.
    pub(super) fn is_named(&self) -> bool {
        self.is_root() || self.is_link || self.enclosing_skill.is_some()
    }

    /// The step to a plain folder at `relative`. Links in `self.real_path` must have been resolved.
    pub(super) fn below(&self, relative: &Path) -> Self {
        Self {
            path: self.path.join(relative),
            real_path: self.real_path.join(relative),
            is_link: false,
            depth: self.depth + relative.components().count(),
            first_link: self.first_link.clone(),
            enclosing_skill: self.enclosing_skill.clone(),
            plugin_folder: self.plugin_folder.clone(),
            repository: self.repository.clone(),
            may_be_skill: true,
            ignore_scope: self.ignore_scope.clone(),
        }
    }
}
