//! The commands `man` and `completions`, whose output clap generates from the arguments.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use color_eyre::Result;

use super::args::Arguments;
use super::outcome::CommandOutcome;
use super::printer;

pub fn print_completions(shell: Shell) -> Result<CommandOutcome> {
    // The generator panics if it cannot write, so it is not given stdout itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "skilltop", &mut script);
    printer::write_stdout(|out| out.write_all(&script))?;
    Ok(CommandOutcome::Success)
}

pub fn print_manual() -> Result<CommandOutcome> {
    printer::write_stdout(write_manual)?;
    Ok(CommandOutcome::Success)
}

/// Writes one page with a section for each command, where clap would write a page for each.
fn write_manual(out: &mut impl Write) -> io::Result<()> {
    let program = Arguments::command().disable_help_subcommand(true);
    let page = Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for command in program.get_subcommands() {
        write_command_section(out, command)?;
    }
    page.render_extra_section(out)
}

/// Writes the command's options under its own name, in place of the heading "OPTIONS".
fn write_command_section(out: &mut impl Write, command: &Command) -> io::Result<()> {
    let mut options = Vec::new();
    Man::new(command.clone()).render_options_section(&mut options)?;
    let options = String::from_utf8_lossy(&options).replace(".SH OPTIONS\n", "");

    writeln!(
        out,
        ".SH \"SKILLTOP {}\"",
        command.get_name().to_uppercase()
    )?;
    writeln!(out, "{}.", command.get_about().unwrap_or_default())?;
    write!(out, "{options}")
}
