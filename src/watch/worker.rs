//! The worker thread's loop: it handles commands, and audits in the background between them.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::command::{ChangeKind, DiskEvent, ScanCommand};
use super::folder_watcher::{FolderWatcher, WatchState};
use super::interests::Interests;
use super::memory::release_free_memory;
use super::pacer::{ChangePacer, PendingChanges};
use super::publisher::ScanPublisher;
use super::request::{ScanRequest, ScanSettings};
use super::scan::{InstallationScan, Reread};
use super::update::{CatalogSnapshot, Publish, ScanUpdate};
use crate::audit::Policy;

/// A save is several events. This much silence ends it.
const QUIET_PERIOD: Duration = Duration::from_millis(12);
/// Events that never pause are acted on after this long.
const MAX_BURST_TIME: Duration = Duration::from_millis(250);
/// How many batches of skills are audited before the slow work of watching begins.
const BATCHES_BEFORE_WATCHING: usize = 3;
/// How many times newly watched folders are read again before the worker moves on.
const MAX_RECHECKS: usize = 7;

/// What a burst of commands has asked for.
#[derive(Default)]
struct Burst {
    changes: PendingChanges,
    /// Only the last policy of a burst counts.
    policy: Option<Policy>,
    /// When the burst is over, unless it grows. It is `None` while the burst is empty.
    quiet_at: Option<Instant>,
}

impl Burst {
    fn add_path(&mut self, path: PathBuf) {
        self.changes.paths.insert(path);
        self.prolong();
    }

    fn prolong(&mut self) {
        self.quiet_at = Some(Instant::now() + QUIET_PERIOD);
    }
}

