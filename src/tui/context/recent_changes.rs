//! The skills that have just changed on the disk, whose rows are marked for a moment.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

const MARKED_FOR: Duration = Duration::from_secs(2);

/// The paths of changed skills, each with the time at which its mark goes.
#[derive(Default)]
pub struct RecentChanges(FxHashMap<Arc<Path>, Instant>);

impl RecentChanges {
    pub fn add(&mut self, path: Arc<Path>) {
        self.0.insert(path, Instant::now() + MARKED_FOR);
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    pub fn next_expiry(&self) -> Option<Instant> {
        self.0.values().copied().min()
    }

    pub fn remove_expired(&mut self, now: Instant) {
        self.0.retain(|_, expires| *expires > now);
    }
}
