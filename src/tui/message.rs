//! Everything that can change the app's state.

use std::path::PathBuf;
use std::sync::Arc;

use crossterm::event::Event;

use super::jobs::JobOutput;
use crate::inspect::Usage;
use crate::watch::ScanUpdate;

/// Something that happened, for the app to react to.
pub enum Message {
    /// A key, a click, a paste or a change of size.
    Input(Event),
    /// News from the thread that scans, audits and watches.
    Scan(ScanUpdate),
    /// The hosts' records of which skills were used have been read.
    Usage(Arc<Usage>),
    /// These files have unsaved text from an earlier run.
    Drafts(Vec<PathBuf>),
    /// A background job has something to show.
    Job(JobOutput),
    /// One of the app's deadlines has passed.
    Deadline,
}
