//! Finds the skill that another one's name clashes with, in a time that does not depend on how many
//! skills have that name.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use super::entry::Entry;

/// The skills of one library that have one name.
///
/// A clash depends only on the twin's folder having another name. So it is enough to keep the first
/// skill, and the first whose folder is named differently.
#[derive(Debug, Default)]
pub struct Namesakes {
    files: Vec<Arc<Path>>,
}

impl Namesakes {
    pub fn add(&mut self, skill: &Entry) {
        let is_needed = match self.files.as_slice() {
            [] => true,
            [first] => folder_name(first) != folder_name(&skill.path),
            _ => false,
        };
        if is_needed {
            self.files.push(skill.path.clone());
        }
    }

    /// The file of the first of them with which `skill` is at fault for sharing its name.
    pub fn clash_of(&self, skill: &Entry) -> Option<&Path> {
        let twin = self.files.iter().find(|file| skill.clashes_with(file))?;
        Some(twin)
    }
}

fn folder_name(file: &Path) -> Option<&OsStr> {
    file.parent()?.file_name()
}
