//! A thread for work of which only the newest request matters, such as a preview.

use std::thread;

use super::mailbox::{Mailbox, MailboxSender, mailbox};
use super::priority::lower_thread_priority;

type BoxedJob = Box<dyn FnOnce() + Send>;

/// Runs jobs one at a time. A job that has not started is dropped when a newer one arrives.
/// The thread ends when this handle is dropped.
pub struct LatestJobWorker {
    jobs: MailboxSender<BoxedJob>,
}

impl LatestJobWorker {
    pub fn new() -> Self {
        let (jobs, waiting) = mailbox();
        thread::spawn(move || run_newest_jobs(&waiting));
        Self { jobs }
    }

    /// A worker that lets the other threads go first.
    pub fn with_low_priority() -> Self {
        let (jobs, waiting) = mailbox();
        thread::spawn(move || {
            lower_thread_priority();
            run_newest_jobs(&waiting);
        });
        Self { jobs }
    }

    /// Runs `job` as soon as the thread is free, unless a newer job comes first.
    pub fn run(&self, job: impl FnOnce() + Send + 'static) {
        self.jobs.send(Box::new(job));
    }
}

fn run_newest_jobs(waiting: &Mailbox<BoxedJob>) {
    while let Some(job) = waiting.receive() {
        job();
    }
}
