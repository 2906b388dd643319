//! What the worker is told, by its handle and by the folder watcher.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::request::ScanSettings;
use crate::audit::Policy;

/// One message to the worker thread.
pub enum ScanCommand {
    /// The system reported this. It may have nothing to do with skills.
    Event(DiskEvent),
    /// The front end knows that this path has changed.
    Changed(PathBuf),
    /// Anything may have changed, as of this time.
    Rescan(Instant),
    /// A folder that appeared below a recursive watch could not be watched.
    OutOfWatches,
    /// Audit the skills at these paths before the others.
    AuditFirst(Vec<Arc<Path>>),
    /// Audit with other acknowledgements. The settings must be the same as before.
    SetPolicy(Policy),
    /// Use these from the next rescan on.
    UseAtRescan(ScanSettings),
    Stop,
}

/// One change to one path.
pub struct DiskEvent {
    pub path: PathBuf,
    pub kind: ChangeKind,
    /// When it was reported, which may be long before the worker gets to it.
    pub at: Instant,
}

/// As much about a change as all systems agree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    /// What was at the path is still there, and was written to.
    Written,
    /// It was made or removed.
    CameOrWent,
    /// A rename, or a change of permissions.
    Other,
}
