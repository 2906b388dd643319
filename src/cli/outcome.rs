//! How a command that ran came out, and the exit code that says so.

use std::process::ExitCode;

use super::args::CheckArguments;
use crate::finding::Counts;

/// The answer of a command, for a script that looks only at its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandOutcome {
    Success,
    /// It found errors, or nothing matched.
    Failure,
    /// The user left `--pick` without picking.
    Cancelled,
}

impl CommandOutcome {
    /// Errors fail a check, and under `--strict` so do warnings.
    pub fn of_check(counts: Counts, arguments: &CheckArguments) -> Self {
        let fails_on_warnings = arguments.strict && counts.warnings > 0;
        if counts.errors > 0 || fails_on_warnings {
            Self::Failure
        } else {
            Self::Success
        }
    }
}

impl From<CommandOutcome> for ExitCode {
    fn from(outcome: CommandOutcome) -> Self {
        match outcome {
            CommandOutcome::Success => Self::SUCCESS,
            CommandOutcome::Failure => Self::from(1),
            CommandOutcome::Cancelled => Self::from(130),
        }
    }
}
