//! The backend that starts the user's own `claude` program, with all of its tools off.

use std::process::Command;

use serde_json::Value;

use super::client::{ModelAnswer, ModelClient, ModelRequest};
use super::error::BackendError;
use super::program::{FinishedProgram, empty_folder, run_program};
use crate::config::find_program;

const PROGRAM: &str = "claude";
const TASK: &str =
    "Do the review that is described on standard input, and reply in the form that it asks for.";

/// Asks through Claude Code, and so through whatever account that is logged in to.
pub struct ClaudeClient;

impl ModelClient for ClaudeClient {
    fn address(&self) -> &str {
        PROGRAM
    }

    fn destination(&self, _model_name: &str) -> String {
        format!("your `{PROGRAM}` program, and on to its provider")
    }

    fn ask(&self, request: &ModelRequest) -> Result<ModelAnswer, BackendError> {
        let folder = empty_folder()?;
        let mut command = Command::new(find_program(PROGRAM));
        command
            .current_dir(&folder)
            .args(["-p", TASK])
            .args(["--output-format", "json"])
            // The prompt holds an untrusted skill, so the agent must be unable to act on it.
            .args(["--tools", ""])
            .args(["--disallowedTools", "mcp__*"])
            .arg("--strict-mcp-config")
            .arg("--disable-slash-commands")
            .arg("--safe-mode")
            .arg("--no-session-persistence");
        if let Some(model) = request.model {
            command.args(["--model", model]);
        }
        let finished = run_program(&mut command, &format!("`{PROGRAM}`"), request)?;
        match serde_json::from_str(&finished.stdout) {
            Ok(output) => read_summary(summary_in(&output), finished),
            Err(_) => finished.into_answer(),
        }
    }
}

/// With `verbose` in the user's settings, the output is a list of all messages, the summary included.
fn summary_in(output: &Value) -> &Value {
    let Some(messages) = output.as_array() else {
        return output;
    };
    let summary = messages.iter().rfind(|message| message["type"] == "result");
    summary.unwrap_or(&Value::Null)
}

/// Reads the JSON object that the program prints when it ends.
fn read_summary(summary: &Value, finished: FinishedProgram) -> Result<ModelAnswer, BackendError> {
    // A missing login is reported as a result, so having one does not prove success.
    let has_succeeded = finished.status.success() && summary["is_error"] != true;
    if has_succeeded && let Some(text) = summary["result"].as_str() {
        if summary["stop_reason"] == "max_tokens" {
            return Ok(ModelAnswer::CutOff);
        }
        return Ok(ModelAnswer::Complete(text.to_owned()));
    }
    let places = [
        &summary["result"],
        &summary["errors"][0],
        &summary["subtype"],
    ];
    let reason = places.into_iter().find_map(Value::as_str);
    Err(BackendError::ReportedFailure {
        program: finished.label,
        reason: reason.unwrap_or("it gave no result").to_owned(),
    })
}
