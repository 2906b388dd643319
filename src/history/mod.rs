//! Keeps each version of the installed skills and plugins that skilltop sees.
//!
//! A *subject* is one skill, or the files that a plugin has apart from its skills. The recorder
//! compares each with its newest version, and adds a version if they differ. A change is *pending*
//! until the user accepts it. docs/history.md describes the files on the disk.

mod contents;
mod difference;
mod handle;
mod index;
mod installed;
mod pending;
mod pruning;
mod recorder;
mod snapshot;
mod store;
mod subject;
mod timeline;
mod version;
mod versions;

pub use difference::{Difference, FileChange, FileChangeKind};
pub use handle::History;
pub use pending::{ChangeNote, HistoryStatus};
pub use store::HistoryError;
pub use subject::{Subject, SubjectKind};
pub use timeline::{Historian, OldFile, PendingChange, Timeline, VersionView};
pub use version::{Cause, ContentHash, OwnSave, VersionId};
