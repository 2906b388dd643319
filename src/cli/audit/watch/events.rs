//! What wakes the loop of `audit --watch`.

use std::sync::mpsc::Sender;

use crate::watch::ScanUpdate;

/// A message to the loop, from the watcher or from a signal.
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals"))]
pub enum WatchEvent {
    Update(ScanUpdate),
    /// The terminal has a new size.
    Resized,
    Stop,
}

/// Turns signals into events. A stop then returns through `main`, which deletes the demo's files.
#[cfg(unix)]
pub fn forward_signals(sender: Sender<WatchEvent>) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGWINCH};
    use signal_hook::iterator::Signals;

    // Without handlers, a signal still ends the process in the usual way.
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGWINCH]) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let event = match signal {
                SIGWINCH => WatchEvent::Resized,
                _ => WatchEvent::Stop,
            };
            let Ok(()) = sender.send(event) else {
                return;
            };
        }
    });
}

/// Other systems have no signal for a resize, and Ctrl-C ends the process in the usual way.
#[cfg(not(unix))]
pub fn forward_signals(_sender: Sender<WatchEvent>) {}
