//! Keeps a catalog and its audits current while files change.
//!
//! A [`LiveCatalog`] is the handle of one worker thread. The worker receives changed paths from a
//! folder watcher, reads again what they touch, and publishes each result as a [`ScanUpdate`].
//! An event is only a hint of where to look: what is published always comes from the disk.
//!
//! The front ends' other means of working in the background are here too: [`LatestJobWorker`] and
//! [`lower_thread_priority`].

mod audit_queue;
mod command;
mod folder_watcher;
mod inputs;
mod latest_job;
mod live_catalog;
mod priority;
mod publisher;
mod request;
mod scan;
#[cfg(test)]
mod soak;
mod update;
mod worker;

pub use folder_watcher::WatchState;
pub use latest_job::LatestJobWorker;
pub use live_catalog::LiveCatalog;
pub use priority::lower_thread_priority;
pub use request::{AuditCoverage, ScanRequest};
pub use update::{CatalogSnapshot, ScanUpdate, SkillTally};
