//! A worker with room for one waiting job: a newer request replaces the one that has not started.

use std::sync::mpsc::{self, Sender};

type Job = Box<dyn FnOnce() + Send>;

pub struct Slot(Sender<Job>);

impl Slot {
    pub fn new() -> Self {
        let (jobs, waiting) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            while let Ok(job) = waiting.recv() {
                waiting.try_iter().last().unwrap_or(job)();
            }
        });
        Self(jobs)
    }

    pub fn run(&self, job: impl FnOnce() + Send + 'static) {
        // The thread lives as long as this sender does.
        self.0.send(Box::new(job)).ok();
    }
}
