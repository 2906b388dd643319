//! Runs the user's own editor.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};

use crate::config::find_program;

const DEFAULT_EDITOR: &str = if cfg!(windows) { "notepad" } else { "vi" };

/// Why the outside editor did not run to a good end.
#[derive(Debug, thiserror::Error)]
pub enum OutsideEditorError {
    #[error("Cannot read the editor's command line: {0}")]
    BadCommandLine(String),
    #[error("Cannot start {program}: {error}. Set $VISUAL or $EDITOR.")]
    NotStarted { program: String, error: io::Error },
    #[error("{program} ended with {status}")]
    Failed { program: String, status: ExitStatus },
}

/// Opens `file` at `line` in `$VISUAL` or `$EDITOR`, and waits for the editor to end.
pub fn edit(file: &Path, line: usize) -> Result<(), OutsideEditorError> {
    let command_line = chosen_editor();
    let mut words = split_command_line(&command_line).into_iter();
    let Some(program) = words.next() else {
        return Err(OutsideEditorError::BadCommandLine(command_line));
    };
    let place = place_arguments(&program, file, line);
    let mut command = Command::new(find_program(&program));
    match command.args(words).args(place).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(OutsideEditorError::Failed { program, status }),
        Err(error) => Err(OutsideEditorError::NotStarted { program, error }),
    }
}

fn chosen_editor() -> String {
    for name in ["VISUAL", "EDITOR"] {
        if let Ok(value) = std::env::var(name)
            && !value.trim().is_empty()
        {
            return value;
        }
    }
    DEFAULT_EDITOR.to_owned()
}

/// The variable may hold arguments, or be one path with unquoted blanks in it.
fn split_command_line(command_line: &str) -> Vec<String> {
    if Path::new(command_line).is_file() {
        return vec![command_line.to_owned()];
    }
    shell_words::split(command_line).unwrap_or_default()
}

/// The arguments that make `program` open `file` at `line`.
fn place_arguments(program: &str, file: &Path, line: usize) -> Vec<OsString> {
    let mut file_and_line = OsString::from(file);
    file_and_line.push(format!(":{line}"));
    let name = Path::new(program).file_stem().unwrap_or_default();
    match name.to_str().unwrap_or_default() {
        "code" | "codium" | "code-insiders" | "cursor" | "windsurf" => {
            vec!["--goto".into(), file_and_line]
        }
        "hx" | "helix" | "subl" | "zed" => vec![file_and_line],
        "notepad" | "open" | "kate" => vec![file.into()],
        _ => vec![format!("+{line}").into(), file.into()],
    }
}
