//! Why a host reads a folder.

use std::path::PathBuf;

/// How a folder comes to be one of a host's roots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootOrigin {
    /// An administrator's folder.
    Managed,
    User,
    /// It is in the start folder.
    Project,
    /// It is in a folder above the start folder, or in the checkout that a worktree was made from.
    ParentProject,
    /// It is in a folder below the start folder, and is read once a file there is touched.
    Subfolder,
    Plugin,
    /// A setting or a variable names it.
    Added,
    Synced,
    /// Its skills are part of the host.
    Bundled,
}

/// A root that no row of `assets/hosts.toml` can name, since it depends on the installation.
#[derive(Debug)]
pub struct ExtraRoot {
    pub path: PathBuf,
    pub source: ExtraRootSource,
}

/// Where an [`ExtraRoot`] comes from.
#[derive(Debug)]
pub enum ExtraRootSource {
    /// The setting that these words describe. Its skills lose any clash.
    WeakSetting(String),
    /// The same, but its skills win any clash.
    StrongSetting(String),
    /// It belongs to this other project folder.
    Project(PathBuf),
}
