//! The line on stderr that counts the skills of a long audit.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// An audit that ends sooner shows no progress at all.
const QUIET_PERIOD: Duration = Duration::from_millis(400);

const SKILLS_PER_UPDATE: usize = 50;

/// Moves the cursor to the start of its line, and erases the line.
const ERASE_LINE: &str = "\r\x1b[K";

/// A counter that several threads can advance.
pub struct ProgressLine {
    total: usize,
    begun: AtomicUsize,
    start_time: Instant,
    is_terminal: bool,
}

impl ProgressLine {
    pub fn start(total: usize) -> Self {
        Self {
            total,
            begun: AtomicUsize::new(0),
            start_time: Instant::now(),
            is_terminal: io::stderr().is_terminal(),
        }
    }

    /// Counts one more skill as begun.
    pub fn advance(&self) {
        let begun = self.begun.fetch_add(1, Ordering::Relaxed);
        if begun.is_multiple_of(SKILLS_PER_UPDATE) {
            self.show(&format!("Auditing {begun} of {}…", self.total));
        }
    }

    pub fn clear(&self) {
        self.show("");
    }

    fn show(&self, text: &str) {
        if self.is_terminal && self.start_time.elapsed() > QUIET_PERIOD {
            // Progress is a courtesy, and the audit goes on without it.
            let _ = write!(io::stderr(), "{ERASE_LINE}{text}");
        }
    }
}
