//! The threads that wait for keys and signals. None of them wakes unless something happens.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use crossterm::event::{self, Event};

use super::message::Message;

/// What wakes the main loop.
pub enum Wake {
    /// No more is read until these are acknowledged, so an outside editor gets every key that is meant for it.
    Input(Vec<Event>),
    /// From the library with this number: the user's own, or the samples.
    Message(usize, Message),
    Suspend,
    Stop,
}

/// Returns the way to acknowledge each [`Wake::Input`].
pub fn read_keys(wake: Sender<Wake>) -> Sender<()> {
    const MOST_AT_ONCE: usize = 4096;
    let (acknowledge, acknowledged) = mpsc::channel();
    std::thread::spawn(move || {
        while let Ok(first) = event::read() {
            let waiting =
                std::iter::from_fn(|| event::poll(Duration::ZERO).ok()?.then(event::read)?.ok())
                    .take(MOST_AT_ONCE);
            if wake
                .send(Wake::Input(std::iter::once(first).chain(waiting).collect()))
                .is_err()
                || acknowledged.recv().is_err()
            {
                return;
            }
        }
        wake.send(Wake::Stop).ok();
    });
    acknowledge
}

/// While `is_lent`, the terminal belongs to an outside editor, and so do the signals that its keys raise.
#[cfg(unix)]
pub fn watch_signals(wake: Sender<Wake>, is_lent: Arc<AtomicBool>) -> std::io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP])?;
    let hung_up = wake.clone();
    std::thread::spawn(move || {
        for signal in signals.forever() {
            match (signal, is_lent.load(std::sync::atomic::Ordering::Relaxed)) {
                (SIGTSTP, true) => super::terminal::suspend(),
                (SIGINT | SIGQUIT, true) => {}
                (SIGTSTP, false) => drop(wake.send(Wake::Suspend)),
                _ => drop(wake.send(Wake::Stop)),
            }
        }
    });
    // A terminal can go away without a SIGHUP, and the key reader would then spin. Asking for no events waits for just that.
    std::thread::spawn(move || {
        let stdout = std::io::stdout();
        let outcome = rustix::io::retry_on_intr(|| {
            let mut terminal = [PollFd::new(&stdout, PollFlags::empty())];
            poll(&mut terminal, None).map(|_| terminal[0].revents())
        });
        outcome
            .is_ok_and(|events| events.contains(PollFlags::HUP))
            .then(|| hung_up.send(Wake::Stop).ok())
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn watch_signals(_: Sender<Wake>, _: Arc<AtomicBool>) -> std::io::Result<()> {
    Ok(())
}
