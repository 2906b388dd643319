//! Puts text on the clipboard, through the terminal and through the system's own program.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use crossterm::execute;
use strum::{Display, VariantArray};

use super::wakeup::{SessionId, Wakeup};
use crate::config::find_program;
use crate::tui::message::{CopyOutcome, Message};
use crate::watch::{MailboxSender, mailbox};

/// A program that cannot reach its display may wait for ever.
const TIMEOUT: Duration = Duration::from_secs(3);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

const SSH_VARIABLES: [&str; 3] = ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"];

/// The handle of the thread that runs the clipboard's programs.
pub struct Clipboard {
    requests: MailboxSender<(SessionId, String)>,
    thread: JoinHandle<()>,
}

impl Clipboard {
    pub fn start(wake: Sender<Wakeup>) -> Self {
        let (requests, waiting) = mailbox::<(SessionId, String)>();
        let thread = thread::spawn(move || {
            while let Some((session, text)) = waiting.receive() {
                let outcome = copy_with_a_program(&text);
                let message = Message::Copied { text, outcome };
                wake.send(Wakeup::Message(session, message)).ok();
            }
        });
        Self { requests, thread }
    }

    /// Copies `text`, and tells `session` later how that went.
    ///
    /// The terminal is always asked too, since under tmux it may be on another machine by now.
    pub fn copy(&self, session: SessionId, text: String) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(&text))?;
        self.requests.send((session, text));
        Ok(())
    }

    /// Waits for the last copy, since people copy a path and quit at once.
    pub fn finish(self) {
        drop(self.requests);
        self.thread.join().ok();
    }
}

fn copy_with_a_program(text: &str) -> CopyOutcome {
    let mut outcome = CopyOutcome::LeftToTerminal;
    for program in ClipboardProgram::VARIANTS {
        if !program.reaches_user() {
            continue;
        }
        match program.run(text) {
            Ok(true) => return CopyOutcome::Copied,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Ok(false) | Err(_) => outcome = CopyOutcome::ProgramFailed(program.to_string()),
        }
    }
    outcome
}

/// The programs that copy their input, in the order in which they are tried.
#[derive(Clone, Copy, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum ClipboardProgram {
    Pbcopy,
    WlCopy,
    Xclip,
    Xsel,
    /// With its extension, it is found in WSL too.
    #[strum(serialize = "clip.exe")]
    Clip,
}

impl ClipboardProgram {
    /// Whether its clipboard is that of the machine at which the user sits.
    fn reaches_user(self) -> bool {
        let is_remote = SSH_VARIABLES
            .into_iter()
            .any(|name| variable(name).is_some());
        match self {
            Self::Pbcopy | Self::Clip => !is_remote,
            Self::WlCopy => !is_remote && variable("WAYLAND_DISPLAY").is_some(),
            Self::Xclip | Self::Xsel => {
                variable("DISPLAY").is_some_and(|display| !is_remote || is_forwarded(&display))
            }
        }
    }

    /// Says whether the program took the text.
    fn run(self, text: &str) -> io::Result<bool> {
        let mut child = self.command().spawn()?;
        let input = self.encode(text);
        if let Some(mut pipe) = child.stdin.take() {
            // A program that does not read would block this thread past the timeout.
            thread::spawn(move || pipe.write_all(&input));
        }
        succeeds_in_time(&mut child)
    }

    fn command(self) -> Command {
        let mut command = Command::new(find_program(&self.to_string()));
        match self {
            // In any other locale, it reads its input as Mac OS Roman.
            Self::Pbcopy => command.env("LC_ALL", "en_US.UTF-8"),
            Self::WlCopy => command.args(["--type", "text/plain;charset=utf-8"]),
            Self::Xclip => command.args(["-selection", "clipboard"]),
            Self::Xsel => command.args(["--clipboard", "--input"]),
            Self::Clip => &mut command,
        };
        // On X11 and Wayland a child stays behind to hold the text. It must outlive the terminal.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    /// clip.exe reads UTF-16, or else the console's code page.
    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Clip => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.into(),
        }
    }
}

fn succeeds_in_time(child: &mut Child) -> io::Result<bool> {
    let start = Instant::now();
    while start.elapsed() < TIMEOUT {
        if let Some(status) = child.try_wait()? {
            return Ok(status.success());
        }
        thread::sleep(POLL_INTERVAL);
    }
    child.kill()?;
    child.wait()?;
    Ok(false)
}

/// ssh names a host in a display that it forwards, as in `localhost:10.0`.
fn is_forwarded(display: &str) -> bool {
    !display.starts_with([':', '/'])
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}
