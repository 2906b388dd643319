//! Skills that a host downloads from the user's account.

use std::path::PathBuf;

/// An online service from which a host syncs skills.
#[derive(Debug, PartialEq)]
pub struct SyncService {
    pub name: &'static str,
    /// What a card gives as the type of its skills.
    pub label: &'static str,
    /// What stands before the colon when one of its skills is called.
    pub prefix: &'static str,
    /// How many folders below the synced folder a skill lies.
    pub depth: usize,
}

/// The folder that a service's skills are downloaded to.
pub struct SyncedFolder {
    pub path: PathBuf,
    pub service: &'static SyncService,
}
