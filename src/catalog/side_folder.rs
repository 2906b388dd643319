//! The folders of a repository whose skills are not meant to be installed.

use std::path::Path;

use crate::text::{WordList, words};

/// Why a folder's skills are kept aside. It is displayed as the words for one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum SideFolder {
    #[strum(to_string = "a fixture or a sample")]
    Fixtures,
    #[strum(to_string = "a template")]
    Templates,
    #[strum(to_string = "an archived skill")]
    Archive,
}

impl SideFolder {
    /// The first such folder among `folders`, which is a path from the folder that was named.
    pub fn among(folders: &Path) -> Option<Self> {
        let mut may_be_topic = false;
        for folder in folders {
            let name = folder.to_string_lossy().to_lowercase();
            if let Some(side) = Self::named(name.trim_matches(['_', '.']), may_be_topic) {
                return Some(side);
            }
            may_be_topic = name == "skills" || name == "plugins";
        }
        None
    }

    /// Directly in `skills` or `plugins`, a folder such as `tests` holds skills about tests.
    fn named(name: &str, may_be_topic: bool) -> Option<Self> {
        static ARCHIVES: WordList = WordList::whole(words!("catalog/archive-folders"));
        static FIXTURES: WordList = WordList::whole(words!("catalog/fixture-folders"));
        static TEMPLATES: WordList = WordList::whole(words!("catalog/template-folders"));
        if ARCHIVES.contains(name) {
            Some(Self::Archive)
        } else if name.ends_with("fixtures") || (FIXTURES.contains(name) && !may_be_topic) {
            Some(Self::Fixtures)
        } else if TEMPLATES.contains(name) && !may_be_topic {
            Some(Self::Templates)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_topic_of_skills_is_no_side_folder() {
        for (folders, side) in [
            ("tools/tests/skills", Some(SideFolder::Fixtures)),
            ("src/__fixtures__", Some(SideFolder::Fixtures)),
            ("skills/_Archive", Some(SideFolder::Archive)),
            ("skills/maker/templates", Some(SideFolder::Templates)),
            ("skills/templates", None),
            ("plugins/test/skills", None),
            ("testing/skills", None),
        ] {
            assert_eq!(SideFolder::among(Path::new(folders)), side, "{folders}");
        }
    }
}
