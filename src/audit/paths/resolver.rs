//! Finds out whether a path that a skill names exists. No other part of the rules looks for
//! such a path on the disk.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::relative::{enclosing_folders, first_part, folder_of, join, last_part};
use crate::catalog::Entry;
use crate::config::normalize;
use crate::skill::Skill;

/// How many paths on the disk are remembered for the watcher, for each skill.
const MAX_LOOKUPS_KEPT: usize = 256;

/// How many folders above a skill are searched for a file of its plugin or repository.
const MAX_LEVELS_ABOVE: usize = 6;

/// The folder that marks the top of a plugin or of a marketplace.
const PLUGIN_MARKER: &str = ".claude-plugin";

/// Where a path leads.
#[derive(Debug, PartialEq)]
pub enum PathResolution {
    Found,
    /// It exists in another case. This is its spelling on the disk.
    WrongCase(String),
    /// It stays within the skill, and nothing is there.
    Missing,
    /// It leaves the skill, and nothing is there.
    MissingOutside,
}

/// Resolves the paths of one skill, and records what it asked the disk.
pub struct PathResolver<'a> {
    entry: &'a Entry,
    skill: &'a Skill,
    /// Every file and folder of the skill, by its path in lower case. It is built on first use.
    spellings: Option<FxHashMap<String, &'a str>>,
    /// How many folders above the skill are still in its repository. It is counted on first use.
    levels_above: Option<usize>,
    /// What the disk has answered so far.
    answers: FxHashMap<PathBuf, bool>,
    /// The paths that were looked for on the disk, and whether each was there.
    pub lookups: Vec<PathLookup>,
    /// The targets of links that leave the skill.
    pub outside_links: Vec<PathBuf>,
}

/// A path that was looked for on the disk, and whether it was there.
#[derive(Clone, Debug)]
pub struct PathLookup {
    path: PathBuf,
    existed: bool,
}

impl PathLookup {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the path has appeared or vanished since.
    pub fn is_outdated(&self) -> bool {
        self.path.exists() != self.existed
    }
}

impl<'a> PathResolver<'a> {
    pub fn new(entry: &'a Entry, skill: &'a Skill) -> Self {
        Self {
            entry,
            skill,
            spellings: None,
            levels_above: None,
            answers: FxHashMap::default(),
            lookups: Vec::new(),
            outside_links: Vec::new(),
        }
    }

    /// Resolves a normalized path from the skill's folder.
    pub fn resolve(&mut self, path: &str) -> PathResolution {
        if self.is_listed(path) {
            return PathResolution::Found;
        }
        if path.starts_with("..") {
            return self.resolve_outside(path);
        }
        // The listing is asked before the disk, so that the answer is the same on a file system
        // that ignores case.
        if let Some(spelling) = self.spelling_on_disk(path) {
            return PathResolution::WrongCase(spelling.to_owned());
        }
        if self.exists(self.skill.folder.join(path)) {
            PathResolution::Found
        } else {
            PathResolution::Missing
        }
    }

