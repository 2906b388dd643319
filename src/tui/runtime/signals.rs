//! The threads that wait for signals, and for the terminal to go away.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use super::terminal;
use super::wakeup::Wakeup;

/// Turns signals into wakeups. While `is_terminal_lent` is set, an outside editor has the terminal,
/// and the signals that keys raise are meant for that editor.
pub fn watch(wake: Sender<Wakeup>, is_terminal_lent: Arc<AtomicBool>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP])?;
    watch_for_hang_up(wake.clone());
    thread::spawn(move || {
        for signal in signals.forever() {
            let is_lent = is_terminal_lent.load(Ordering::Relaxed);
            let wakeup = match signal {
                SIGINT | SIGQUIT if is_lent => continue,
                // The shell gets the terminal back only once the editor's parent has stopped too.
                SIGTSTP if is_lent => {
                    terminal::suspend();
                    continue;
                }
                SIGTSTP => Wakeup::Suspend,
                _ => Wakeup::Stop,
            };
            wake.send(wakeup).ok();
        }
    });
    Ok(())
}

/// A terminal can go away without a SIGHUP, and the thread that reads keys would then spin.
fn watch_for_hang_up(wake: Sender<Wakeup>) {
    thread::spawn(move || {
        let stdout = io::stdout();
        // A poll for no events returns only for a hang-up or an error.
        let mut polled = [PollFd::new(&stdout, PollFlags::empty())];
        let outcome = rustix::io::retry_on_intr(|| poll(&mut polled, None));
        if outcome.is_ok() && polled[0].revents().contains(PollFlags::HUP) {
            wake.send(Wakeup::Stop).ok();
        }
    });
}
