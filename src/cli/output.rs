//! Results go to stdout, and complaints to stderr.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ColorChoice;
use serde::Serialize;

use super::Outcome;
use super::args::{Format, Global, Verdict};
use crate::finding::{Counts, Finding, Problem};
use crate::report::{Page, ci, json};
use crate::text;

pub struct Output {
    pub is_json: bool,
    pub is_terminal: bool,
    pub in_colour: bool,
}

pub fn complain(message: &str) {
    let mut lines = message.lines().map(text::visible);
    let text = lines
        .next()
        .map(|first| format!("skilltop: {first}\n"))
        .into_iter()
        .chain(lines.map(|line| format!("{line}\n")));
    // With stderr closed there is nobody left to tell.
    io::stderr()
        .write_all(text.collect::<String>().as_bytes())
        .ok();
}

impl Output {
    pub fn new(global: &Global) -> Self {
        let is_terminal = io::stdout().is_terminal();
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|it| !it.is_empty())
            || std::env::var_os("TERM").is_some_and(|it| it == "dumb");
        let in_colour = global.color == ColorChoice::Always
            || global.color == ColorChoice::Auto && is_terminal && !is_refused;
        Self {
            is_json: global.json,
            is_terminal,
            in_colour,
        }
    }

    pub fn page(&self) -> Page {
        let columns = self
            .is_terminal
            .then(crossterm::terminal::size)
            .and_then(Result::ok)
            .map(|(columns, _)| usize::from(columns));
        Page::new(
            columns
                .filter(|columns| *columns >= 20)
                .unwrap_or(Page::UNLIMITED),
        )
    }

    /// A closed pipe is no failure: the reader has all that it wants.
    pub fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), String> {
        let mut out = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(format!("cannot write the output: {error}"))
            }
            _ => Ok(()),
        }
    }

    pub fn print(&self, page: &Page, problems: &[Problem]) -> Result<(), String> {
        report_problems(problems);
        self.write(|out| {
            if self.in_colour {
                page.write_coloured(out)
            } else {
                page.write_plain(out)
            }
        })
    }

    pub fn print_json(&self, document: impl Serialize, problems: &[Problem]) -> Result<(), String> {
        self.write(|out| json::write(out, document, problems, self.json_layout()))
    }

    pub fn json_layout(&self) -> json::Layout {
        if self.is_terminal {
            json::Layout::Pretty
        } else {
            json::Layout::Compact
        }
    }

    pub fn format(&self, verdict: &Verdict) -> Result<Format, String> {
        match verdict.format {
            Some(format) if self.is_json && format != Format::Json => {
                Err("--json and --format ask for different things".into())
            }
            format => Ok(format.unwrap_or(if self.is_json {
                Format::Json
            } else {
                Format::Text
            })),
        }
    }

    /// SARIF, or else GitHub's annotations.
    pub fn print_for_ci(
        &self,
        format: Format,
        findings: &[(PathBuf, &Finding)],
        root: &Path,
        problems: &[Problem],
    ) -> Result<(), String> {
        report_problems(problems);
        self.write(|out| match format {
            Format::Sarif => json::write_value(
                out,
                &ci::sarif(findings, root, problems),
                json::Layout::Pretty,
            ),
            _ => ci::github(out, findings, root),
        })
    }
}

fn report_problems(problems: &[Problem]) {
    problems.iter().for_each(|problem| {
        complain(&text::visible(&format!(
            "{}: {}",
            problem.path.display(),
            problem.message
        )))
    });
}

impl Verdict {
    pub(super) fn outcome(&self, counts: Counts) -> Outcome {
        if counts.errors > 0 || self.strict && counts.warnings > 0 {
            Outcome::Failed
        } else {
            Outcome::Fine
        }
    }
}
