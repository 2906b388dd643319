//! A folder below a PATH that may bring commands, agents and MCP servers of its own.

use std::path::{Path, PathBuf};

use super::host::hosts;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Package {
    Project(PathBuf),
    Plugin(PathBuf),
}

impl Package {
    /// The project that `folder` is in, if that is a host's own folder, such as `.claude`.
    pub fn project_of(folder: &Path) -> Option<Self> {
        let is_hidden = folder.file_name()?.as_encoded_bytes().starts_with(b".");
        let project = folder.parent().filter(|_| is_hidden)?;
        let mut roots = hosts().iter().filter_map(|host| host.project_root(project));
        roots
            .any(|root| root.starts_with(folder))
            .then(|| Self::Project(project.to_owned()))
    }

    pub fn folder(&self) -> &Path {
        match self {
            Self::Project(folder) | Self::Plugin(folder) => folder,
        }
    }
}
