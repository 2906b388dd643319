//! The handle through which a front end starts, steers and stops the worker.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use super::command::ScanCommand;
use super::request::{ScanRequest, ScanSettings};
use super::update::ScanUpdate;
use super::worker::ScanWorker;
use crate::audit::Policy;

/// A catalog that a thread of its own keeps current. Dropping this stops the thread.
pub struct LiveCatalog {
    commands: Sender<ScanCommand>,
}

impl LiveCatalog {
    /// Starts the scan and returns at once. `publish` is called on other threads.
    pub fn start(
        request: ScanRequest,
        publish: impl Fn(ScanUpdate) + Send + Sync + 'static,
    ) -> Self {
        let (commands, inbox) = mpsc::channel();
        let watcher_events = commands.clone();
        thread::spawn(move || {
            ScanWorker::scan(request, inbox, watcher_events, Arc::new(publish)).run();
        });
        Self { commands }
    }

    /// Reads everything again. Requests that follow closely on each other share one reading.
    pub fn rescan(&self) {
        self.send(ScanCommand::Rescan(Instant::now()));
    }

    /// Reads everything again, and uses `settings` from then on.
    pub fn rescan_with(&self, settings: ScanSettings) {
        self.send(ScanCommand::UseAtRescan(settings));
        self.rescan();
    }

    /// Audits the skills at `paths` before the others.
    pub fn audit_first(&self, paths: Vec<Arc<Path>>) {
        self.send(ScanCommand::AuditFirst(paths));
    }

    pub fn set_policy(&self, policy: Policy) {
        self.send(ScanCommand::SetPolicy(policy));
    }

    /// Tells of a change that the folder watcher would be slow to notice, or might miss.
    pub fn report_change(&self, path: &Path) {
        self.send(ScanCommand::Changed(path.to_owned()));
    }

    fn send(&self, command: ScanCommand) {
        // Sending cannot fail, because the thread outlives this handle.
        self.commands.send(command).ok();
    }
}

impl Drop for LiveCatalog {
    fn drop(&mut self) {
        self.send(ScanCommand::Stop);
    }
}
