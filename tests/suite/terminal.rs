//! A program in a pseudo-terminal, and the screen that it draws. The benchmarks use it too.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A running program and its terminal. Dropping it kills the program.
///
/// The methods return the terminal, so that a test reads as a script: `press("j").see("kettle")`.
pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    keyboard: Mutex<Box<dyn Write + Send>>,
    output: Arc<SharedOutput>,
}

/// What the program has written so far.
pub struct Shown {
    /// The screen that results from it.
    pub parser: vt100::Parser,
    /// The bytes themselves, with all their escape sequences.
    pub raw: Vec<u8>,
}

impl Shown {
    fn contains(&self, text: &str) -> bool {
        self.parser.screen().contents().contains(text)
    }
}

/// The output, shared between the thread that reads it and the test that waits for it.
struct SharedOutput {
    shown: Mutex<Shown>,
    has_changed: Condvar,
}

impl SharedOutput {
    fn new(columns: u16, rows: u16) -> Self {
        let rows = NonZeroU16::new(rows).unwrap();
        let columns = NonZeroU16::new(columns).unwrap();
        let shown = Shown {
            parser: vt100::Parser::new(rows, columns, 0),
            raw: Vec::new(),
        };
        Self {
            shown: Mutex::new(shown),
            has_changed: Condvar::new(),
        }
    }

    /// Takes in what the program writes, until the terminal closes.
    fn read_from(&self, mut terminal: impl Read) {
        let mut bytes = [0; 64 * 1024];
        while let Ok(length @ 1..) = terminal.read(&mut bytes) {
            // A test that has failed has poisoned the lock.
            let Ok(mut shown) = self.shown.lock() else {
                return;
            };
            shown.parser.process(&bytes[..length]);
            shown.raw.extend(&bytes[..length]);
            self.has_changed.notify_all();
        }
    }
}

impl Terminal {
    /// Starts `program` in `folder`, with no other variables than `variables`.
    pub fn start(
        program: &str,
        arguments: &[String],
        variables: &[(&str, String)],
        folder: &Path,
        (columns, rows): (u16, u16),
    ) -> Self {
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(folder);
        command.env_clear();
        for (name, value) in variables {
            command.env(name, value);
        }
        let size = PtySize {
            rows,
            cols: columns,
            ..PtySize::default()
        };
        let pty = native_pty_system().openpty(size).unwrap();
        let child = pty.slave.spawn_command(command).unwrap();

        let output = Arc::new(SharedOutput::new(columns, rows));
        let for_reader = output.clone();
        let reader = pty.master.try_clone_reader().unwrap();
        std::thread::spawn(move || for_reader.read_from(reader));
        Self {
            child,
            keyboard: Mutex::new(pty.master.take_writer().unwrap()),
            master: pty.master,
            output,
        }
    }

    /// Types `keys`, which may hold escape sequences.
    pub fn press(&self, keys: &str) -> &Self {
        let mut keyboard = self.keyboard.lock().unwrap();
        keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits until `holds` is true of the output. `what` names that in the failure.
    #[track_caller]
    pub fn wait(&self, what: &str, holds: impl Fn(&Shown) -> bool) -> &Self {
        let SharedOutput { shown, has_changed } = &*self.output;
        let (shown, waited) = has_changed
            .wait_timeout_while(shown.lock().unwrap(), TIMEOUT, |shown| !holds(shown))
            .unwrap();
        assert!(
            !waited.timed_out(),
            "never saw {what} in:\n{}",
            shown.parser.screen().contents()
        );
        self
    }

    /// Waits until `text` is on the screen.
    #[track_caller]
    pub fn see(&self, text: &str) -> &Self {
        self.wait(text, |shown| shown.contains(text))
    }

    /// Waits until `text` is not on the screen.
    #[track_caller]
    pub fn lose(&self, text: &str) -> &Self {
        self.wait(&format!("the end of {text}"), |shown| !shown.contains(text))
    }

    /// Everything that the program has written.
    pub fn raw(&self) -> String {
        let shown = self.output.shown.lock().unwrap();
        String::from_utf8_lossy(&shown.raw).into_owned()
    }

    /// Sends the program a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        let id = self.child.process_id().unwrap();
        let kill = format!("kill -{name} {id}");
        let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert!(status.success(), "{kill}");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let ended = self.child.try_wait();
        if matches!(ended, Ok(None)) {
            self.signal("KILL");
            self.child.wait().ok();
        }
    }
}
