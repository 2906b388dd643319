//! `skilltop` without a command.

use clap::CommandFactory;

use super::args::{Arguments, Browse, Listing};
use super::{Context, Outcome, Output, list, targets};
use crate::tui;

pub fn run(mut context: Context, output: &Output, arguments: &Browse) -> Result<Outcome, String> {
    if let Some(word) = arguments.paths.iter().find(|path| !targets::is_path(path)) {
        return Err(bare_word(&word.to_string_lossy()));
    } else if output.is_json || !output.is_terminal {
        return list::run(
            context,
            output,
            &Listing {
                paths: arguments.paths.clone(),
                ..Listing::default()
            },
            arguments.query.as_deref(),
        );
    }
    let sources = context.sources(&arguments.paths)?;
    let options = tui::Options {
        query: arguments.query.clone().unwrap_or_default(),
        read_only: arguments.read_only,
        in_colour: output.in_colour,
        is_demo: context.samples.is_some(),
    };
    tui::run(&context.environment, sources, context.policy(), options).map(|()| Outcome::Fine)
}

/// Bare words are kept for commands, so that a new one never changes what an old command line means.
fn bare_word(word: &str) -> String {
    let command = Arguments::command();
    let near = command
        .get_subcommands()
        .map(clap::Command::get_name)
        .find(|name| strsim::damerau_levenshtein(name, word) <= 2);
    let guess = near
        .map(|name| format!(" Did you mean `{name}`?"))
        .unwrap_or_default();
    format!(
        "`{word}` is not a command.{guess} To open a folder, write ./{word}; to search, write -q {word}."
    )
}
