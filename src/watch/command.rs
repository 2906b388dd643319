//! What the worker is told, by its handle and by the folder watcher.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::audit::Policy;

/// One message to the worker thread.
pub enum ScanCommand {
    /// These paths may have been created, changed or removed.
    Changed(Vec<PathBuf>),
    /// Anything may have changed.
    Rescan,
    /// Audit the skills at these paths before the others.
    AuditFirst(Vec<Arc<Path>>),
    SetPolicy(Policy),
    Stop,
}
