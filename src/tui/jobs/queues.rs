//! Decides which thread runs each job.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::audit::AuditInput;
use super::job::BackgroundJob;
use super::recording_thread::RecordingThread;
use super::runner::JobRunner;
use crate::watch::LatestJobWorker;

/// The threads that run jobs.
///
/// For what is only shown, the newest request replaces one that has not started. Jobs on the
/// user's files run in the order in which they were asked for, and none is skipped.
pub struct JobQueues {
    runner: JobRunner,
    details: LatestJobWorker,
    commit_dates: Arc<LatestJobWorker>,
    rivals: LatestJobWorker,
    match_lines: LatestJobWorker,
    previews: LatestJobWorker,
    readings: LatestJobWorker,
    buffer_audits: LatestJobWorker,
    dialogs: LatestJobWorker,
    recordings: RecordingThread,
    file_jobs: Sender<BackgroundJob>,
    file_thread: JoinHandle<()>,
    review_threads: Vec<JoinHandle<()>>,
}

impl JobQueues {
    pub fn new(runner: JobRunner) -> Self {
        let (file_jobs, waiting) = mpsc::channel();
        let file_runner = runner.clone();
        let file_thread = thread::spawn(move || {
            for job in waiting {
                file_runner.run(job);
            }
        });
        Self {
            recordings: RecordingThread::start(runner.clone()),
            runner,
            details: LatestJobWorker::new(),
            commit_dates: Arc::new(LatestJobWorker::new()),
            rivals: LatestJobWorker::with_low_priority(),
            match_lines: LatestJobWorker::with_low_priority(),
            previews: LatestJobWorker::new(),
            readings: LatestJobWorker::new(),
            buffer_audits: LatestJobWorker::new(),
            dialogs: LatestJobWorker::new(),
            file_jobs,
            file_thread,
            review_threads: Vec::new(),
        }
    }

    pub fn start(&mut self, job: BackgroundJob) {
        let runner = self.runner.clone();
        match job {
            BackgroundJob::LoadDetail(input) => self.load_detail(input),
            BackgroundJob::FindCommitDate(_) => self.commit_dates.run(move || runner.run(job)),
            BackgroundJob::FindRivals(..) => self.rivals.run(move || runner.run(job)),
            BackgroundJob::FindMatchLines(_) => self.match_lines.run(move || runner.run(job)),
            BackgroundJob::Preview { .. } => self.previews.run(move || runner.run(job)),
            BackgroundJob::Read(_) => self.readings.run(move || runner.run(job)),
            BackgroundJob::AuditBuffer(_) => self.buffer_audits.run(move || runner.run(job)),
            BackgroundJob::RecordHistory(_) => self.recordings.run(job),
            BackgroundJob::Diagnose { .. }
            | BackgroundJob::ReadHistory(_)
            | BackgroundJob::PlanBudgets { .. }
            | BackgroundJob::TestTriggers(_)
            | BackgroundJob::Compare { .. }
            | BackgroundJob::PlanReview { .. } => self.dialogs.run(move || runner.run(job)),
            BackgroundJob::RunReview { .. } => {
                self.review_threads
                    .push(thread::spawn(move || runner.run(job)));
            }
            BackgroundJob::OpenFile(_)
            | BackgroundJob::RereadFile(_)
            | BackgroundJob::Save(_)
            | BackgroundJob::Draft(_)
            | BackgroundJob::AcceptChanges(..)
            | BackgroundJob::ToggleAcknowledged(_)
            // Its turn in this queue keeps an older reading from undoing an acknowledgement.
            | BackgroundJob::RereadPolicy { .. } => {
                // This cannot fail: the thread lives as long as the sender does.
                self.file_jobs.send(job).ok();
            }
        }
    }

    /// Git can be slow, so it is asked for the date afterwards and on a thread of its own.
    fn load_detail(&self, input: AuditInput) {
        let runner = self.runner.clone();
        let commit_dates = self.commit_dates.clone();
        self.details.run(move || {
            let date_job = BackgroundJob::FindCommitDate(input.entry.clone());
            runner.run(BackgroundJob::LoadDetail(input));
            commit_dates.run(move || runner.run(date_job));
        });
    }

    /// Waits for the files that are being written, and for cancelled reviews to end their programs.
    pub fn finish(self) {
        // Closing the channel ends the thread once it has done what is waiting.
        drop(self.file_jobs);
        for thread in self.review_threads {
            thread.join().ok();
        }
        self.file_thread.join().ok();
        self.recordings.finish();
    }
}
