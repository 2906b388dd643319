//! The backend that runs a shell command of the user's choice.

use std::process::Command;

use super::client::{ModelAnswer, ModelClient, ModelRequest};
use super::error::{BackendError, ModelChoiceError};
use super::program::run_program;
use crate::config::ReviewSettings;
use crate::text;

/// Tells the command which pass it is answering.
const PASS_VARIABLE: &str = "SKILLTOP_PROBE";

/// Gives the prompt to a command on its standard input, and takes its output as the answer.
pub struct CommandClient {
    command_line: String,
}

impl CommandClient {
    pub fn new(settings: &ReviewSettings) -> Result<Self, ModelChoiceError> {
        let command_line = settings
            .command
            .clone()
            .ok_or(ModelChoiceError::CommandMissing)?;
        Ok(Self { command_line })
    }
}

impl ModelClient for CommandClient {
    fn address(&self) -> &str {
        &self.command_line
    }

    fn destination(&self, _model_name: &str) -> String {
        format!("the command `{}`", text::mask(&self.command_line))
    }

    fn ask(&self, request: &ModelRequest) -> Result<ModelAnswer, BackendError> {
        let mut command = shell_command(&self.command_line);
        command.env(PASS_VARIABLE, request.label);
        run_program(&mut command, "the review command", request)?.into_answer()
    }
}

#[cfg(not(windows))]
fn shell_command(command_line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", command_line]);
    command
}

/// `cmd` does not understand the escapes that an ordinary argument's quotes would get.
#[cfg(windows)]
fn shell_command(command_line: &str) -> Command {
    use std::os::windows::process::CommandExt;

    let mut command = Command::new("cmd");
    command.raw_arg(format!("/S /C \"{command_line}\""));
    command
}
