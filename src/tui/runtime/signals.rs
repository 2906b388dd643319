//! The threads that wait for signals, and for the terminal to go away.

use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use super::terminal;
use super::wakeup::Wakeup;

/// How often the terminal is checked on a system where a hang-up cannot be waited for.
const HANG_UP_CHECK_INTERVAL: Duration = Duration::from_secs(1);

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
///
/// Only Linux can wait for that. On macOS a poll's watch is used up by the first key, after which
/// it would sleep through the hang-up.
fn watch_for_hang_up(wake: Sender<Wakeup>) {
    thread::spawn(move || {
        let at_once = Timespec::default();
        let timeout = if cfg!(target_os = "linux") {
            None
        } else {
            Some(&at_once)
        };
        while !has_hung_up(&io::stdout(), timeout) {
            thread::sleep(HANG_UP_CHECK_INTERVAL);
        }
        wake.send(Wakeup::Stop).ok();
    });
}

fn has_hung_up(terminal: &impl AsFd, timeout: Option<&Timespec>) -> bool {
    // Linux reports a hang-up unasked, but macOS watches nothing unless an event is named.
    let mut polled = [PollFd::new(terminal, PollFlags::HUP)];
    let outcome = rustix::io::retry_on_intr(|| poll(&mut polled, timeout));
    let is_reported = outcome.is_ok() && polled[0].revents().contains(PollFlags::HUP);
    // macOS cannot poll `/dev/tty`, nor a terminal that it has revoked.
    is_reported || !terminal.as_fd().is_terminal()
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use portable_pty::{PtySize, native_pty_system};
    use rustix::fs::{Mode, OFlags};

    use super::*;

    #[test]
    fn a_check_that_does_not_wait_tells_a_hang_up_from_waiting_keys() {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let device = pty.master.tty_name().unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let terminal = rustix::fs::open(&device, flags, Mode::empty()).unwrap();
        let at_once = Timespec::default();
        let mut keyboard = pty.master.take_writer().unwrap();
        keyboard.write_all(b"keys\n").unwrap();
        assert!(!has_hung_up(&terminal, Some(&at_once)));

        drop((keyboard, pty));
        // A child that another test has just forked may hold the other end for a moment.
        let has_noticed = (0..600).any(|_| {
            thread::sleep(Duration::from_millis(10));
            has_hung_up(&terminal, Some(&at_once))
        });
        assert!(has_noticed);
    }
}