/// Whether reading the disk again led to a new catalog or to new audits.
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
    interests: Interests,
    pacer: ChangePacer,
    publisher: ScanPublisher,
    /// These wait for the rescan, which the pacer may hold back.
    next_settings: Option<ScanSettings>,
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
            watcher: FolderWatcher::new(watch_mode, &request.environment, watcher_events),
            interests: Interests::default(),
            pacer: ChangePacer::default(),
            publisher,
            next_settings: None,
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
        self.catch_up();
        self.publisher.start_publishing_changes();
    }

    /// Returns the next command. Until there is one, it audits, then settles, and then sleeps.
    fn work_until_command(&mut self) -> ScanCommand {
        loop {
            let waiting = self.take_waiting_command();
            if let Some(command) = waiting {
                return command;
            }
            let next_review = self.pacer.next_review();
            if next_review.is_some_and(|time| time <= Instant::now()) {
                self.read_held_changes();
            } else if self.publisher.has_queued_audits() {
                self.publisher.audit_next_batch();
                self.is_settled = false;
            } else if !self.is_settled {
                self.settle();
            } else if let Some(command) = self.wait_for_command(next_review) {
                return command;
            }
        }
    }

    /// Returns `None` if no command comes before the `deadline`.
    fn wait_for_command(&self, deadline: Option<Instant>) -> Option<ScanCommand> {
        let Some(deadline) = deadline else {
            return Some(self.inbox.recv().unwrap_or(ScanCommand::Stop));
        };
        let timeout = deadline.saturating_duration_since(Instant::now());
        match self.inbox.recv_timeout(timeout) {
            Ok(command) => Some(command),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(ScanCommand::Stop),
        }
    }

    fn read_held_changes(&mut self) {
        let due = self.pacer.review(Instant::now());
        self.read_and_note_cost(&due);
    }

    fn read_and_note_cost(&mut self, changes: &PendingChanges) {
        if !changes.is_empty() {
            let start = Instant::now();
            self.read_changes(changes);
            self.pacer.note_cost(changes, start.elapsed());
        }
    }

    fn take_waiting_command(&mut self) -> Option<ScanCommand> {
        let from_backlog = self.backlog.pop_front();
        from_backlog.or_else(|| self.inbox.try_recv().ok())
    }

    /// Publishes that all is done, unless a last look finds more to do.
    fn settle(&mut self) {
        // The audits may have found links to folders that are not watched yet.
        let outcome = self.catch_up();
        if outcome == CatchUp::Changed {
            return;
        }
        self.is_settled = true;
        let state = self.watcher.state();
        if self.published_watch_state.as_ref() != Some(state) {
            self.published_watch_state = Some(state.clone());
            self.publisher.publish(ScanUpdate::Watch(state.clone()));
        }
        rayon::spawn_broadcast(|_| release_free_memory());
        release_free_memory();
        self.publisher.publish(ScanUpdate::Settled);
    }

    /// Handles `first` and, if it tells of a change, the commands that follow closely on it.
    /// The disk is then read once for all of them.
    fn handle_burst(&mut self, first: ScanCommand) -> ControlFlow<()> {
        let deadline = Instant::now() + MAX_BURST_TIME;
        let mut burst = Burst::default();
        self.handle_command(first, &mut burst)?;
        while burst.quiet_at.is_some()
            && Instant::now() < deadline
            && let Some(command) = self.wait_for_command(burst.quiet_at)
        {
            self.handle_command(command, &mut burst)?;
        }
        if let Some(policy) = burst.policy {
            self.publisher.set_policy(policy);
            self.is_settled = false;
        }
        self.read_and_note_cost(&burst.changes);
        ControlFlow::Continue(())
    }

    /// Carries out `command`, or adds it to `burst` if it is costly.
    fn handle_command(&mut self, command: ScanCommand, burst: &mut Burst) -> ControlFlow<()> {
        match command {
            ScanCommand::Event(event) => {
                if self.matters(&event) && self.pacer.lets_pass(&event) {
                    burst.add_path(event.path);
                }
            }
            ScanCommand::Changed(path) => burst.add_path(path),
            ScanCommand::Rescan(at) => {
                if self.pacer.lets_rescan_pass(at) {
                    burst.changes.needs_rescan = true;
                    burst.prolong();
                }
            }
            ScanCommand::OutOfWatches => self.watcher.give_up_watching(),
            ScanCommand::AuditFirst(paths) => self.publisher.audit_first(&paths),
            ScanCommand::SetPolicy(policy) => {
                if let Some(settings) = &mut self.next_settings {
                    settings.policy = policy.clone();
                }
                burst.policy = Some(policy);
                burst.prolong();
            }
            ScanCommand::UseAtRescan(settings) => self.next_settings = Some(settings),
            ScanCommand::Stop => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    fn matters(&self, event: &DiskEvent) -> bool {
        let DiskEvent { path, kind, .. } = event;
        if !self.interests.are_touched_by(path, *kind) {
            return false;
        }
        // Windows and polling report a folder as written whenever a name in it changes. In a
        // watched folder, that name has an event of its own.
        let is_echo = *kind == ChangeKind::Written
            && self.watcher.is_watching(path)
            && path.symlink_metadata().is_ok_and(|found| found.is_dir());
        !is_echo
    }

    /// Reads what `changes` touch, and publishes what is new.
    fn read_changes(&mut self, changes: &PendingChanges) {
        if changes.needs_rescan {
            self.rescan(changes);
            return;
        }
        let reread = self.scan.reread(&changes.paths);
        let skills = self
            .scan
            .skills_to_audit_again(&reread, FxHashSet::default());
        let sought_before = self.publisher.paths_sought_by(&skills);
        let audited = self
            .publisher
            .audit_and_publish_edits(self.scan.tree(), &reread);

        // A change that stays within a few skills is done with, however many others there are.
        let is_contained = !reread.is_news
            && audited == skills
            && sought_before == self.publisher.paths_sought_by(&skills)
            && !changes
                .paths
                .iter()
                .any(|path| self.interests.is_landmark(path));
        if !is_contained {
            self.catch_up_with(changes, reread, audited);
        }
        if !skills.is_empty() && self.is_settled {
            self.publisher.publish(ScanUpdate::Settled);
        }
    }

    fn rescan(&mut self, changes: &PendingChanges) {
        let mut new_policy = None;
        if let Some(settings) = self.next_settings.take() {
            self.watcher.set_mode(settings.policy.config.watch);
            self.scan.set_sources(settings.sources);
            new_policy = Some(settings.policy);
        }
        self.publisher.start_over(new_policy);
        self.watcher.renew_watches();
        let reread = self.scan.reread_everything();
        self.catch_up_with(changes, reread, FxHashSet::default());
    }

    fn catch_up_with(
        &mut self,
        changes: &PendingChanges,
        reread: Reread,
        audited: FxHashSet<Arc<Path>>,
    ) {
        self.watcher.forget_moved(&changes.paths);
        if self.catch_up_after(reread, audited) == CatchUp::Changed {
            self.is_settled = false;
        }
    }

    fn catch_up(&mut self) -> CatchUp {
        self.catch_up_after(Reread::default(), FxHashSet::default())
    }

    /// Brings the watches, the catalog and the audits up to date with what was `reread`. Unlike the
    /// reading itself, this visits every skill.
    fn catch_up_after(&mut self, mut reread: Reread, audited: FxHashSet<Arc<Path>>) -> CatchUp {
        let linked = self.publisher.outside_links();
        self.watch_and_recheck(&linked, &mut reread);

        let mut stale = self.scan.skills_to_audit_again(&reread, audited);
        // A path that a skill refers to may have come or gone without ever being a row.
        stale.extend(self.publisher.skills_with_changed_surroundings());
        let outcome = if reread.is_news {
            self.publisher.replace_catalog(self.scan.catalog(), stale);
            CatchUp::Changed
        } else if stale.is_empty() {
            CatchUp::Unchanged
        } else {
            self.publisher.audit_again(&stale);
            CatchUp::Changed
        };

        let looked_for = self.publisher.paths_looked_for();
        let linked = linked.iter().map(PathBuf::as_path);
        self.interests = self.scan.interests(looked_for.chain(linked));
        outcome
    }

    /// Watches every folder that the scan rests on. A change between reading a folder and watching
    /// it would be lost, so each newly watched folder is read again, which may turn up more.
    fn watch_and_recheck(&mut self, linked: &[PathBuf], reread: &mut Reread) {
        let mut newly_watched = self.scan.watch_with(&mut self.watcher, linked);
        for _ in 0..MAX_RECHECKS {
            if newly_watched.is_empty() {
                break;
            }
            let unsure = self.scan.paths_to_recheck(&newly_watched);
            reread.absorb(self.scan.reread(&unsure));
            newly_watched = self.scan.watch_with(&mut self.watcher, linked);
        }
    }
}