    /// The skill's file or folder that has this path when case is ignored.
    pub fn spelling_on_disk(&mut self, path: &str) -> Option<&'a str> {
        let spellings = self
            .spellings
            .get_or_insert_with(|| spellings_by_lower_case(self.skill));
        spellings.get(&path.to_lowercase()).copied()
    }

    /// Whether `path` exists when taken from a folder above the skill, such as its plugin's or
    /// its repository's.
    pub fn exists_above(&mut self, path: &str) -> bool {
        let folder: &'a Path = &self.skill.folder;
        let levels = *self
            .levels_above
            .get_or_insert_with(|| levels_within_repository(folder));
        for above in folder.ancestors().skip(1).take(levels) {
            // Many paths share their first part, so the answer for it is usually known already.
            if self.exists(above.join(first_part(path))) && self.exists(above.join(path)) {
                return true;
            }
        }
        false
    }

    /// Whether a path from the skill's real folder exists. It may go up out of the skill.
    pub fn exists_from_folder(&mut self, path: &str) -> bool {
        self.exists(normalize(&self.skill.folder.join(path)))
    }

    /// The `../` steps from the skill's folder to the top of its plugin, if it is in one.
    pub fn way_to_plugin(&mut self) -> Option<String> {
        let folder: &'a Path = &self.skill.folder;
        let installed = self.entry.plugin().map(|plugin| plugin.folder.as_path());
        for (level, above) in folder.ancestors().enumerate().take(MAX_LEVELS_ABOVE + 1) {
            // A marketplace may offer a folder that has no manifest of its own.
            let is_top = installed == Some(above)
                || self.exists(above.join(PLUGIN_MARKER))
                || (level == 2
                    && above
                        .parent()
                        .is_some_and(|parent| parent.ends_with("plugins")));
            if is_top {
                return Some("../".repeat(level));
            }
        }
        None
    }

    /// Whether a folder named `sibling` stands beside the skill and holds `path`.
    pub fn exists_in_sibling(&mut self, sibling: &str, path: &str) -> bool {
        let folder = self.skill.folder.with_file_name(sibling);
        // Few words name a folder, and the answer for the folder serves every path.
        self.exists(folder.clone()) && self.exists(folder.join(path))
    }

    /// Whether `path` is the skill's folder, or a file or folder that was loaded with the skill.
    fn is_listed(&self, path: &str) -> bool {
        let bundle = &self.skill.bundle;
        path.is_empty()
            || path == self.skill.main.name()
            || bundle.get(path).is_some()
            || !bundle.below(path).is_empty()
            || bundle.get(&as_chezmoi_source(path)).is_some()
    }

    fn resolve_outside(&mut self, path: &str) -> PathResolution {
        // The model starts from the folder where the skill is installed, and a shell starts from
        // the real one. They differ if the skill is linked in, and either will do.
        let routes = self.entry.routes.iter();
        let installed_folders = routes.filter_map(|route| route.path.parent());
        let mut candidates: Vec<PathBuf> = installed_folders
            .chain([&*self.skill.folder])
            .map(|folder| normalize(&folder.join(path)))
            .collect();
        candidates.dedup();

        let room = MAX_LOOKUPS_KEPT.saturating_sub(self.outside_links.len());
        self.outside_links
            .extend(candidates.iter().take(room).cloned());

        for candidate in candidates {
            if self.exists(candidate) {
                return PathResolution::Found;
            }
        }
        PathResolution::MissingOutside
    }

    fn exists(&mut self, path: PathBuf) -> bool {
        if let Some(&exists) = self.answers.get(&path) {
            return exists;
        }
        let exists = path.exists();
        if self.lookups.len() < MAX_LOOKUPS_KEPT {
            self.lookups.push(PathLookup {
                path: path.clone(),
                existed: exists,
            });
        }
        self.answers.insert(path, exists);
        exists
    }
}

/// In a repository of chezmoi's, an executable file has a prefix that it loses when it is installed.
fn as_chezmoi_source(path: &str) -> String {
    join(folder_of(path), &format!("executable_{}", last_part(path)))
}

fn spellings_by_lower_case(skill: &Skill) -> FxHashMap<String, &str> {
    let mut spellings = FxHashMap::default();
    for file in skill.bundle.files.iter() {
        for folder in enclosing_folders(&file.name) {
            spellings.insert(folder.to_lowercase(), folder);
        }
        spellings.insert(file.name.to_lowercase(), file.name.as_str());
    }
    spellings.insert(skill.main.name().to_lowercase(), skill.main.name());
    spellings
}

/// How many times one can go up from `folder` without leaving its repository or coming to the
/// root of the file system.
fn levels_within_repository(folder: &Path) -> usize {
    folder
        .ancestors()
        .take(MAX_LEVELS_ABOVE)
        .take_while(|folder| can_go_up_from(folder))
        .count()
}

fn can_go_up_from(folder: &Path) -> bool {
    let is_repository_root = folder.join(".git").exists();
    let has_grandparent = folder.parent().and_then(Path::parent).is_some();
    !is_repository_root && has_grandparent
}
