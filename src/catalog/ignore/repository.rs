//! One git repository: where it keeps its own files, and which paths it tracks.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::catalog::git::{self, GitError};
use crate::config::{Environment, git_folder, own_git_folder};
use crate::finding::Problem;
use crate::text::{self, ReadError};

/// Marks the top of a repository.
pub const GIT_FOLDER: &str = ".git";
pub const IGNORE_FILE: &str = ".gitignore";

/// A repository with a working tree.
#[derive(Debug)]
pub struct Repository {
    pub top: PathBuf,
    /// It is `None` if `.git` is a file that leads nowhere.
    git_folder: Option<PathBuf>,
    /// The repository that this one lies in, which may track some of the same files.
    outer: Option<Arc<Repository>>,
    /// The sorted keys of the tracked files. Git is asked only once a pattern has matched.
    tracked: OnceLock<Result<Vec<String>, TrackingError>>,
}

/// Why it is not known what a repository tracks.
#[derive(Debug, thiserror::Error)]
enum TrackingError {
    #[error("its .git leads to no folder")]
    NoGitFolder,
    #[error("its index {0}")]
    Index(ReadError),
    #[error(transparent)]
    Git(#[from] GitError),
}

impl Repository {
    pub fn open(top: &Path, outer: Option<Arc<Self>>) -> Self {
        Self {
            top: top.to_owned(),
            git_folder: own_git_folder(top),
            outer,
            tracked: OnceLock::new(),
        }
    }

    /// The file of patterns that is not committed. Linked worktrees share it.
    pub fn exclude_file(&self) -> Option<PathBuf> {
        Some(git_folder(&self.top)?.join("info").join("exclude"))
    }

    /// The file that lists what is tracked.
    pub fn index_file(&self) -> Option<PathBuf> {
        Some(self.git_folder.as_ref()?.join("index"))
    }

    /// Whether `path` or a file below it is tracked. If that cannot be learned, it may be.
    pub fn may_track(&self, path: &Path, environment: &Environment) -> bool {
        let tracked = self.tracked.get_or_init(|| self.read_tracked(environment));
        let (Ok(keys), Ok(relative)) = (tracked, path.strip_prefix(&self.top)) else {
            return true;
        };
        let key = key_of(&relative.to_string_lossy());
        let next = keys.get(keys.partition_point(|other| *other < key));
        if next.is_some_and(|next| next.starts_with(&key)) {
            return true;
        }
        let outer = self.outer.as_ref();
        outer.is_some_and(|outer| outer.may_track(path, environment))
    }

    /// Says why its ignore files have no effect, if they would have had one.
    pub fn problem(&self) -> Option<Problem> {
        let cause = self.tracked.get()?.as_ref().err()?;
        let message = format!(
            "its ignore files were not applied, because what it tracks is not known: {cause}"
        );
        Some(Problem::new(&self.top, message))
    }

    fn read_tracked(&self, environment: &Environment) -> Result<Vec<String>, TrackingError> {
        let git_folder = self.git_folder.as_ref().ok_or(TrackingError::NoGitFolder)?;
        let index = git_folder.join("index").metadata();
        match index.map_err(ReadError::from) {
            Ok(index) if index.is_file() => {}
            Ok(_) => return Err(TrackingError::Index(ReadError::NotAFile)),
            // A repository gets its index when the first file is added.
            Err(ReadError::NotFound) => return Ok(Vec::new()),
            Err(error) => return Err(TrackingError::Index(error)),
        }
        let files = git::tracked_files(&self.top, git_folder, environment)?;
        let mut keys: Vec<String> = files.iter().map(|file| key_of(file)).collect();
        keys.sort_unstable();
        Ok(keys)
    }
}

/// A path with a final slash, so that a folder's key is a prefix of exactly the keys below it.
/// Case and the form of accents are dropped, because a disk may spell them unlike the index.
fn key_of(relative: &str) -> String {
    text::composed(relative).to_lowercase().replace('\\', "/") + "/"
}
