//! Finds the file that a dead path most likely meant.

use crate::audit::paths::relative::last_part;
use crate::skill::Skill;

/// How many files of the bundle are searched, since this is done for every dead path.
const MAX_FILES_SEARCHED: usize = 500;

/// The path of the bundled file that has the same name as `path`, if exactly one has.
pub fn only_namesake<'a>(skill: &'a Skill, path: &str) -> Option<&'a str> {
    let name = last_part(path);
    let files = skill.bundle.files.iter().take(MAX_FILES_SEARCHED);
    let mut namesakes = files.filter(|file| file.base_name() == name);
    match (namesakes.next(), namesakes.next()) {
        (Some(only), None) => Some(&only.name),
        _ => None,
    }
}
