//! The command line: its arguments, and one module for each command.
//!
//! A command that ran gives a [`CommandOutcome`]. One that could not run gives an error, whose
//! message is printed as one plain complaint, and exit code 2.

mod args;
mod audit;
mod browse;
mod budget;
mod changes;
mod context;
mod doctor;
mod entry_choice;
mod examples;
mod find;
mod list;
mod manual;
mod model;
mod outcome;
mod pick;
mod printer;
mod rules;
mod selection;
mod show;
mod targets;
mod triggers;
mod vet;
mod view;

use std::process::ExitCode;

use clap::Parser;
use color_eyre::Result;
use color_eyre::eyre::bail;

use self::args::{Arguments, CliCommand};
use self::context::CommandContext;
use self::outcome::CommandOutcome;
use self::printer::Printer;
use crate::lsp;

const COULD_NOT_RUN: u8 = 2;

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    match dispatch(&Arguments::parse()) {
        Ok(outcome) => outcome.into(),
        Err(error) => {
            // These are the user's to mend and not bugs, so they get no report or backtrace.
            printer::notify(&error.to_string());
            ExitCode::from(COULD_NOT_RUN)
        }
    }
}

fn dispatch(arguments: &Arguments) -> Result<CommandOutcome> {
    let printer = Printer::new(&arguments.global);
    // Not every command loads this, so that a broken home does not stop `rules` or `man`.
    let context = || CommandContext::load(&arguments.global);

    let Some(command) = &arguments.command else {
        if arguments.browse.pick {
            return pick::run(context()?, arguments);
        }
        return browse::run(context()?, &printer, &arguments.browse);
    };
    if let Some(path) = arguments.browse.paths.first() {
        bail!("{} comes before the command; put it after", path.display());
    }
    match command {
        CliCommand::List { list, view } => list::run(context()?, &printer, list, view),
        CliCommand::Search { query, list } => list::search(context()?, &printer, list, query),
        CliCommand::Find(find) => find::run(context()?, &printer, find),
        CliCommand::Triggers(triggers) => triggers::run(context()?, &printer, triggers),
        CliCommand::Show { name } => show::run(&context()?, &printer, name),
        CliCommand::Audit(audit) => audit::run(context()?, &printer, audit),
        CliCommand::Vet(vet) => vet::run(&context()?, &printer, vet),
        CliCommand::Changes(changes) => changes::run(&context()?, &printer, changes),
        CliCommand::Doctor(check) => doctor::run(&context()?, &printer, check),
        CliCommand::Budget(budget) => budget::run(&context()?, &printer, budget),
        CliCommand::Rules { id } => rules::run(&printer, id.as_deref()),
        CliCommand::Lsp { .. } => serve_editor(&context()?),
        CliCommand::Completions { shell } => manual::print_completions(*shell),
        CliCommand::Man => manual::print_manual(),
    }
}

fn serve_editor(context: &CommandContext) -> Result<CommandOutcome> {
    lsp::serve_stdio(&context.environment, context.policy())?;
    Ok(CommandOutcome::Success)
}
