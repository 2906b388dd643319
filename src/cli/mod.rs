//! The command line: arguments, and one file per command.

mod args;
mod audit;
mod browse;
mod context;
mod doctor;
mod list;
mod output;
mod rules;
mod show;
mod targets;
mod watch;

use std::process::ExitCode;

use args::{Arguments, Command};
use clap::{CommandFactory, Parser};
use context::Context;
use output::Output;

/// How a command that ran came out. One that could not run gives a message instead, and exit code 2.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Fine,
    /// It found errors, or nothing matched.
    Failed,
}

pub fn run() -> ExitCode {
    match dispatch(Arguments::parse()) {
        Ok(Outcome::Fine) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Err(message) => {
            output::complain(&message);
            ExitCode::from(2)
        }
    }
}

fn dispatch(arguments: Arguments) -> Result<Outcome, String> {
    let Arguments {
        command,
        browse,
        global,
    } = arguments;
    let output = Output::new(&global);
    let context = || Context::new(&global);
    if let (Some(_), Some(path)) = (&command, browse.paths.first()) {
        return Err(format!(
            "{} comes before the command; put it after",
            path.display()
        ));
    }
    match command {
        None => browse::run(context()?, &output, &browse),
        Some(Command::List { listing }) => list::run(context()?, &output, &listing, None),
        Some(Command::Search { query, listing }) => {
            list::run(context()?, &output, &listing, Some(&query))
        }
        Some(Command::Show { name }) => show::run(&context()?, &output, &name),
        Some(Command::Audit(arguments)) => audit::run(context()?, &output, &arguments),
        Some(Command::Doctor { verdict }) => doctor::run(&context()?, &output, &verdict),
        Some(Command::Rules { id }) => rules::run(&output, id.as_deref()),
        Some(Command::Lsp { .. }) => {
            let context = context()?;
            crate::lsp::serve(&context.environment, context.policy()).map(|()| Outcome::Fine)
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "skilltop", &mut script);
            output
                .write(|out| out.write_all(&script))
                .map(|()| Outcome::Fine)
        }
        Some(Command::Man) => output.write(write_manual).map(|()| Outcome::Fine),
    }
}

/// One page, with each command's options as a section of it.
fn write_manual(out: &mut dyn std::io::Write) -> std::io::Result<()> {
    let command = Arguments::command().disable_help_subcommand(true);
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for subcommand in command.get_subcommands() {
        let mut options = Vec::new();
        clap_mangen::Man::new(subcommand.clone()).render_options_section(&mut options)?;
        writeln!(
            out,
            ".SH \"SKILLTOP {}\"\n{}.",
            subcommand.get_name().to_uppercase(),
            subcommand.get_about().unwrap_or_default()
        )?;
        out.write_all(
            String::from_utf8_lossy(&options)
                .replace(".SH OPTIONS\n", "")
                .as_bytes(),
        )?;
    }
    page.render_extra_section(out)
}
