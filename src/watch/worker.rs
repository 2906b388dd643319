//! The worker thread's loop: it handles commands, and audits in the background between them.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::command::ScanCommand;
use super::folder_watcher::{FolderWatcher, WatchState};
use super::publisher::{Publish, ScanPublisher};
use super::request::ScanRequest;
use super::scan::{InstallationScan, Reread};
use super::update::{CatalogSnapshot, ScanUpdate};

/// A save is several events. This much silence ends it.
const QUIET_PERIOD: Duration = Duration::from_millis(12);
/// Events that never pause are acted on after this long.
const MAX_BURST_TIME: Duration = Duration::from_millis(250);
/// How many batches of skills are audited before the slow work of watching begins.
const BATCHES_BEFORE_WATCHING: usize = 3;
/// How many times newly watched folders are read again before the worker moves on.
const MAX_RECHECKS: usize = 7;

/// The changes that a burst of commands has told of.
#[derive(Default)]
struct PendingChanges {
    paths: FxHashSet<PathBuf>,
    needs_rescan: bool,
}

impl PendingChanges {
    fn is_empty(&self) -> bool {
        self.paths.is_empty() && !self.needs_rescan
    }
}

/// Whether reading the disk again led to a new catalog.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CatchUp {
    Changed,
    Unchanged,
}

/// Owns everything behind a live catalog, on a thread of its own.
pub struct ScanWorker {
    inbox: Receiver<ScanCommand>,
    /// Commands that arrived during the first scan. They are handled before those in the inbox.
    backlog: VecDeque<ScanCommand>,
    scan: InstallationScan,
    watcher: FolderWatcher,
    publisher: ScanPublisher,
    /// Whether [`ScanUpdate::Settled`] has been published since anything last changed.
    is_settled: bool,
    published_watch_state: Option<WatchState>,
}

impl ScanWorker {
    /// Makes the first scan, and publishes the catalog as it grows.
    /// `watcher_events` must lead to `inbox`.
    pub fn scan(
        request: ScanRequest,
        inbox: Receiver<ScanCommand>,
        watcher_events: Sender<ScanCommand>,
        publish: Publish,
    ) -> Self {
        let scan = InstallationScan::new(&request.environment, &request.sources, |catalog| {
            publish(ScanUpdate::Catalog(CatalogSnapshot::partial(catalog)));
        });
        let watch_mode = request.policy.config.watch;
        let publisher =
            ScanPublisher::start(scan.catalog(), request.policy, request.coverage, publish);
        Self {
            inbox,
            backlog: VecDeque::new(),
            scan,
            watcher: FolderWatcher::new(watch_mode, watcher_events),
            publisher,
            is_settled: false,
            published_watch_state: None,
        }
    }

    /// Works until it is told to stop.
    pub fn run(mut self) {
        self.audit_first_rows();
        self.start_watching();
        loop {
            let command = self.work_until_command();
            let flow = self.handle_burst(command);
            if flow.is_break() {
                return;
            }
        }
    }

    /// Audits the visible rows before the watches are set up, which is slow.
    fn audit_first_rows(&mut self) {
        self.backlog.extend(self.inbox.try_iter());
        for command in &self.backlog {
            if let ScanCommand::AuditFirst(paths) = command {
                self.publisher.audit_first(paths);
            }
        }
        for _ in 0..BATCHES_BEFORE_WATCHING {
            self.publisher.audit_next_batch();
        }
    }

    fn start_watching(&mut self) {
        self.scan.resolve_inputs();
        self.catch_up(PendingChanges::default());
        self.publisher.start_publishing_changes();
    }

    /// Returns the next command. Until there is one, it audits, then settles, and then sleeps.
    fn work_until_command(&mut self) -> ScanCommand {
        loop {
            let waiting = self.take_waiting_command();
            if let Some(command) = waiting {
                return command;
            }
            if self.publisher.has_queued_audits() {
                self.publisher.audit_next_batch();
            } else if self.is_settled {
                return self.inbox.recv().unwrap_or(ScanCommand::Stop);
            } else {
                self.settle();
            }
        }
    }

