//! The folders that everything else is found from.

use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::error::{ConfigError, FolderRole};

#[derive(Clone, Debug)]
pub struct Environment {
    pub home: PathBuf,
    /// The folder that skilltop acts as if it was started in.
    pub start: PathBuf,
    /// `start`, then each parent up to the repository's root.
    pub project_folders: Vec<PathBuf>,
    /// With a home of the user's choosing, variables and system folders that point elsewhere are ignored.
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

    /// The root of the repository that holds `path`. One that lies above home does not count.
    pub fn repository_of<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let above_home = |folder: &Path| {
            folder != self.home && self.home.starts_with(folder) && path.starts_with(&self.home)
        };
        path.ancestors()
            .take_while(|folder| !above_home(folder))
            .find(|folder| folder.join(".git").exists())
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

    pub fn project_root(&self) -> &Path {
        self.project_folders.last().unwrap_or(&self.start)
    }

    /// A variable that points a host elsewhere or switches it, unless it is blank or to be ignored.
    pub fn variable(&self, name: &str) -> Option<OsString> {
        std::env::var_os(name)
            .filter(|value| !self.isolated && !value.to_string_lossy().trim().is_empty())
    }

    /// The folder that `variable` names, or else `default` under home.
    pub fn folder(&self, variable: &str, default: &str) -> PathBuf {
        match self.variable(variable) {
            Some(value) => self.expand(Path::new(&value)),
            None => normalize(&self.home.join(default)),
        }
    }

    /// Makes a path absolute, reading a leading `~` as home.
    pub fn expand(&self, path: &Path) -> PathBuf {
        normalize(
            &path
                .strip_prefix("~")
                .map_or_else(|_| self.start.join(path), |rest| self.home.join(rest)),
        )
    }

    pub fn claude_folder(&self) -> PathBuf {
        self.folder("CLAUDE_CONFIG_DIR", ".claude")
    }

    pub fn codex_folder(&self) -> PathBuf {
        self.folder("CODEX_HOME", ".codex")
    }

    pub fn config_home(&self) -> PathBuf {
        self.folder("XDG_CONFIG_HOME", ".config")
    }

    /// Where an administrator configures Claude Code.
    pub fn managed_folder(&self) -> Option<PathBuf> {
        let folder = match std::env::consts::OS {
            "macos" => "/Library/Application Support/ClaudeCode",
            "windows" => r"C:\Program Files\ClaudeCode",
            _ => "/etc/claude-code",
        };
        (!self.isolated).then(|| folder.into())
    }

    /// Drafts and acknowledged findings.
    pub fn state_folder(&self) -> PathBuf {
        self.folder("XDG_STATE_HOME", ".local/state")
            .join("skilltop")
    }

    pub fn cache_folder(&self) -> PathBuf {
        self.folder("XDG_CACHE_HOME", ".cache").join("skilltop")
    }

    /// A path as people write it: `./` in the start folder, `~/` under home.
    pub fn shorten(&self, path: &Path) -> String {
        let start_is_nearer = !self.home.starts_with(&self.start);
        match path.strip_prefix(&self.start) {
            Ok(rest) if start_is_nearer => Self::prefixed(".", rest),
            _ => self.tilde(path),
        }
    }

    /// A path that means the same in any folder: `~/` under home, else absolute.
    pub fn tilde(&self, path: &Path) -> String {
        path.strip_prefix(&self.home).map_or_else(
            |_| path.display().to_string(),
            |rest| Self::prefixed("~", rest),
        )
    }

    /// A path for a command that the user may copy.
    pub fn quoted(&self, path: &Path) -> String {
        crate::text::shell_quote(&self.tilde(path))
    }

    fn prefixed(prefix: &str, rest: &Path) -> String {
        if rest.as_os_str().is_empty() {
            prefix.to_owned()
        } else {
            Path::new(prefix).join(rest).display().to_string()
        }
    }
}

/// The path with every link resolved, in the form that people write on Windows too.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// Resolves `.` and `..` without looking at the disk.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            Component::ParentDir if normal.has_root() => {}
            other => normal.push(other),
        }
    }
    normal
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
