//! Prints results to stdout, and everything else to stderr.

use std::env;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::Path;

use clap::ColorChoice;
use color_eyre::Result;
use color_eyre::eyre::bail;
use crossterm::terminal;
use serde::Serialize;

use super::args::{CheckArguments, GlobalArguments, OutputFormat};
use crate::finding::Problem;
use crate::report::json::{self, JsonLayout};
use crate::report::{LocatedFinding, Page, github, sarif};
use crate::text;

const STDOUT_BUFFER_BYTES: usize = 64 * 1024;

/// A terminal that claims to be narrower is treated as having no width.
const MIN_TERMINAL_WIDTH: usize = 20;

/// Knows what stdout is connected to and what the user asked for, and prints accordingly.
pub struct Printer {
    /// Whether `--json` was given.
    pub wants_json: bool,
    pub is_terminal: bool,
    pub in_colour: bool,
}

/// The size of a terminal, in cells.
pub struct TerminalSize {
    pub columns: usize,
    pub rows: usize,
}

impl Printer {
    pub fn new(arguments: &GlobalArguments) -> Self {
        let is_terminal = io::stdout().is_terminal();
        let in_colour = match arguments.color {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => is_terminal && environment_allows_colour(),
        };
        Self {
            wants_json: arguments.json,
            is_terminal,
            in_colour,
        }
    }

    /// The format that `--format` and `--json` ask for together.
    pub fn format(&self, arguments: &CheckArguments) -> Result<OutputFormat> {
        if !self.wants_json {
            return Ok(arguments.format.unwrap_or(OutputFormat::Text));
        }
        match arguments.format {
            None | Some(OutputFormat::Json) => Ok(OutputFormat::Json),
            Some(_) => bail!("--json and --format ask for different things"),
        }
    }

    /// The size that the terminal has now, or `None` if stdout is not one.
    pub fn terminal_size(&self) -> Option<TerminalSize> {
        if !self.is_terminal {
            return None;
        }
        let (columns, rows) = terminal::size().ok()?;
        Some(TerminalSize {
            columns: columns.into(),
            rows: rows.into(),
        })
    }

    /// An empty page as wide as the terminal.
    pub fn new_page(&self) -> Page {
        match self.terminal_size() {
            Some(size) if size.columns >= MIN_TERMINAL_WIDTH => Page::new(size.columns),
            _ => Page::new(Page::UNLIMITED),
        }
    }

    /// Writes `page` to `out`, in colour if stdout should have it.
    pub fn write_page(&self, page: &Page, out: &mut impl Write) -> io::Result<()> {
        if self.in_colour {
            page.write_coloured(out)
        } else {
            page.write_plain(out)
        }
    }

    /// Prints the page to stdout, and the problems to stderr.
    pub fn print_page(&self, page: &Page, problems: &[Problem]) -> Result<()> {
        notify_of_problems(problems);
        write_stdout(|out| self.write_page(page, out))
    }

    /// Prints a JSON document with the problems inside it.
    pub fn print_json(&self, document: &impl Serialize, problems: &[Problem]) -> Result<()> {
        let layout = if self.is_terminal {
            JsonLayout::Pretty
        } else {
            JsonLayout::Compact
        };
        write_stdout(|out| json::write_document(out, document, problems, layout))
    }
}

/// Prints a SARIF log, with paths from `root`. The problems go into it, and also to stderr.
pub fn print_sarif(findings: &[LocatedFinding], root: &Path, problems: &[Problem]) -> Result<()> {
    notify_of_problems(problems);
    let results = sarif::SarifResults::select(findings);
    if let Some(notice) = results.overflow_notice() {
        notify(&notice);
    }
    let log = sarif::log(&results, root, problems);
    write_stdout(|out| json::write_value(out, &log, JsonLayout::Pretty))
}

/// Prints GitHub's annotations, with paths from `root`. The problems go to stderr.
pub fn print_github(findings: &[LocatedFinding], root: &Path, problems: &[Problem]) -> Result<()> {
    notify_of_problems(problems);
    write_stdout(|out| github::write(out, findings, root))
}

/// Lets `write` write to a buffered stdout, and flushes that.
pub fn write_stdout(
    write: impl FnOnce(&mut BufWriter<StdoutLock<'static>>) -> io::Result<()>,
) -> Result<()> {
    let mut out = BufWriter::with_capacity(STDOUT_BUFFER_BYTES, io::stdout().lock());
    let written = write(&mut out).and_then(|()| out.flush());
    match written {
        Ok(()) => Ok(()),
        // A reader such as `head` has all that it wants, so this is no failure.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(error) => bail!("cannot write the output: {error}"),
    }
}

/// Tells the user something on stderr, after the program's name.
pub fn notify(message: &str) {
    let lines: Vec<_> = message.lines().map(text::visible).collect();
    let notice = format!("skilltop: {}\n", lines.join("\n"));
    // With stderr closed, there is nobody left to tell.
    let _ = io::stderr().write_all(notice.as_bytes());
}

fn notify_of_problems(problems: &[Problem]) {
    for problem in problems {
        let message = problem.to_string();
        // A line break in a file's name must not start a line of its own.
        notify(&text::visible(&message));
    }
}

fn environment_allows_colour() -> bool {
    let has_no_color = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb_terminal = env::var_os("TERM").is_some_and(|value| value == "dumb");
    !has_no_color && !is_dumb_terminal
}
