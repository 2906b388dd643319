//! What the app asks the main loop to do, since the app itself never touches the disk or the
//! terminal.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::jobs::BackgroundJob;
use crate::audit::Baseline;

/// Something to be done outside the app's own state.
pub enum SideEffect {
    StartJob(Box<BackgroundJob>),
    /// Audits these skills before the others.
    AuditFirst(Vec<Arc<Path>>),
    /// Reads everything again.
    Rescan,
    /// Reports a changed file without waiting for the watcher to notice it.
    ReportChange(PathBuf),
    /// Audits again with this set of acknowledged findings.
    SetAcknowledged(Arc<Baseline>),
    CopyToClipboard(String),
    /// Hands the terminal to `$VISUAL` or `$EDITOR`.
    EditOutside {
        file: PathBuf,
        line: usize,
    },
    /// Ends the browser with this file as its result.
    Pick(PathBuf),
    Suspend,
    Quit,
}

impl From<BackgroundJob> for SideEffect {
    fn from(job: BackgroundJob) -> Self {
        Self::StartJob(Box::new(job))
    }
}
