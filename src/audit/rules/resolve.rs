//! Where a path that is written in a skill leads.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::catalog::Entry;
use crate::config::normalize;
use crate::markdown::{Document, Link};
use crate::skill::Skill;
use crate::text::{self, Pattern};

#[derive(Debug, PartialEq)]
pub enum Resolution {
    Found,
    /// It exists with this spelling, from the skill's folder.
    WrongCase(String),
    Missing,
    /// It leaves the skill, and nothing is there.
    MissingOutside,
}

/// A link's target, taken apart.
#[derive(Debug, PartialEq)]
pub struct Target {
    /// Empty for a link within one file.
    pub path: String,
    pub fragment: Option<String>,
    /// It begins with a variable that stands for the skill's folder.
    pub from_skill_folder: bool,
}

pub static SKILL_FOLDER: Pattern = Pattern::new(
    r"(?i)^(?:\$\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT|PATH)\}?|\{\{?(?:baseDir|skill[_-]?(?:dir|root|path))\}\}?|<(?:this[_-])?skill[_-](?:dir|root)>)/",
);

impl Target {
    /// `None` for what cannot be checked: URLs, absolute paths, variables and placeholders.
    pub fn of(written: &str) -> Option<Self> {
        static SCHEME: Pattern =
            Pattern::new(r"^[A-Za-z][\w+.-]*:|^www\.|^[\w.-]+\.(?:com|org|net|io|dev|ai)(?:/|$)");
        let prefix = SKILL_FOLDER.find(written).map_or(0, |prefix| prefix.end);
        let (path, fragment) = written[prefix..]
            .split_once('#')
            .map_or((&written[prefix..], None), |(path, fragment)| {
                (path, Some(fragment))
            });
        let is_placeholder = |text: &str| {
            text.contains(['{', '}', '<', '>', '?', '&', '$', '*', '[', '…', '|'])
                || text.contains("...")
        };
        let is_word = !path.is_empty() && !path.contains(['/', '.']);
        if SCHEME.is_match(path)
            || path.starts_with(['/', '~', '\\', '@'])
            || is_placeholder(path)
            || is_word
            || path.contains("path/to/")
        {
            return None;
        }
        let decode = |text: &str| {
            text::composed(&percent_encoding::percent_decode_str(text).decode_utf8_lossy())
                .into_owned()
        };
        // `file.py:12` points at a line.
        let path = path
            .rsplit_once(':')
            .filter(|(_, line)| {
                line.bytes()
                    .all(|byte| byte.is_ascii_digit() || byte == b'-')
            })
            .map_or(path, |(path, _)| path);
        Some(Self {
            path: decode(path),
            fragment: fragment.filter(|it| !is_placeholder(it)).map(decode),
            from_skill_folder: prefix > 0,
        })
    }

    /// The path from the skill's folder. It begins with `..` if it leaves the skill.
    pub fn seen_from(&self, document: &Document) -> String {
        if self.path.is_empty() {
            return document.name().to_owned();
        }
        join(
            if self.from_skill_folder {
                ""
            } else {
                folder_of(document.name())
            },
            &self.path,
        )
    }
}

pub fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn join(folder: &str, path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Each link of `document` to another bundled file, with that file's position.
pub fn linked_files<'a>(
    skill: &'a Skill,
    document: &'a Document,
) -> impl Iterator<Item = (&'a Link, usize)> {
    let target = |link: &Link| {
        Some(Target::of(&link.target)?.seen_from(document)).filter(|name| name != document.name())
    };
    document
        .outline
        .links
        .iter()
        .filter_map(move |link| Some((link, skill.bundle.position(&target(link)?)?)))
}

/// How many outside paths of one skill are remembered for the watcher.
const MOST_KEPT: usize = 256;

pub struct Resolver<'a> {
    entry: &'a Entry,
    skill: &'a Skill,
    /// Every file and folder of the bundle by its name in lower case. Made on the first miss.
    by_lower_case: Option<FxHashMap<String, &'a str>>,
    /// How many folders above the skill are still in its repository.
    levels_above: Option<usize>,
    seen: FxHashMap<PathBuf, bool>,
    pub probes: Vec<(PathBuf, bool)>,
    /// The targets of links that leave the skill.
    pub outside_links: Vec<PathBuf>,
}

