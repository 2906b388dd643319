//! Paths from a skill's folder. They are text with `/` between the parts on every system.

use crate::text::{WordList, words};

/// The folder that holds `path`. It is empty for a file at the top of the skill.
pub fn folder_of(path: &str) -> &str {
    match path.rsplit_once('/') {
        Some((folder, _)) => folder,
        None => "",
    }
}

/// The part before the first `/`, or the whole path if it has none.
pub fn first_part(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

/// The part after the last `/`, or the whole path if it has none.
pub fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The folders around `path`, outermost first: `a/b/c.md` gives `a` and `a/b`.
pub fn enclosing_folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// Joins `path` to `folder`, and normalizes the result.
pub fn join(folder: &str, path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        let can_go_up = parts.last().is_some_and(|last| *last != "..");
        if part == ".." && can_go_up {
            parts.pop();
        } else if !part.is_empty() && part != "." {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// Removes `.`, `..` and empty parts. A path that leaves the skill keeps its leading `..`.
pub fn normalize(path: &str) -> String {
    join("", path)
}

/// Whether `path` leads into the skill's `references` folder.
pub fn is_reference(path: &str) -> bool {
    path.starts_with("references/")
}

/// Whether skills customarily bundle a folder of this name, such as `scripts`.
pub fn is_customary_folder(name: &str) -> bool {
    static FOLDERS: WordList = WordList::whole(words!("rules/customary-folders"));
    FOLDERS.contains(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_leaves_the_skill_keeps_its_way_up() {
        assert_eq!(join("a/b", "../../../c/./d/"), "../c/d");
        assert_eq!(normalize("../../a"), "../../a");
    }
}
