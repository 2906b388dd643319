//! Keeps a catalog and its audits current: changed paths in, fresh results out.

mod audits;
mod keeper;
mod slot;
#[cfg(test)]
mod tests;
mod watcher;

pub use slot::Slot;
pub use watcher::WatchState;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use keeper::{Command, ScanWorker};

use crate::audit::{Auditor, Policy, Tally};
use crate::catalog::{Catalog, Sources};
use crate::config::Environment;
use crate::search::SearchIndex;

#[derive(Clone)]
pub struct Snapshot {
    pub catalog: Arc<Catalog>,
    pub haystack: Arc<SearchIndex>,
    /// False while the first scan is still adding rows.
    pub is_complete: bool,
}

pub enum Update {
    Catalog(Snapshot),
    /// The skills around a catalog of paths come with it.
    Auditor(Auditor, Option<Arc<Catalog>>),
    /// From the audit that runs in the background.
    Audited(Vec<(Arc<Path>, Tally)>),
    /// These skills were read again because their files changed. It comes before the new catalog, which takes longer.
    Changed(Vec<(Arc<Path>, Tally)>),
    Watch(WatchState),
    /// There is nothing left to do until something changes.
    Settled,
}

/// Whether to audit every skill in the background, or only those that change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    Everything,
    Changes,
}

/// The handle of the thread that does the work. Dropping it stops the thread.
pub struct Live(Sender<Command>);

impl Live {
    pub fn start(
        environment: Environment,
        sources: Sources,
        policy: Policy,
        coverage: Coverage,
        publish: impl Fn(Update) + Send + 'static,
    ) -> Self {
        let (sender, commands) = mpsc::channel();
        let events = sender.clone();
        std::thread::spawn(move || {
            ScanWorker::start(
                &environment,
                &sources,
                policy,
                coverage,
                events,
                Box::new(publish),
            )
            .run(&commands)
        });
        Self(sender)
    }

    fn send(&self, command: Command) {
        // The thread ends only when this handle is dropped.
        self.0.send(command).ok();
    }

    /// Reads everything again.
    pub fn rescan(&self) {
        self.send(Command::Rescan);
    }

    /// Audits these skills before the others.
    pub fn focus(&self, paths: Vec<Arc<Path>>) {
        self.send(Command::Focus(paths));
    }

    pub fn set_policy(&self, policy: Policy) {
        self.send(Command::Policy(policy));
    }

    /// For a change that the watcher will be slow to report, or may not.
    pub fn touch(&self, path: &Path) {
        self.send(Command::Changed(vec![path.to_owned()]));
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.send(Command::Stop);
    }
}

/// Lets typing and drawing go before bulk work. Only Linux gives each thread a priority of its own.
pub fn yield_to_the_user() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(10).ok();
}
