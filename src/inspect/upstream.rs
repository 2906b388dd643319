//! Finds the counterpart of a plugin's skill in the plugin's marketplace.

use std::path::PathBuf;

use crate::catalog::Entry;

/// The file of a plugin's skill as the clone of the marketplace has it now.
pub fn upstream_file(entry: &Entry) -> Option<PathBuf> {
    let plugin = entry.plugin()?;
    let upstream = plugin.upstream.as_ref()?;
    let within_plugin = entry
        .routes
        .iter()
        .find_map(|route| route.path.strip_prefix(&plugin.folder).ok())?;
    let file = upstream.join(within_plugin);
    file.is_file().then_some(file)
}
