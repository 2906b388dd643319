//! The names of the files and folders that make up a skill.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use crate::text::{self, WordList, words};

/// The name of a skill's main file.
pub const SKILL_FILE: &str = "SKILL.md";

/// How many levels of folders below a SKILL.md are read as part of its bundle.
pub(super) const MAX_BUNDLE_DEPTH: usize = 12;

/// Whether `name` is [`SKILL_FILE`] in any case. Some hosts accept the wrong case.
pub fn is_skill_file(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case(SKILL_FILE)
}

/// Whether a folder of this name is never walked, watched, sized or audited.
pub fn is_skipped_folder(name: &OsStr) -> bool {
    name == ".git" || name == "node_modules"
}

/// The last part of a path as text, with composed accents.
pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    text::composed(&name).into_owned()
}

/// Like [`file_name`], without the extension.
pub fn file_stem(path: &Path) -> String {
    file_name(&path.with_extension(""))
}

/// Whether a file or folder of this name is hidden, because the name starts with a dot.
pub fn is_hidden_name(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Whether files with this extension are in a scripting language.
pub fn is_script_extension(extension: &str) -> bool {
    static EXTENSIONS: WordList = WordList::whole(words!("skill/script-extensions"));
    EXTENSIONS.contains(extension)
}

/// The nearest folder at or above `path` that has a SKILL.md.
pub fn folder_holding(path: &Path) -> Option<&Path> {
    // The deepest bundled file, the folders above it, and the skill's own folder.
    const MAX_STEPS: usize = 1 + MAX_BUNDLE_DEPTH + 1;
    path.ancestors()
        .take(MAX_STEPS)
        .find(|folder| holds_skill_file(folder))
}

fn holds_skill_file(folder: &Path) -> bool {
    let Ok(entries) = fs::read_dir(folder) else {
        return false;
    };
    entries
        .flatten()
        .any(|entry| is_skill_file(&entry.file_name()))
}
