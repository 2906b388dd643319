//! Where an entry came from.

use std::path::PathBuf;
use std::sync::Arc;

use super::locks::Lock;
use crate::hosts::{HostId, Plugin, SyncService};

/// How an entry came to be on this machine.
#[derive(Clone, Debug)]
pub enum Provenance {
    Plugin(Arc<Plugin>),
    /// It is part of the gstack pack, which is in this folder.
    Gstack(PathBuf),
    /// `gh skill` installed it, and may have left a lock.
    GhSkill(Option<Arc<Lock>>),
    /// `npx skills` installed it.
    Locked(Arc<Lock>),
    /// An administrator put it in place.
    Managed,
    /// A host downloaded it from the user's account.
    Synced(&'static SyncService),
    /// This host wrote it to the disk, as a part of itself.
    Bundled(HostId),
    /// It is in a folder that the setting in these words adds.
    Added(String),
    /// Nothing says where it came from, so it is taken as the user's own.
    Local,
}

impl Provenance {
    /// What stands before the colon when the entry is called, if anything does.
    pub fn call_prefix(&self) -> Option<&str> {
        match self {
            Self::Plugin(plugin) => Some(&plugin.name),
            Self::Synced(service) => Some(service.prefix),
            Self::Gstack(_)
            | Self::GhSkill(_)
            | Self::Locked(_)
            | Self::Managed
            | Self::Bundled(_)
            | Self::Added(_)
            | Self::Local => None,
        }
    }
}
