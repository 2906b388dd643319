//! `skilltop --pick`, which shows the browser on the terminal and keeps stdout for one path.

use std::fs::File;
use std::io::{self, IsTerminal, Write};

use color_eyre::Result;
use color_eyre::eyre::eyre;

use super::args::Arguments;
use super::browse;
use super::context::CommandContext;
use super::outcome::CommandOutcome;
use super::printer::Printer;
use crate::text;

pub fn run(mut context: CommandContext, arguments: &Arguments) -> Result<CommandOutcome> {
    browse::refuse_bare_words(&arguments.browse)?;
    let mut result = divert_stdout_to_terminal().map_err(|error| {
        eyre!("--pick needs a terminal ({error}); in a script, use `skilltop find --paths`")
    })?;
    // It is made only now, so that it finds the terminal and its colours.
    let printer = Printer::new(&arguments.global);
    let Some(path) = browse::open(&mut context, &printer, &arguments.browse)? else {
        return Ok(CommandOutcome::Cancelled);
    };
    if result.is_terminal() {
        writeln!(result, "{}", text::visible(&path.to_string_lossy()))?;
    } else {
        result.write_all(path.as_os_str().as_encoded_bytes())?;
        writeln!(result)?;
    }
    Ok(CommandOutcome::Success)
}

/// Returns what stdout was. An outside editor then gets the terminal too.
#[cfg(unix)]
fn divert_stdout_to_terminal() -> io::Result<File> {
    use std::os::fd::AsFd;

    let terminal = File::options().read(true).write(true).open("/dev/tty")?;
    let original = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdout(&terminal)?;
    Ok(original.into())
}

#[cfg(not(unix))]
fn divert_stdout_to_terminal() -> io::Result<File> {
    Err(io::Error::other("only a Unix terminal will do"))
}
