//! Backends that are programs: the prompt goes to stdin, and the answer comes from stdout.

use std::io::{Read, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::backend::{Model, Reply};
use super::{Cancel, Probe};
use crate::config::Backend;
use crate::text::MIB;

const CLAUDE_ARGUMENTS: [&str; 12] = [
    "-p",
    "Do the review that is described on standard input, and reply in the form that it asks for.",
    "--output-format",
    "json",
    "--tools",
    "",
    "--disallowedTools",
    "mcp__*",
    "--strict-mcp-config",
    "--disable-slash-commands",
    "--safe-mode",
    "--no-session-persistence",
];

const CODEX_ARGUMENTS: [&str; 12] = [
    "exec",
    "--sandbox",
    "read-only",
    "--skip-git-repo-check",
    "--ephemeral",
    "--ignore-user-config",
    "--color",
    "never",
    "-c",
    "features.shell_tool=false",
    "-c",
    "web_search=\"disabled\"",
];

pub fn ask(model: &Model, probe: Probe, prompt: &str, cancel: &Cancel) -> Result<Reply, String> {
    // In a project's folder, an agent would load that project's settings and servers.
    let empty =
        tempfile::tempdir().map_err(|error| format!("cannot make an empty folder: {error}"))?;
    let last_message = empty.path().join("answer.txt");
    let choice = model.model.iter().flat_map(|name| ["--model", name]);
    let (shell, flag) = if cfg!(windows) {
        ("cmd", "/C")
    } else {
        ("sh", "-c")
    };
    let mut command = Command::new(if model.backend == Backend::Command {
        shell
    } else {
        &model.address
    });
    match model.backend {
        Backend::Claude => command
            .args(CLAUDE_ARGUMENTS)
            .args(choice)
            .current_dir(&empty),
        Backend::Codex => command
            .args(CODEX_ARGUMENTS)
            .args(choice)
            .arg("-o")
            .arg(&last_message)
            .arg("-")
            .current_dir(&empty),
        _ => command
            .args([flag, &model.address])
            .env("SKILLTOP_PROBE", probe.to_string()),
    };
    let name = if model.backend == Backend::Command {
        "the review command".to_owned()
    } else {
        format!("`{}`", model.address)
    };
    let output =
        run(command, prompt, model.timeout, cancel).map_err(|why| format!("{name} {why}"))?;
    let (stdout, stderr) = (
        String::from_utf8_lossy(&output.stdout).into_owned(),
        String::from_utf8_lossy(&output.stderr),
    );
    let result = serde_json::from_str::<Value>(&stdout)
        .ok()
        .filter(|_| model.backend == Backend::Claude);
    match result {
        // A missing login is reported as a result.
        Some(result)
            if result["is_error"] == true
                || !output.status.success()
                || !result["result"].is_string() =>
        {
            let why = [&result["result"], &result["errors"][0], &result["subtype"]]
                .into_iter()
                .find_map(Value::as_str);
            Err(format!(
                "{name} failed: {}",
                why.unwrap_or("it gave no result")
            ))
        }
        Some(result) if result["stop_reason"] == "max_tokens" => Ok(Reply::CutOff),
        Some(result) => Ok(Reply::Whole(
            result["result"].as_str().unwrap_or_default().to_owned(),
        )),
        None if output.status.success() => Ok(Reply::Whole(
            std::fs::read_to_string(last_message).unwrap_or(stdout),
        )),
        None => Err(format!(
            "{name} failed ({}): {}",
            output.status,
            stderr
                .lines()
                .rev()
                .chain(stdout.lines())
                .find(|line| !line.trim().is_empty())
                .unwrap_or_default()
        )),
    }
}

fn run(
    mut command: Command,
    input: &str,
    timeout: Duration,
    cancel: &Cancel,
) -> Result<Output, String> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = (command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn())
    .map_err(|error| format!("cannot be started ({error}); is it installed and on PATH?"))?;
    let (stdin, input) = (child.stdin.take(), input.to_owned());
    // A program may answer without reading all of its input.
    std::thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
    let (stdout, stderr) = (drain(child.stdout.take()), drain(child.stderr.take()));
    let deadline = Instant::now() + timeout;
    loop {
        match child.try_wait() {
            Ok(Some(status)) if stdout.is_finished() && stderr.is_finished() => {
                return Ok(Output {
                    status,
                    stdout: stdout.join().unwrap_or_default(),
                    stderr: stderr.join().unwrap_or_default(),
                });
            }
            Ok(_) if Instant::now() < deadline && !cancel.load(Ordering::Relaxed) => {
                std::thread::sleep(Duration::from_millis(10))
            }
            _ => {
                kill(&mut child);
                return Err(format!("timed out after {} s", timeout.as_secs()));
            }
        }
    }
}

fn drain(pipe: Option<impl Read + Send + 'static>) -> std::thread::JoinHandle<Vec<u8>> {
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        // What was read before an error is still worth showing.
        pipe.map(|pipe| pipe.take(8 * MIB).read_to_end(&mut bytes));
        bytes
    })
}

/// Ends the program and whatever it started. It may have ended by itself already.
fn kill(child: &mut Child) {
    #[cfg(unix)]
    rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    )
    .ok();
    child.kill().and_then(|()| child.wait()).ok();
}
