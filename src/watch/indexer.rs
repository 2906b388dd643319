//! Keeps the index of the catalog's text current, on a thread of its own.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::arrivals::arrivals_until;
use super::memory::release_free_memory;
use super::priority::lower_thread_priority;
use super::update::{Publish, ScanUpdate};
use crate::catalog::Catalog;
use crate::search::TextIndex;

/// Changes that come faster than this are read together, so that a busy file costs little.
const REST: Duration = Duration::from_millis(500);

/// The newest catalog, and the skills whose files have changed since the last request.
type IndexRequest = (Arc<Catalog>, Vec<Arc<Path>>);

/// The thread ends when this is dropped.
pub struct TextIndexer {
    requests: Sender<IndexRequest>,
}

impl TextIndexer {
    pub fn start(publish: Publish) -> Self {
        let (requests, inbox) = mpsc::channel();
        thread::spawn(move || {
            lower_thread_priority();
            serve(&inbox, &publish);
        });
        Self { requests }
    }

    pub fn update<'a>(
        &self,
        catalog: &Arc<Catalog>,
        changed: impl IntoIterator<Item = &'a Arc<Path>>,
    ) {
        let request = (Arc::clone(catalog), changed.into_iter().cloned().collect());
        // Sending cannot fail, because the thread outlives this handle.
        self.requests.send(request).ok();
    }
}

fn serve(inbox: &Receiver<IndexRequest>, publish: &Publish) {
    let mut index = TextIndex::default();
    let mut changed = FxHashSet::default();
    let mut is_published = false;
    let mut rested_at = Instant::now();
    for (mut catalog, paths) in inbox {
        changed.extend(paths);
        loop {
            for (newer, paths) in arrivals_until(inbox, rested_at) {
                catalog = newer;
                changed.extend(paths);
            }
            let unread = index.unread;
            let has_worked = index.catch_up(&catalog, &mut changed);
            if has_worked || !is_published || unread != index.unread {
                publish(ScanUpdate::Indexed(index.clone()));
                is_published = true;
            }
            release_free_memory();
            if !has_worked {
                break;
            }
        }
        rested_at = Instant::now() + REST;
    }
}