    fn take_waiting_command(&mut self) -> Option<ScanCommand> {
        let from_backlog = self.backlog.pop_front();
        from_backlog.or_else(|| self.inbox.try_recv().ok())
    }

    /// Publishes that all is done, unless a last look finds more to do.
    fn settle(&mut self) {
        // The audits may have found links to folders that are not watched yet.
        let outcome = self.catch_up(PendingChanges::default());
        if outcome == CatchUp::Changed {
            return;
        }
        self.is_settled = true;
        let state = self.watcher.state();
        if self.published_watch_state.as_ref() != Some(state) {
            self.published_watch_state = Some(state.clone());
            self.publisher.publish(ScanUpdate::Watch(state.clone()));
        }
        self.publisher.publish(ScanUpdate::Settled);
    }

    /// Handles `first` and, if it tells of a change, the commands that follow closely on it.
    /// The disk is then read once for all of them.
    fn handle_burst(&mut self, first: ScanCommand) -> ControlFlow<()> {
        let deadline = Instant::now() + MAX_BURST_TIME;
        let mut changes = PendingChanges::default();
        self.handle_command(first, &mut changes)?;
        if changes.is_empty() {
            return ControlFlow::Continue(());
        }
        while Instant::now() < deadline {
            let Ok(command) = self.inbox.recv_timeout(QUIET_PERIOD) else {
                break;
            };
            self.handle_command(command, &mut changes)?;
        }
        let outcome = self.catch_up(changes);
        if outcome == CatchUp::Changed {
            self.is_settled = false;
        }
        ControlFlow::Continue(())
    }

    /// Carries out `command`, or adds it to `changes` if it needs the disk.
    fn handle_command(
        &mut self,
        command: ScanCommand,
        changes: &mut PendingChanges,
    ) -> ControlFlow<()> {
        match command {
            ScanCommand::Changed(paths) => changes.paths.extend(paths),
            ScanCommand::Rescan => changes.needs_rescan = true,
            ScanCommand::AuditFirst(paths) => self.publisher.audit_first(&paths),
            ScanCommand::SetPolicy(policy) => {
                self.publisher.set_policy(policy);
                self.is_settled = false;
            }
            ScanCommand::Stop => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    /// Reads what `changes` touch, brings the watches up to date, and publishes what is new.
    fn catch_up(&mut self, changes: PendingChanges) -> CatchUp {
        let mut already_audited = FxHashSet::default();
        let mut reread;
        if changes.needs_rescan {
            self.publisher.start_over();
            reread = self.scan.reread_everything();
            self.watcher.renew_watches();
        } else {
            reread = self.scan.reread(&changes.paths);
            already_audited = self
                .publisher
                .audit_and_publish_edits(self.scan.tree(), &reread);
        }
        self.watch_and_recheck(changes.paths, &mut reread);

        // A path that a skill refers to may have come or gone without ever being a row.
        let outdated = self.publisher.skills_with_changed_surroundings();
        if !reread.is_news && outdated.is_empty() {
            return CatchUp::Unchanged;
        }
        let mut stale = self.scan.skills_to_audit_again(&reread, already_audited);
        stale.extend(outdated);
        self.publisher.replace_catalog(self.scan.catalog(), stale);
        CatchUp::Changed
    }

    /// Watches every folder that the scan rests on. A change between reading a folder and watching
    /// it would be lost, so each newly watched folder is read again, which may turn up more.
    fn watch_and_recheck(&mut self, changed: FxHashSet<PathBuf>, reread: &mut Reread) {
        let mut unsure = self.update_watches(&changed);
        for _ in 0..MAX_RECHECKS {
            if unsure.is_empty() {
                break;
            }
            reread.absorb(self.scan.reread(&unsure));
            unsure = self.update_watches(&unsure);
        }
    }

    /// Returns the paths to treat as changed because their folders were not watched until now.
    fn update_watches(&mut self, changed: &FxHashSet<PathBuf>) -> FxHashSet<PathBuf> {
        self.watcher.forget_moved(changed);
        let outside_links = self.publisher.outside_links();
        let newly_watched = self.scan.watch_with(&mut self.watcher, &outside_links);
        self.scan.paths_to_recheck(&newly_watched)
    }
}
