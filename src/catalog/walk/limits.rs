//! The limits that keep the walk short, wherever a link may lead.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::step::WalkStep;
use crate::skill::SKILL_FILE;
use crate::text::with_commas;

/// How many levels are searched below a root, and below a skill's own folder.
pub const MAX_LEVELS: usize = 12;
/// How many folders without a skill are read behind one link.
pub const MAX_FOLDERS_BEHIND_LINK: usize = 2000;
/// How many of a skill's own folders are searched for nested skills and watched.
pub const MAX_FOLDERS_IN_SKILL: usize = 5000;
/// How many links are followed in each of a skill's own folders.
pub const MAX_LINKS_IN_FOLDER: usize = 5000;
/// How many times a skill's pointers are followed from one file or folder to the next.
pub const MAX_POINTER_STEPS: usize = 64;
/// How many of a folder's children are looked at to tell whether it is a folder of skills.
const CHILDREN_SAMPLED: usize = 20;

/// The limit that kept a folder from being searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkipReason {
    TooDeep,
    TooManyFoldersBehindLink,
    LinkBehindLink,
}

impl fmt::Display for SkipReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep => write!(
                formatter,
                "its folders are more than {MAX_LEVELS} levels below the root"
            ),
            Self::TooManyFoldersBehindLink => write!(
                formatter,
                "more than {} folders lie behind its link",
                with_commas(MAX_FOLDERS_BEHIND_LINK)
            ),
            Self::LinkBehindLink => write!(formatter, "it is a link behind another link"),
        }
    }
}

/// Counts the folders that one walk has met behind each link.
#[derive(Default)]
pub struct WalkAllowance {
    folders_by_link: FxHashMap<Arc<Path>, usize>,
}

impl WalkAllowance {
    /// Counts the `children` of a folder without a skill. An error means they must not be read.
    pub fn admit(&mut self, folder: &WalkStep, children: &[WalkStep]) -> Result<(), SkipReason> {
        let Some(first_child) = children.first() else {
            return Ok(());
        };
        if folder.depth >= MAX_LEVELS {
            return Err(SkipReason::TooDeep);
        }
        let Some(link) = &first_child.first_link else {
            return Ok(());
        };
        let counted = self.folders_by_link.entry(link.clone()).or_default();
        // A linked folder of skills may be any size, but a linked tree without them may not.
        *counted += if are_skills(children) {
            1
        } else {
            children.len()
        };
        if *counted > MAX_FOLDERS_BEHIND_LINK {
            return Err(SkipReason::TooManyFoldersBehindLink);
        }
        Ok(())
    }
}

fn are_skills(folders: &[WalkStep]) -> bool {
    folders
        .iter()
        .take(CHILDREN_SAMPLED)
        .any(|folder| folder.real_path.join(SKILL_FILE).exists())
}
