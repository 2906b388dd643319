//! The thread that records the history, at a pace that leaves the machine to the rest.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::job::BackgroundJob;
use super::runner::JobRunner;
use crate::watch::{Mailbox, MailboxSender, lower_thread_priority, mailbox, release_free_memory};

/// An update writes several files, and should be seen as a whole.
const SETTLING_TIME: Duration = Duration::from_millis(300);
/// After a recording, the thread rests this many times as long as that took, up to the limit.
const REST_FACTOR: u32 = 10;
const MAX_REST: Duration = Duration::from_secs(3);
/// How long quitting waits for a recording. One that is cut short is finished by the next run, but
/// that could not know a save for the user's own.
const PATIENCE: Duration = Duration::from_millis(400);
const PATIENCE_AFTER_SAVE: Duration = Duration::from_secs(10);

pub struct RecordingThread {
    jobs: MailboxSender<BackgroundJob>,
    /// Nothing is sent on this. It closes when the thread ends.
    ended: Receiver<()>,
    patience: Duration,
}

impl RecordingThread {
    pub fn start(runner: JobRunner) -> Self {
        let (jobs, waiting) = mailbox();
        let (running, ended) = mpsc::channel();
        thread::spawn(move || {
            let _running = running;
            // In a pool of its own, a recording never holds up the audit of a save.
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(1)
                .start_handler(|_| lower_thread_priority());
            if let Ok(pool) = pool.build() {
                serve(&waiting, |job| {
                    pool.install(|| {
                        runner.run(job);
                        release_free_memory();
                    })
                });
            }
        });
        Self {
            jobs,
            ended,
            patience: PATIENCE,
        }
    }

    pub fn run(&mut self, job: BackgroundJob) {
        if matches!(&job, BackgroundJob::RecordHistory(request) if !request.own_saves.is_empty()) {
            self.patience = PATIENCE_AFTER_SAVE;
        }
        self.jobs.send(job);
    }

    pub fn finish(self) {
        drop(self.jobs);
        self.ended.recv_timeout(self.patience).ok();
    }
}

/// Runs the newest of the jobs that have come by the end of each rest.
fn serve(waiting: &Mailbox<BackgroundJob>, run: impl Fn(BackgroundJob)) {
    let mut rested_at = None;
    while let Some(mut job) = waiting.receive() {
        if let Some(rested_at) = rested_at {
            let deadline = (Instant::now() + SETTLING_TIME).max(rested_at);
            job = waiting.newest_by(deadline, job);
        }
        let start = Instant::now();
        run(job);
        rested_at = Some(Instant::now() + (start.elapsed() * REST_FACTOR).min(MAX_REST));
    }
}
