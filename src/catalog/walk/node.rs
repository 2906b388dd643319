//! What the walk found in one folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::limits::SkipReason;
use super::listing::{FolderListing, ListedName};
use super::step::WalkStep;
use crate::catalog::entry::BrokenEntry;
use crate::hosts::HostReadings;
use crate::skill::{IgnoredPath, Summary};

/// One folder as it was read. A skill's own subfolders belong to the skill's node.
#[derive(Debug)]
pub struct FolderNode {
    /// The step that reads this folder again.
    pub step: WalkStep,
    pub content: FolderContent,
    /// The skill whose SKILL.md lies directly in a root that is meant to hold only other skills.
    pub root_file: Option<Box<FolderContent>>,
    /// Whether the folder is marked as a plugin.
    pub is_plugin: bool,
    /// The real folders whose listings made this node. Its own comes first.
    pub folders: Vec<PathBuf>,
    /// What its links point at, whether or not that exists.
    pub link_targets: Vec<PathBuf>,
    /// What was skipped in its folders because git ignores it, in order.
    pub ignored: Vec<IgnoredPath>,
    pub has_scripts: bool,
    pub has_references: bool,
}

/// What a folder turned out to be.
#[derive(Debug)]
pub enum FolderContent {
    /// It holds a SKILL.md.
    Skill {
        /// The file's name, in the case in which it is spelled on the disk.
        file_name: OsString,
        /// The file's path with every link resolved.
        real: Arc<Path>,
        /// Whether the file itself is a link.
        is_link: bool,
        summary: Arc<Summary>,
        readings: Arc<HostReadings>,
    },
    /// It holds no SKILL.md.
    Folder {
        /// The names of its files that may be stray skills, commands, agents or links as text.
        loose_files: Vec<OsString>,
    },
    /// It, or its SKILL.md, cannot be reached.
    Broken(BrokenEntry),
    /// It was not searched for skills.
    Skipped(SkipReason),
}

impl FolderContent {
    /// Takes over the summary of an `earlier` reading that found the same. A change to a root has
    /// all its skills read again, and two copies of each would be the browser's peak of memory.
    pub(super) fn share_unchanged(&mut self, earlier: &Self) {
        if let Self::Skill {
            summary, readings, ..
        } = self
            && let Self::Skill {
                summary: earlier_summary,
                readings: earlier_readings,
                ..
            } = earlier
            && summary == earlier_summary
            && readings.has_same_side_files(earlier_readings)
        {
            *summary = Arc::clone(earlier_summary);
            *readings = Arc::clone(earlier_readings);
        }
    }
}

impl FolderNode {
    /// The node of a folder in which nothing has been found yet.
    pub(super) fn empty(step: WalkStep) -> Self {
        Self {
            step,
            content: FolderContent::Folder {
                loose_files: Vec::new(),
            },
            root_file: None,
            is_plugin: false,
            folders: Vec::new(),
            link_targets: Vec::new(),
            ignored: Vec::new(),
            has_scripts: false,
            has_references: false,
        }
    }

    /// Frees the room that joining paths has left, since a node is kept for every folder. A clone
    /// has no spare room, whereas the allocator may keep a block whole that is shrunk in place.
    pub(super) fn shrink_to_fit(&mut self) {
        self.step.path = self.step.path.clone();
        self.step.real_path = self.step.real_path.clone();
        self.folders = self.folders.clone();
    }

    /// The real path of its SKILL.md, if it is a skill.
    pub fn skill_path(&self) -> Option<&Arc<Path>> {
        match self.root_file.as_deref().unwrap_or(&self.content) {
            FolderContent::Skill { real, .. } => Some(real),
            _ => None,
        }
    }

    /// Records that `listed`, which lies in `folder`, is skipped because git ignores it.
    pub(super) fn note_ignored(&mut self, folder: &Path, listed: &ListedName) {
        self.ignored.push(IgnoredPath {
            path: folder.join(&listed.name),
            is_folder: listed.file_type.is_dir(),
            part_of: None,
        });
    }

    /// Records which of a skill's conventional subfolders `listing` holds.
    pub(super) fn note_conventional_folders(&mut self, listing: &FolderListing) {
        self.has_scripts = listing.holds("scripts");
        self.has_references = listing.holds("references");
    }
}
