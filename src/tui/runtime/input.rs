//! The thread that waits for keys. It never wakes unless something is pressed.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event;

use super::burst::Burst;
use super::wakeup::Wakeup;

/// How many events may share one frame. Endless input must not keep the screen from being drawn.
const MAX_EVENTS_PER_BURST: usize = 1 << 20;

/// How long to look for an event that is waiting already. Given no time at all, crossterm's
/// `use-dev-tty` reader does not look.
const GLANCE: Duration = Duration::from_micros(50);

/// A terminal sends a long paste in pieces, which may be this far apart.
const PAUSE_IN_PASTE: Duration = Duration::from_millis(50);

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
    let mut burst = Burst::default();
    while let Ok(first) = event::read() {
        burst.push(first);
        read_waiting_events(&mut burst);
        let sent = wake.send(Wakeup::Input(burst.take()));
        if sent.is_err() || resumed.recv().is_err() {
            return;
        }
    }
    wake.send(Wakeup::Stop).ok();
}

fn read_waiting_events(burst: &mut Burst) {
    for _ in 1..MAX_EVENTS_PER_BURST {
        let patience = if burst.ends_in_paste() {
            PAUSE_IN_PASTE
        } else {
            GLANCE
        };
        // On a busy machine the time can run out before crossterm has looked, so it is asked twice.
        if !arrives_within(patience) && !arrives_within(GLANCE) {
            return;
        }
        let Ok(next) = event::read() else {
            return;
        };
        burst.push(next);
    }
}

fn arrives_within(patience: Duration) -> bool {
    event::poll(patience).unwrap_or(false)
}
