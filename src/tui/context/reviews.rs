//! The model reviews that the user has started in this run.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::catalog::EntryId;
use crate::review::{CancelFlag, PassProgress, Review, ReviewPass};

/// How far the review of one skill has come.
pub enum ReviewState {
    Running {
        passes: BTreeMap<ReviewPass, PassProgress>,
        cancel: CancelFlag,
    },
    Finished(Arc<Review>),
}

/// The newest review of each skill.
#[derive(Default)]
pub struct ReviewTracker(FxHashMap<EntryId, ReviewState>);

impl ReviewTracker {
    pub fn get(&self, id: &EntryId) -> Option<&ReviewState> {
        self.0.get(id)
    }

    pub fn finished(&self, id: &EntryId) -> Option<Arc<Review>> {
        match self.get(id)? {
            ReviewState::Running { .. } => None,
            ReviewState::Finished(review) => Some(review.clone()),
        }
    }

    pub fn is_running(&self, id: &EntryId) -> bool {
        matches!(self.get(id), Some(ReviewState::Running { .. }))
    }

    pub fn is_any_running(&self) -> bool {
        self.0.keys().any(|id| self.is_running(id))
    }

    /// Records that a review begins, and returns the flag that its job must watch.
    pub fn start(&mut self, id: EntryId) -> CancelFlag {
        let cancel = CancelFlag::default();
        let running = ReviewState::Running {
            passes: BTreeMap::new(),
            cancel: cancel.clone(),
        };
        self.0.insert(id, running);
        cancel
    }

    pub fn record_progress(&mut self, id: &EntryId, pass: ReviewPass, progress: PassProgress) {
        if let Some(ReviewState::Running { passes, .. }) = self.0.get_mut(id) {
            passes.insert(pass, progress);
        }
    }

    pub fn finish(&mut self, id: EntryId, review: Arc<Review>) {
        self.0.insert(id, ReviewState::Finished(review));
    }

    /// Asks a running review to stop. It still finishes, with what it has so far.
    pub fn cancel(&self, id: &EntryId) {
        if let Some(ReviewState::Running { cancel, .. }) = self.get(id) {
            cancel.cancel();
        }
    }

    pub fn cancel_all(&self) {
        for id in self.0.keys() {
            self.cancel(id);
        }
    }
}
