//! Reads ignore files, and holds what all the folders of one walk share.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;

use super::installed::InstalledPlaces;
use super::repository::{GIT_FOLDER, IGNORE_FILE, Repository};
use crate::catalog::git;
use crate::config::Environment;
use crate::finding::Problem;
use crate::text::{self, MIB, ReadError};

/// The size in bytes of the largest ignore file that is applied.
const MAX_IGNORE_FILE: u64 = MIB;

/// The patterns of one ignore file.
pub type Patterns = Arc<Gitignore>;

/// The repositories, ignore files and installed skills that one walk has met. It is thrown away,
/// and the walk made again, when one of its [`Self::inputs`] changes.
#[derive(Debug)]
pub struct IgnoreRules {
    pub(super) environment: Environment,
    user_roots: Vec<PathBuf>,
    global_file: OnceLock<PathBuf>,
    installed: OnceLock<InstalledPlaces>,
    seen: Mutex<Seen>,
}

#[derive(Debug, Default)]
struct Seen {
    repositories: FxHashMap<PathBuf, Arc<Repository>>,
    /// By the folder that the patterns start from, and the file. `None` is a file without any.
    patterns: FxHashMap<(PathBuf, PathBuf), Option<Patterns>>,
    problems: Vec<Problem>,
}

/// Why an ignore file has no effect. Each message is written to follow the file's name.
#[derive(Debug, thiserror::Error)]
enum IgnoreFileError {
    #[error("{0}; its patterns were not applied")]
    Unreadable(#[from] ReadError),
    #[error("holds patterns that could not be applied: {0}")]
    Patterns(#[from] ignore::Error),
}

impl IgnoreRules {
    /// Reads nothing yet. `user_roots` are the roots that skilltop's own settings add.
    pub fn new(environment: &Environment, user_roots: &[PathBuf]) -> Self {
        Self {
            environment: environment.clone(),
            user_roots: user_roots.to_vec(),
            global_file: OnceLock::new(),
            installed: OnceLock::new(),
            seen: Mutex::default(),
        }
    }

    /// The paths whose appearance, change or removal makes this out of date. So does that of any
    /// `.git` or `.gitignore` in a folder that was walked.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = BTreeSet::new();
        if self.global_file.get().is_some() {
            inputs.extend(git::user_config_files(&self.environment));
        }
        let seen = self.seen();
        if let Some(installed) = self.installed.get() {
            // A root matters here only if it can appear where something is ignored.
            let is_in_repository = |path: &&PathBuf| {
                path.ancestors()
                    .any(|above| seen.repositories.contains_key(above))
            };
            inputs.extend(installed.missing.iter().filter(is_in_repository).cloned());
        }
        inputs.extend(seen.patterns.keys().map(|(_, file)| file.clone()));
        for repository in seen.repositories.values() {
            inputs.extend(repository.index_file());
        }
        inputs.into_iter().collect()
    }

    /// The folders in which any change makes this out of date.
    pub fn listed(&self) -> &[PathBuf] {
        self.installed.get().map_or(&[], |places| &places.roots)
    }

    /// The ignore files and repositories whose rules could not be applied.
    pub fn problems(&self) -> Vec<Problem> {
        let seen = self.seen();
        let mut problems = seen.problems.clone();
        for repository in seen.repositories.values() {
            problems.extend(repository.problem());
        }
        problems.sort_by(|a, b| a.path.cmp(&b.path));
        problems.dedup();
        problems
    }

    pub(super) fn installed(&self) -> &InstalledPlaces {
        self.installed
            .get_or_init(|| InstalledPlaces::find(&self.environment, &self.user_roots))
    }

    /// The nearest repository whose top is a folder above `path`.
    pub(super) fn repository_above(&self, path: &Path) -> Option<Arc<Repository>> {
        if path == self.environment.home {
            return None;
        }
        let top = self.environment.repository_of(path.parent()?)?;
        Some(self.repository_at(top))
    }

    pub(super) fn repository_at(&self, top: &Path) -> Arc<Repository> {
        if let Some(known) = self.seen().repositories.get(top) {
            return Arc::clone(known);
        }
        let opened = Arc::new(Repository::open(top, self.repository_above(top)));
        let repositories = &mut self.seen().repositories;
        Arc::clone(repositories.entry(top.to_owned()).or_insert(opened))
    }

    /// The patterns that hold in all of `repository`: the user's, and then its uncommitted ones.
    pub(super) fn base_patterns(&self, repository: &Repository) -> Vec<Patterns> {
        let global = self
            .global_file
            .get_or_init(|| git::global_ignore_file(&self.environment));
        let files = [Some(global.clone()), repository.exclude_file()];
        let files = files.into_iter().flatten();
        files
            .filter_map(|file| self.patterns(&repository.top, file))
            .collect()
    }

    /// The patterns of the `.gitignore` in `folder`. Like git, this does not follow a link.
    pub(super) fn patterns_in(&self, folder: &Path) -> Option<Patterns> {
        let file = folder.join(IGNORE_FILE);
        if file.is_symlink() {
            return None;
        }
        self.patterns(folder, file)
    }

    /// Whether a change to a path of this name can alter the rules for its folder.
    pub fn depend_on_name(path: &Path) -> bool {
        path.ends_with(IGNORE_FILE) || path.ends_with(GIT_FOLDER)
    }

    fn patterns(&self, folder: &Path, file: PathBuf) -> Option<Patterns> {
        let key = (folder.to_owned(), file);
        if let Some(known) = self.seen().patterns.get(&key) {
            return known.clone();
        }
        let patterns = match read_patterns(folder, &key.1) {
            Ok(patterns) if patterns.is_empty() => None,
            Ok(patterns) => Some(Arc::new(patterns)),
            Err(IgnoreFileError::Unreadable(ReadError::NotFound)) => None,
            // `core.excludesFile = /dev/null` is the usual way to have no global file.
            Err(_) if key.1 == Path::new("/dev/null") => None,
            Err(error) => {
                self.seen().problems.push(Problem::new(&key.1, error));
                None
            }
        };
        self.seen().patterns.insert(key, patterns.clone());
        patterns
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The crate can open the file itself, but would wait for ever on a FIFO.
fn read_patterns(folder: &Path, file: &Path) -> Result<Gitignore, IgnoreFileError> {
    let bytes = text::read_file(file, MAX_IGNORE_FILE)?;
    let content = String::from_utf8_lossy(&bytes);
    let mut builder = GitignoreBuilder::new(folder);
    for line in content.trim_start_matches('\u{feff}').lines() {
        // For git too, a malformed pattern matches nothing and the other lines still count.
        builder.add_line(None, line).ok();
    }
    Ok(builder.build()?)
}
