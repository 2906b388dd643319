//! The work that is kept off the thread that draws.

mod audit;
mod detail;
mod drafts;
mod editing;
mod history;
mod job;
mod links;
mod match_lines;
mod preview;
mod queues;
mod reading;
mod recording_thread;
mod review;
mod runner;
mod triggers;

pub use audit::AuditInput;
pub use detail::EntryDetail;
pub use drafts::{DraftJob, DraftOccasion, WaitingDrafts};
pub use editing::{
    BufferAudit, BufferToAudit, BufferToSave, EditMode, FilePlace, FileToEdit, OpenedFile,
    name_within,
};
pub use history::{HistoryAnswer, HistoryQuestion, HistoryTopic, RecordingRequest};
pub use job::{BackgroundJob, JobOutput};
pub use match_lines::{MatchLinesFound, MatchLinesWanted};
pub use preview::FilePreview;
pub use queues::JobQueues;
pub use reading::{FileToRead, ReadingText};
pub use review::PlannedReview;
pub use runner::JobRunner;
pub use triggers::{TriggerAnswer, TriggerQuestion};
