//! The backend that starts the user's own `codex` program, with the tools off that can be.

use std::fs;
use std::process::Command;

use super::client::{ModelAnswer, ModelClient, ModelRequest};
use super::error::{BackendError, ModelChoiceError};
use super::program::{empty_folder, run_program};
use crate::config::{Environment, find_program};
use crate::hosts::{CodexModelSettings, ConfigReader, read_codex_model_settings};

const PROGRAM: &str = "codex";

/// Codex has no one switch for its tools. These cover what can read a file or reach a service.
const TOOLS_OFF: [&str; 9] = [
    "features.shell_tool=false",
    "features.view_image=false",
    "features.apps=false",
    "features.plugins=false",
    "features.hooks=false",
    "features.goals=false",
    "agents.enabled=false",
    "skills.include_instructions=false",
    "web_search=\"disabled\"",
];

/// Asks through Codex, and so through whatever provider and account that is set to use.
///
/// Codex is told to ignore the user's settings, which would give it MCP servers. Their choice of
/// model is handed over by itself.
pub struct CodexClient {
    settings: CodexModelSettings,
    /// The program and its overrides, so that another model's replies are not taken from the cache.
    address: String,
}

impl CodexClient {
    /// Fails on settings that cannot be read, since they may name a provider other than the default.
    pub fn new() -> Result<Self, ModelChoiceError> {
        // Codex finds its files by this process's own variables, whatever `--home` says.
        let environment = Environment::new(None, None)
            .map_err(|error| ModelChoiceError::CodexSettingsUnreadable(error.to_string()))?;
        let mut reader = ConfigReader::new(&environment);
        let settings = read_codex_model_settings(&mut reader);
        if let Some(problem) = reader.problems.first() {
            let cause = format!("{} {}", environment.tilde(&problem.path), problem.message);
            return Err(ModelChoiceError::CodexSettingsUnreadable(cause));
        }

        let mut words = vec![PROGRAM.to_owned()];
        words.extend_from_slice(&settings.overrides);
        Ok(Self {
            settings,
            address: words.join(" "),
        })
    }
}

impl ModelClient for CodexClient {
    fn address(&self) -> &str {
        &self.address
    }

    fn destination(&self, _model_name: &str) -> String {
        match &self.settings.provider {
            Some(id) => format!("your `{PROGRAM}` program, and on to its provider `{id}`"),
            None => format!("your `{PROGRAM}` program, and on to its provider"),
        }
    }

    fn ask(&self, request: &ModelRequest) -> Result<ModelAnswer, BackendError> {
        let folder = empty_folder()?;
        let answer_file = folder.path().join("answer.txt");
        let mut command = Command::new(find_program(PROGRAM));
        command
            .current_dir(&folder)
            .arg("exec")
            // The prompt holds an untrusted skill, so the agent must be unable to act on it.
            .args(["--sandbox", "read-only"])
            .arg("--skip-git-repo-check")
            .arg("--ephemeral")
            .arg("--ignore-user-config")
            .args(["--color", "never"])
            .envs(self.settings.variables.iter().cloned());
        for setting in TOOLS_OFF {
            command.args(["-c", setting]);
        }
        for setting in &self.settings.overrides {
            command.args(["-c", setting]);
        }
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
