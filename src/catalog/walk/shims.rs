//! SHIM: earlier names, until their users have moved.

use super::node::{FolderContent, FolderNode};
use super::tree::FolderTree;
use crate::catalog::Installation;

#[deprecated(note = "use FolderTree")]
pub type Tree = FolderTree;
#[deprecated(note = "use FolderNode")]
pub type Node = FolderNode;
#[deprecated(note = "use FolderContent")]
pub type Content = FolderContent;

impl FolderTree {
    #[deprecated(note = "use walk_roots(&installation.roots, &installation.environment, progress)")]
    pub fn follow(&mut self, installation: &Installation, progress: &mut dyn FnMut(&Self)) {
        self.walk_roots(&installation.roots, &installation.environment, progress);
    }

    #[deprecated(note = "use has_skill_below")]
    pub fn has_row_below(&self, root: &std::path::Path, path: &std::path::Path) -> bool {
        self.has_skill_below(root, path)
    }
}
