//! The thread that waits for keys. It never wakes unless something is pressed.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event};

use super::wakeup::Wakeup;

/// How many events may share one frame.
const MAX_EVENTS_PER_BURST: usize = 4096;

/// The handle of the thread that reads the terminal.
///
/// After each [`Wakeup::Input`] the thread waits to be resumed. If those keys start an outside
/// editor, it therefore takes none of the keys that are meant for that editor.
pub struct InputReader {
    resume: Sender<()>,
}

impl InputReader {
    pub fn start(wake: Sender<Wakeup>) -> Self {
        let (resume, resumed) = mpsc::channel();
        thread::spawn(move || forward_input(&wake, &resumed));
        Self { resume }
    }

    pub fn resume(&self) {
        // If the thread has ended, it has sent `Stop` already.
        self.resume.send(()).ok();
    }
}

fn forward_input(wake: &Sender<Wakeup>, resumed: &Receiver<()>) {
    while let Ok(first) = event::read() {
        let Ok(()) = wake.send(Wakeup::Input(burst_from(first))) else {
            return;
        };
        let Ok(()) = resumed.recv() else {
            return;
        };
    }
    wake.send(Wakeup::Stop).ok();
}

/// `first`, and the events that are already waiting behind it.
fn burst_from(first: Event) -> Vec<Event> {
    let mut events = vec![first];
    while events.len() < MAX_EVENTS_PER_BURST && event::poll(Duration::ZERO).unwrap_or(false) {
        let Ok(next) = event::read() else {
            break;
        };
        events.push(next);
    }
    events
}
