//! What Linux's /proc says about a running program.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use crate::terminal::Terminal;

/// The unit of the times in a `stat` file.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// A process's folder in /proc.
pub struct Process(PathBuf);

impl Process {
    /// The program in `terminal`, or `None` on a system without /proc.
    pub fn of(terminal: &Terminal) -> Option<Self> {
        let folder = PathBuf::from(format!("/proc/{}", terminal.child.process_id()?));
        folder.exists().then_some(Self(folder))
    }

    /// The time that all its threads have run, in the program and in the kernel.
    pub fn cpu_time(&self) -> Duration {
        let stat = fs::read_to_string(self.0.join("stat")).unwrap();
        // The name comes in brackets, and may hold spaces.
        let (_, after_name) = stat.rsplit_once(')').unwrap();
        let times = after_name.split_whitespace().skip(11).take(2);
        CLOCK_TICK * times.map(|ticks| ticks.parse::<u32>().unwrap()).sum()
    }

    /// Waits until it uses no more processor time, or for half a minute if it never stops. The
    /// history is still being recorded for a while after the browser shows that it is watching.
    pub fn wait_until_quiet(&self) {
        for _ in 0..15 {
            let before = self.cpu_time();
            sleep(Duration::from_secs(2));
            if self.cpu_time() == before {
                return;
            }
        }
    }

    pub fn threads(&self) -> usize {
        status_number(&self.0, "Threads")
    }

    /// How often its threads have stopped running, willingly or not.
    pub fn context_switches(&self) -> usize {
        let mut total = 0;
        for thread in fs::read_dir(self.0.join("task")).unwrap() {
            total += status_number(&thread.unwrap().path(), "ctxt_switches");
        }
        total
    }

    pub fn megabytes(&self, field: &str) -> String {
        let bytes = status_number(&self.0, field) * 1024;
        format!("{:.1}", bytes as f64 / 1e6)
    }
}

/// The sum of the numbers on the lines of a `status` file that mention `field`.
fn status_number(folder: &Path, field: &str) -> usize {
    let status = fs::read_to_string(folder.join("status")).unwrap_or_default();
    let mut total = 0;
    for line in status.lines().filter(|line| line.contains(field)) {
        let number = line.split_whitespace().nth(1).unwrap();
        total += number.parse::<usize>().unwrap();
    }
    total
}
