//! `skilltop` without a command, which opens the browser.

use std::path::PathBuf;

use clap::{Command, CommandFactory};
use color_eyre::Result;
use color_eyre::eyre::{Report, eyre};

use super::args::{Arguments, BrowseArguments, ListArguments, ViewArguments};
use super::context::{CommandContext, looks_like_path};
use super::list;
use super::outcome::CommandOutcome;
use super::printer::Printer;
use crate::{tui, watch};

/// A word this many typing slips from a command, or fewer, was probably meant as that command.
const MAX_SLIPS: usize = 2;

/// Opens the browser, or prints its list if the output is meant for a program.
pub fn run(
    mut context: CommandContext,
    printer: &Printer,
    arguments: &BrowseArguments,
) -> Result<CommandOutcome> {
    refuse_bare_words(arguments)?;
    if printer.wants_json || !printer.is_terminal {
        let list = ListArguments {
            paths: arguments.paths.clone(),
            ..ListArguments::default()
        };
        return match &arguments.query {
            Some(query) => list::search(context, printer, &list, query),
            None => list::run(context, printer, &list, &ViewArguments::default()),
        };
    }
    open(&mut context, printer, arguments)?;
    Ok(CommandOutcome::Success)
}

/// Bare words are kept for commands, so that adding one never changes what a script means.
pub fn refuse_bare_words(arguments: &BrowseArguments) -> Result<()> {
    match arguments.paths.iter().find(|path| !looks_like_path(path)) {
        Some(word) => Err(unknown_command(&word.to_string_lossy())),
        None => Ok(()),
    }
}

/// Runs the browser, and returns the file that was picked under `--pick`.
pub fn open(
    context: &mut CommandContext,
    printer: &Printer,
    arguments: &BrowseArguments,
) -> Result<Option<PathBuf>> {
    watch::release_memory_promptly();
    let sources = context.open_paths(&arguments.paths)?;
    let paths = arguments.paths.iter();
    let named_folders = paths.map(|path| context.folder_for(path));
    let options = tui::Options {
        query: arguments.query.clone().unwrap_or_default(),
        named_folders: named_folders.collect::<Result<_>>()?,
        read_only: arguments.read_only,
        picks: arguments.pick,
        in_colour: printer.in_colour,
        is_demo: context.is_demo(),
    };
    Ok(tui::browse(
        &context.environment,
        sources,
        context.policy(),
        options,
    )?)
}

fn unknown_command(word: &str) -> Report {
    let program = Arguments::command();
    let mut commands = program.get_subcommands().map(Command::get_name);
    let guess = match commands.find(|name| strsim::damerau_levenshtein(name, word) <= MAX_SLIPS) {
        Some(name) => format!(" Did you mean `{name}`?"),
        None => String::new(),
    };
    eyre!(
        "`{word}` is not a command.{guess} \
         To open a folder, write ./{word}; to search, write -q {word}."
    )
}
