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
    /// The attempt to put `text` on the clipboard has ended.
    Copied { text: String, outcome: CopyOutcome },
    /// One of the app's deadlines has passed.
    Deadline,
}

/// How far a copy is known to have got.
pub enum CopyOutcome {
    /// The system's clipboard has the text.
    Copied,
    /// Only the terminal could be asked, and it does not say whether it obeys.
    LeftToTerminal,
    /// The terminal was asked, but the system's program of this name failed.
    ProgramFailed(String),
}
