//! The backend that starts the user's own `codex` program, with its shell and web search off.

use std::fs;
use std::process::Command;

use super::client::{ModelAnswer, ModelClient, ModelRequest};
use super::error::BackendError;
use super::program::{empty_folder, run_program};

const PROGRAM: &str = "codex";

/// Asks through Codex, and so through whatever account that is logged in to.
pub struct CodexClient;

impl ModelClient for CodexClient {
    fn address(&self) -> &str {
        PROGRAM
    }

    fn destination(&self, _model_name: &str) -> String {
        format!("your `{PROGRAM}` program, and on to its provider")
    }

    fn ask(&self, request: &ModelRequest) -> Result<ModelAnswer, BackendError> {
        let folder = empty_folder()?;
        let answer_file = folder.path().join("answer.txt");
        let mut command = Command::new(PROGRAM);
        command
            .current_dir(&folder)
            .arg("exec")
            // The prompt holds an untrusted skill, so the agent must be unable to act on it.
            .args(["--sandbox", "read-only"])
            .arg("--skip-git-repo-check")
            .arg("--ephemeral")
            .arg("--ignore-user-config")
            .args(["--color", "never"])
            .args(["-c", "features.shell_tool=false"])
            .args(["-c", "web_search=\"disabled\""]);
        if let Some(model) = request.model {
            command.args(["--model", model]);
        }
        // The last message goes to a file, and `-` reads the prompt from standard input.
        command.arg("-o").arg(&answer_file).arg("-");

        let finished = run_program(&mut command, &format!("`{PROGRAM}`"), request)?;
        if finished.status.success()
            && let Ok(text) = fs::read_to_string(&answer_file)
        {
            return Ok(ModelAnswer::Complete(text));
        }
        finished.into_answer()
    }
}
