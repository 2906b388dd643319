//! A worker with room for one waiting job: a newer request replaces the one that has not started.

use std::sync::mpsc::{self, Sender};

type Job = Box<dyn FnOnce() + Send>;

pub struct Slot {
    jobs: Sender<Job>,
    thread: std::thread::JoinHandle<()>,
}

impl Slot {
    pub fn new() -> Self {
        let (jobs, waiting) = mpsc::channel::<Job>();
        let thread = std::thread::spawn(move || {
            while let Ok(job) = waiting.recv() {
                waiting.try_iter().last().unwrap_or(job)();
            }
        });
        Self { jobs, thread }
    }

    pub fn run(&self, job: impl FnOnce() + Send + 'static) {
        // The thread lives as long as this sender does.
        self.jobs.send(Box::new(job)).ok();
    }

    /// Waits for the last job.
    pub fn finish(self) {
        drop(self.jobs);
        self.thread.join().ok();
    }
}
