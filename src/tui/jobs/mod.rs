//! The work that is kept off the thread that draws.

mod audit;
mod detail;
mod editing;
mod job;
mod preview;
mod queues;
mod review;
mod runner;

pub use audit::AuditInput;
pub use detail::EntryDetail;
pub use editing::{BufferAudit, BufferToAudit, EditMode, FilePlace, FileToEdit, OpenedFile};
pub use job::{BackgroundJob, JobOutput};
pub use preview::FilePreview;
pub use queues::JobQueues;
pub use review::PlannedReview;
pub use runner::JobRunner;
