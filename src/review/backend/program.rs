//! Runs a backend that is a program: the prompt goes to its standard input, and its output is kept.

use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::client::{ModelAnswer, ModelRequest};
use super::error::BackendError;
use super::process_group::ProcessGroup;
use crate::text::MIB;

/// How much is read of each of a program's two outputs.
const MAX_OUTPUT_BYTES: u64 = 8 * MIB;
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A program that has ended by itself, and what it wrote.
pub struct FinishedProgram {
    /// What messages call the program.
    pub label: String,
    pub status: ExitStatus,
    pub stdout: String,
    stderr: String,
}

impl FinishedProgram {
    /// Takes the standard output as the model's answer, unless the program failed.
    pub fn into_answer(self) -> Result<ModelAnswer, BackendError> {
        if self.status.success() {
            return Ok(ModelAnswer::Complete(self.stdout));
        }
        Err(BackendError::Exited {
            complaint: self.complaint().to_owned(),
            program: self.label,
            status: self.status,
        })
    }

    /// The line that best says what went wrong: the last of stderr, or else the first of stdout.
    fn complaint(&self) -> &str {
        let mut lines = self.stderr.lines().rev().chain(self.stdout.lines());
        lines
            .find(|line| !line.trim().is_empty())
            .unwrap_or_default()
    }
}

/// Makes a folder to start an agent in. In a project's folder, it would load that project's
/// settings and servers.
pub fn empty_folder() -> Result<TempDir, BackendError> {
    tempfile::tempdir().map_err(BackendError::NoEmptyFolder)
}

/// Runs `command` with the request's prompt as its input. `label` is what messages call it.
///
/// When the request times out or is cancelled, or skilltop ends, the program is killed with all
/// that it started.
pub fn run_program(
    command: &mut Command,
    label: &str,
    request: &ModelRequest,
) -> Result<FinishedProgram, BackendError> {
    let not_started = |source| BackendError::NotStarted {
        program: label.to_owned(),
        source,
    };
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let group = ProcessGroup::new().map_err(not_started)?;
    let mut child = group.spawn(command).map_err(not_started)?;
    write_in_background(child.stdin.take(), request.prompt.to_owned());
    let stdout = read_in_background(child.stdout.take());
    let stderr = read_in_background(child.stderr.take());

    let start = Instant::now();
    let failure = loop {
        let status = match child.try_wait() {
            Ok(status) => status,
            Err(source) => {
                let program = label.to_owned();
                break BackendError::NotAwaited { program, source };
            }
        };
        // Something that the program started may hold its outputs open after it has ended.
        let is_output_closed = stdout.is_finished() && stderr.is_finished();
        if let Some(status) = status
            && is_output_closed
        {
            return Ok(FinishedProgram {
                label: label.to_owned(),
                status,
                stdout: stdout.join().unwrap_or_default(),
                stderr: stderr.join().unwrap_or_default(),
            });
        }
        if request.cancel.is_cancelled() {
            break BackendError::Cancelled;
        }
        if start.elapsed() >= request.timeout {
            break BackendError::TimedOut {
                backend: label.to_owned(),
                seconds: request.timeout.as_secs(),
            };
        }
        thread::sleep(POLL_INTERVAL);
    };
    kill(&mut child, &group);
    Err(failure)
}

/// Errors are ignored, because a program may answer without reading all of its input.
fn write_in_background(pipe: Option<impl Write + Send + 'static>, input: String) {
    if let Some(mut pipe) = pipe {
        thread::spawn(move || pipe.write_all(input.as_bytes()));
    }
}

/// Errors are ignored, because what was read before one is still worth showing.
fn read_in_background(pipe: Option<impl Read + Send + 'static>) -> JoinHandle<String> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        if let Some(pipe) = pipe {
            pipe.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes).ok();
        }
        String::from_utf8_lossy(&bytes).into_owned()
    })
}

/// Ends the program and whatever it started. Errors are ignored, because it may have ended already.
fn kill(child: &mut Child, group: &ProcessGroup) {
    group.kill_descendants(child);
    let killed = child.kill();
    if killed.is_ok() {
        child.wait().ok();
    }
}
