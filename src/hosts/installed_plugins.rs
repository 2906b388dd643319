//! All the plugins of one host, and the cache in which it keeps them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::manifest::Manifest;
use super::mcp::{McpServer, ServerState};
use super::plugin::Plugin;
use super::reader::ConfigReader;
use crate::config::real_path;
use crate::finding::Problem;

/// What an adapter finds out about its host's plugins.
#[derive(Default)]
pub struct InstalledPlugins {
    pub plugins: Vec<Arc<Plugin>>,
    /// The MCP servers that the plugins declare, before the host's settings are applied to them.
    pub servers: Vec<McpServer>,
    pub cache: Option<PluginCache>,
}

impl InstalledPlugins {
    /// Adds `plugin`, and the MCP servers that its `manifest` declares.
    pub(super) fn add(&mut self, reader: &mut ConfigReader, plugin: Plugin, manifest: &Manifest) {
        let plugin = Arc::new(plugin);
        let mut servers = manifest.read_servers(reader, &plugin);
        if let Some(setting) = &plugin.disabled {
            for server in &mut servers {
                server.state =
                    ServerState::disabled(format!("its plugin is switched off by {setting}"));
            }
        }
        self.servers.extend(servers);
        self.plugins.push(plugin);
    }
}

/// The folder in which a host keeps a copy of each version of each plugin.
#[derive(Debug, PartialEq)]
pub struct PluginCache {
    pub folder: PathBuf,
    /// How many folders below `folder` one version of one plugin lies.
    pub version_depth: usize,
    /// The folder that holds the files of install records.
    pub records_folder: PathBuf,
    /// Where each record says that its plugin is installed, whichever project it is for.
    pub install_paths: Vec<PathBuf>,
}

impl PluginCache {
    /// The folders of the cached versions that no install record points at. This reads the disk.
    ///
    /// If `problems` shows that a file of records could not be read, every version would look
    /// stale, so none is returned.
    pub fn stale_versions(&self, problems: &[Problem]) -> Vec<PathBuf> {
        let records_are_incomplete = problems
            .iter()
            .any(|problem| problem.path.parent() == Some(&self.records_folder));
        if records_are_incomplete {
            return Vec::new();
        }
        let in_use: Vec<PathBuf> = self
            .install_paths
            .iter()
            .filter_map(|path| real_path(path).ok())
            .collect();
        let mut versions = self.versions();
        versions.retain(|version| !overlaps_any(version, &in_use));
        versions
    }

    fn versions(&self) -> Vec<PathBuf> {
        let mut level = vec![self.folder.clone()];
        for _ in 0..self.version_depth {
            level = level.iter().flat_map(|folder| subfolders(folder)).collect();
        }
        level
    }
}

/// Whether `folder` really lies inside one of `real_paths`, or holds one.
fn overlaps_any(folder: &Path, real_paths: &[PathBuf]) -> bool {
    let folder = real_path(folder).unwrap_or_else(|_| folder.to_owned());
    real_paths
        .iter()
        .any(|path| path.starts_with(&folder) || folder.starts_with(path))
}

fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let Ok(children) = std::fs::read_dir(folder) else {
        return Vec::new();
    };
    let mut folders: Vec<PathBuf> = children.flatten().map(|child| child.path()).collect();
    folders.retain(|path| path.is_dir());
    folders.sort();
    folders
}
