//! `audit --diff`, which prints the safe fixes as a patch.

use std::io::Write;

use color_eyre::Result;

use crate::cli::context::CommandContext;
use crate::cli::printer::{self, Printer};
use crate::finding::Problem;
use crate::report::AuditRun;
use crate::report::patch::Patch;

pub fn print(
    run: &AuditRun,
    context: &CommandContext,
    printer: &Printer,
    mut problems: Vec<Problem>,
) -> Result<()> {
    let patch = Patch::of(run, context.environment.project_root());
    let mut page = printer.new_page();
    // A program needs the file's own bytes, and a terminal must not get them.
    if printer.is_terminal {
        page.diff(&patch.text);
    } else {
        printer::write_stdout(|out| out.write_all(patch.text.as_bytes()))?;
    }
    if patch.text.is_empty() && patch.problems.is_empty() {
        printer::notify("no finding has a safe fix");
    }
    if patch.has_outside_files {
        printer::notify(
            "files outside the project have whole paths; apply those with `patch -p1 -d /`",
        );
    }
    problems.extend(patch.problems);
    printer.print_page(&page, &problems)
}
