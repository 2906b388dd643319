//! Finds out whether the rest of a plugin names a file that its own skill does not.

use std::fs;
use std::path::{Path, PathBuf};

use crate::skill::{SKILL_FILE, TEXT_LIMIT};
use crate::text;

/// A folder with more entries than this is a collection, whose members do not share files.
const MAX_ENTRIES: usize = 40;

/// The text of the skills beside the one in `folder`, and of their plugin's agents and commands.
pub fn text_nearby(folder: &Path) -> String {
    let mut files = Vec::new();
    if let Some(skills) = folder.parent() {
        let siblings = few_entries(skills).into_iter();
        files.extend(
            siblings
                .filter(|sibling| sibling != folder)
                .map(|sibling| sibling.join(SKILL_FILE)),
        );
        files.extend(few_entries(&skills.with_file_name("agents")));
        files.extend(few_entries(&skills.with_file_name("commands")));
    }
    let mut nearby = String::new();
    for file in files {
        if let Ok(bytes) = text::read_file(&file, TEXT_LIMIT) {
            nearby += &text::decode(&bytes).text;
        }
    }
    nearby
}

fn few_entries(folder: &Path) -> Vec<PathBuf> {
    let listed = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut entries: Vec<_> = listed
        .take(MAX_ENTRIES + 1)
        .map(|entry| entry.path())
        .collect();
    if entries.len() > MAX_ENTRIES {
        entries.clear();
    }
    entries
}
