//! Finds the skills below each root, and keeps what it found folder by folder.
//!
//! A [`WalkStep`] names a folder to read. Reading it gives a [`FolderNode`] and the steps that
//! follow. A [`FolderTree`] holds the nodes, so that a change on the disk rereads only its own
//! part. The walk runs once for every folder of every root, so it avoids needless system calls.

mod bundle_search;
mod limits;
mod link;
mod listing;
mod node;
mod refresh;
mod skill_folder;
mod step;
mod traverse;
mod tree;
mod visit;

pub use node::{FolderContent, FolderNode};
pub use tree::{FolderTree, NodeKey};
