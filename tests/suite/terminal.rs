//! A program in a pseudo-terminal, and the screen that it draws. The benchmarks use it too.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    input: Mutex<Box<dyn Write + Send>>,
    shown: Arc<(Mutex<Shown>, Condvar)>,
}

pub struct Shown {
    pub parser: vt100::Parser,
    pub raw: Vec<u8>,
}

impl Terminal {
    pub fn start(
        program: &str,
        arguments: &[String],
        variables: &[(&str, String)],
        folder: &Path,
        (cols, rows): (u16, u16),
    ) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.env_clear();
        command.cwd(folder);
        variables
            .iter()
            .for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let parser = vt100::Parser::new(
            NonZeroU16::new(rows).unwrap(),
            NonZeroU16::new(cols).unwrap(),
            0,
        );
        let shown = Arc::new((
            Mutex::new(Shown {
                parser,
                raw: Vec::new(),
            }),
            Condvar::new(),
        ));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), shown.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 65536];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                let Ok(mut shown) = shared.0.lock() else {
                    return;
                };
                shown.parser.process(&bytes[..length]);
                shown.raw.extend(&bytes[..length]);
                shared.1.notify_all();
            }
        });
        Self {
            child,
            input: Mutex::new(pair.master.take_writer().unwrap()),
            master: pair.master,
            shown,
        }
    }

    pub fn press(&self, keys: &str) -> &Self {
        self.input
            .lock()
            .unwrap()
            .write_all(keys.as_bytes())
            .unwrap();
        self
    }

    #[track_caller]
    pub fn wait(&self, what: &str, holds: impl Fn(&Shown) -> bool) -> &Self {
        let (shown, waited) = self
            .shown
            .1
            .wait_timeout_while(self.shown.0.lock().unwrap(), PATIENCE, |shown| {
                !holds(shown)
            })
            .unwrap();
        assert!(
            !waited.timed_out(),
            "never saw {what} in:\n{}",
            shown.parser.screen().contents()
        );
        self
    }

    #[track_caller]
    pub fn see(&self, text: &str) -> &Self {
        self.wait(text, |shown| {
            shown.parser.screen().contents().contains(text)
        })
    }

    #[track_caller]
    pub fn lose(&self, text: &str) -> &Self {
        self.wait(&format!("the end of {text}"), |shown| {
            !shown.parser.screen().contents().contains(text)
        })
    }

    /// Everything that the program has written.
    pub fn raw(&self) -> String {
        String::from_utf8_lossy(&self.shown.0.lock().unwrap().raw).into_owned()
    }

    pub fn signal(&self, name: &str) {
        let id = self.child.process_id().unwrap().to_string();
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -{name} {id}")])
                .status()
                .unwrap()
                .success()
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal("KILL");
            self.child.wait().ok();
        }
    }
}