impl<'a> Resolver<'a> {
    pub fn new(entry: &'a Entry, skill: &'a Skill) -> Self {
        Self {
            entry,
            skill,
            by_lower_case: None,
            levels_above: None,
            seen: FxHashMap::default(),
            probes: Vec::new(),
            outside_links: Vec::new(),
        }
    }

    /// `name` is a path from the skill's folder, as [`join`] makes it.
    pub fn resolve(&mut self, name: &str) -> Resolution {
        let skill = self.skill;
        if name.is_empty()
            || name == skill.main.name()
            || skill.bundle.get(name).is_some()
            || !skill.bundle.below(name).is_empty()
        {
            return Resolution::Found;
        } else if name.starts_with("..") {
            // The model sees the path by which the skill is installed, the shell the real one.
            let folders = self
                .entry
                .routes
                .iter()
                .filter_map(|route| route.path.parent())
                .chain([&*skill.folder]);
            let mut paths: Vec<_> = folders
                .map(|folder| normalize(&folder.join(name)))
                .collect();
            paths.dedup();
            self.outside_links.extend(
                paths
                    .iter()
                    .take(MOST_KEPT.saturating_sub(self.outside_links.len()))
                    .cloned(),
            );
            let found = paths.into_iter().any(|path| self.exists(path));
            return if found {
                Resolution::Found
            } else {
                Resolution::MissingOutside
            };
        }
        // The listing comes before the disk, so that the answer is the same where file names ignore case.
        match self.true_spelling(name) {
            Some(spelling) => Resolution::WrongCase(spelling.to_owned()),
            None if self.exists(skill.folder.join(name)) => Resolution::Found,
            None => Resolution::Missing,
        }
    }

    pub fn true_spelling(&mut self, name: &str) -> Option<&'a str> {
        let skill = self.skill;
        let names = skill.bundle.files.iter().flat_map(|file| {
            file.name
                .match_indices('/')
                .map(|(at, _)| &file.name[..at])
                .chain([&*file.name])
        });
        let index = self.by_lower_case.get_or_insert_with(|| {
            names
                .chain([skill.main.name()])
                .map(|name| (name.to_lowercase(), name))
                .collect()
        });
        let lower = if name.chars().any(char::is_uppercase) {
            Cow::Owned(name.to_lowercase())
        } else {
            Cow::Borrowed(name)
        };
        index.get(&*lower).copied()
    }

    /// Whether `path` exists from a folder above the skill: its plugin's, its pack's or its repository's.
    pub fn exists_above(&mut self, path: &str) -> bool {
        const LEVELS: usize = 6;
        let folder: &'a Path = &self.skill.folder;
        let levels = *self.levels_above.get_or_insert_with(|| {
            let is_below_top = |folder: &&Path| {
                !folder.join(".git").exists() && folder.parent().and_then(Path::parent).is_some()
            };
            folder
                .ancestors()
                .take(LEVELS)
                .take_while(is_below_top)
                .count()
        });
        let top = path.split('/').next().unwrap_or(path);
        folder
            .ancestors()
            .skip(1)
            .take(levels)
            .any(|above| self.exists(above.join(top)) && self.exists(above.join(path)))
    }

    /// Asking for the folder first spares the disk, since few words name one and the answer is remembered.
    pub fn exists_in_sibling(&mut self, sibling: &str, path: &str) -> bool {
        let folder = self.skill.folder.with_file_name(sibling);
        self.exists(folder.clone()) && self.exists(folder.join(path))
    }

    fn exists(&mut self, path: PathBuf) -> bool {
        *self.seen.entry(path).or_insert_with_key(|path| {
            let exists = path.exists();
            self.probes
                .extend((self.probes.len() < MOST_KEPT).then(|| (path.clone(), exists)));
            exists
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_checkable_targets_are_kept() {
        for written in [
            "https://a.test/x.md",
            "mailto:a@b",
            "/route",
            "~/x.md",
            "{name}.md",
            "URL",
            "$HOME/x",
            "a/.../b.md",
            "example.com/x",
        ] {
            assert_eq!(Target::of(written), None, "{written}");
        }
        let target = Target::of("${CLAUDE_SKILL_DIR}/my%20notes.md#top").unwrap();
        assert_eq!(
            target,
            Target {
                path: "my notes.md".into(),
                fragment: Some("top".into()),
                from_skill_folder: true
            }
        );
        assert_eq!(join("a/b", "../../../c/./d/"), "../c/d");
    }
}
