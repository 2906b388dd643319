//! What stops skilltop before it can read anything.

use std::io;
use std::path::PathBuf;

/// A folder or file that the user named, or that everything is found from, cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot tell where home is; set HOME or pass --home")]
    NoHome,
    #[error("{role} {} is not a folder", path.display())]
    NotAFolder { role: FolderRole, path: PathBuf },
    #[error("{role} {}: {cause}", path.display())]
    UnreachableFolder {
        role: FolderRole,
        path: PathBuf,
        cause: io::Error,
    },
    #[error("--config {} does not exist", .0.display())]
    MissingFile(PathBuf),
}

/// What a folder is needed for, as a message names it.
#[derive(Clone, Copy, Debug, strum::Display)]
pub enum FolderRole {
    #[strum(to_string = "--home")]
    Home,
    #[strum(to_string = "--project")]
    Project,
    #[strum(to_string = "the working folder")]
    WorkingFolder,
}
