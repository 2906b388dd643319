//! The folders that everything else is found from, and how paths below them are written for people.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::checkout::is_checkout;
use super::error::{ConfigError, FolderRole};
use super::paths::{normalize, real_path};
use crate::text;

/// Where home and the project are. Every other path is worked out from these.
#[derive(Clone, Debug)]
pub struct Environment {
    pub home: PathBuf,
    /// The folder that skilltop acts as if it was started in.
    pub start: PathBuf,
    /// `start`, then each parent up to the repository's root.
    pub project_folders: Vec<PathBuf>,
    /// Whether `--home` was given. Variables and system folders that point elsewhere are then ignored.
    pub isolated: bool,
}

impl Environment {
    /// Takes the folders given by `--home` and `--project`, or else the process's own.
    pub fn new(home: Option<&Path>, project: Option<&Path>) -> Result<Self, ConfigError> {
        let isolated = home.is_some();
        let home = match home {
            Some(home) => existing_folder(home, FolderRole::Home)?,
            None => {
                let home = std::env::home_dir().ok_or(ConfigError::NoHome)?;
                real_path(&home).unwrap_or(home)
            }
        };
        let start = match project {
            Some(project) => existing_folder(project, FolderRole::Project)?,
            None => existing_folder(Path::new("."), FolderRole::WorkingFolder)?,
        };
        let mut environment = Self {
            home,
            start,
            project_folders: Vec::new(),
            isolated,
        };
        environment.project_folders = environment.up_to_repository(&environment.start);
        Ok(environment)
    }

    /// The root of the repository that holds `path`. For a path inside home, a repository that lies
    /// above home does not count.
    pub fn repository_of<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        for folder in path.ancestors() {
            if folder.join(".git").exists() {
                return Some(folder);
            }
            if folder == self.home {
                break;
            }
        }
        None
    }

    /// Like [`Self::repository_of`], but a home that is a repository of dotfiles does not count,
    /// because it is too large to search.
    pub fn searchable_repository_of<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        self.repository_of(path).filter(|top| *top != self.home)
    }

    /// `folder` and its parents up to the repository's root; outside a repository, `folder` alone.
    pub fn up_to_repository(&self, folder: &Path) -> Vec<PathBuf> {
        let top = self.repository_of(folder).unwrap_or(folder);
        folder
            .ancestors()
            .take_while(|parent| parent.starts_with(top))
            .map(Path::to_owned)
            .collect()
    }

    /// The start folder and its parents, up to the first that git takes for a checkout, or else up
    /// to home. Outside home, they stop short of the account's own home, which `--home` must hide.
    pub fn up_to_checkout_or_home(&self) -> Vec<PathBuf> {
        let own_home = std::env::home_dir().and_then(|home| real_path(&home).ok());
        let mut folders = vec![self.start.clone()];
        let mut folder = self.start.as_path();
        while folder != self.home
            && !is_checkout(folder)
            && let Some(parent) = folder.parent()
            && (parent == self.home || Some(parent) != own_home.as_deref())
        {
            folders.push(parent.to_owned());
            folder = parent;
        }
        folders
    }

    /// Whether the start folder lies in a repository.
    pub fn is_in_repository(&self) -> bool {
        self.repository_of(&self.start).is_some()
    }

    /// The root of the repository around the start folder, or else the start folder.
    pub fn project_root(&self) -> &Path {
        self.project_folders.last().unwrap_or(&self.start)
    }

    /// The value of a variable that moves or switches a host, unless it is blank or `--home` was given.
    pub fn variable(&self, name: &str) -> Option<OsString> {
        if self.isolated {
            return None;
        }
        std::env::var_os(name).filter(|value| !value.to_string_lossy().trim().is_empty())
    }

    /// Like [`Self::variable`], for one that holds a path. The path is made absolute.
    pub fn path_variable(&self, name: &str) -> Option<PathBuf> {
        Some(self.expand(Path::new(&self.variable(name)?)))
    }

    /// The folder that `variable` names, or else `default` under home.
    pub fn folder(&self, variable: &str, default: &str) -> PathBuf {
        self.path_variable(variable)
            .unwrap_or_else(|| normalize(&self.home.join(default)))
    }

    /// Makes a path absolute, reading a leading `~` as home.
    pub fn expand(&self, path: &Path) -> PathBuf {
        match path.strip_prefix("~") {
            Ok(rest) => normalize(&self.home.join(rest)),
            Err(_) => normalize(&self.start.join(path)),
        }
    }

    /// The folder that holds each program's settings, `~/.config` by default.
    pub fn config_home(&self) -> PathBuf {
        self.folder("XDG_CONFIG_HOME", ".config")
    }

    /// Where skilltop keeps drafts and acknowledged findings.
    pub fn state_folder(&self) -> PathBuf {
        self.folder("XDG_STATE_HOME", ".local/state")
            .join("skilltop")
    }

    /// Where skilltop keeps a model's replies.
    pub fn cache_folder(&self) -> PathBuf {
        self.folder("XDG_CACHE_HOME", ".cache").join("skilltop")
    }

    /// A path as people write it: `./` in the start folder, `~/` under home.
    pub fn shorten(&self, path: &Path) -> String {
        let start_is_nearer = !self.home.starts_with(&self.start);
        match path.strip_prefix(&self.start) {
            Ok(rest) if start_is_nearer => with_prefix(".", rest),
            _ => self.tilde(path),
        }
    }

    /// A path that means the same in any folder: with `~/` under home, and else absolute.
    pub fn tilde(&self, path: &Path) -> String {
        match path.strip_prefix(&self.home) {
            Ok(rest) => with_prefix("~", rest),
            Err(_) => path.display().to_string(),
        }
    }

    /// A path for a command that the user may copy.
    pub fn quoted(&self, path: &Path) -> String {
        text::shell_quote(&self.tilde(path))
    }
}

/// The real path of a folder that must exist.
fn existing_folder(path: &Path, role: FolderRole) -> Result<PathBuf, ConfigError> {
    let path = path.to_owned();
    match real_path(&path) {
        Ok(real) if real.is_dir() => Ok(real),
        Ok(_) => Err(ConfigError::NotAFolder { role, path }),
        Err(cause) => Err(ConfigError::UnreachableFolder { role, path, cause }),
    }
}

/// Joins the two without leaving a final slash when `rest` is empty.
fn with_prefix(prefix: &str, rest: &Path) -> String {
    if rest.as_os_str().is_empty() {
        prefix.to_owned()
    } else {
        Path::new(prefix).join(rest).display().to_string()
    }
}
