//! What every part of the screen may read, and only the app may change.

mod app_context;
mod recent_changes;
mod reviews;
mod scan_results;

pub use app_context::AppContext;
pub use reviews::ReviewState;
pub use scan_results::ScanResults;
