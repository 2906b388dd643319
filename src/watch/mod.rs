//! Keeps a catalog and its audits current while files change.
//!
//! A [`LiveCatalog`] is the handle of one worker thread. The worker receives changed paths from a
//! folder watcher, drops those that are none of its interests, and holds back those that never rest.
//! It reads again what the others touch, and publishes each result as a [`ScanUpdate`].
//! An event is only a hint of where to look: what is published always comes from the disk.
//!
//! The front ends' other means of working in the background are here too: [`LatestJobWorker`],
//! [`Mailbox`], [`lower_thread_priority`] and [`release_free_memory`].

mod arrivals;
mod audit_queue;
mod command;
mod events;
mod folder_watcher;
mod indexer;
mod inputs;
mod interests;
mod latest_job;
mod live_catalog;
mod mailbox;
mod memory;
mod pacer;
#[cfg(test)]
mod pacer_tests;
mod priority;
mod publisher;
mod recency;
mod request;
mod root_plan;
mod scan;
#[cfg(test)]
mod soak;
#[cfg(test)]
mod subscriber;
#[cfg(test)]
mod tests;
mod update;
mod worker;

pub use folder_watcher::WatchState;
pub use latest_job::LatestJobWorker;
pub use live_catalog::LiveCatalog;
pub use mailbox::{Mailbox, MailboxSender, mailbox};
pub use memory::{release_free_memory, release_memory_promptly};
pub use priority::lower_thread_priority;
pub use request::{AuditCoverage, ScanRequest, ScanSettings};
pub use update::{CatalogSnapshot, ScanUpdate, SkillTally};
