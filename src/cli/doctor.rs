//! The `doctor` command, which checks the installation as a whole.

use color_eyre::Result;

use super::args::{CheckArguments, OutputFormat};
use super::context::CommandContext;
use super::outcome::CommandOutcome;
use super::printer::{self, Printer};
use crate::finding::Counts;
use crate::inspect::Diagnosis;
use crate::report::json::DoctorDocument;
use crate::report::{LocatedFinding, doctor};

pub fn run(
    context: &CommandContext,
    printer: &Printer,
    arguments: &CheckArguments,
) -> Result<CommandOutcome> {
    let format = printer.format(arguments)?;
    let catalog = context.scan_installed();
    let mut diagnosis = Diagnosis::of(&catalog);
    diagnosis.findings = context.policy().apply_settings_to_all(diagnosis.findings);

    let problems = context.problems(&catalog);
    let findings: Vec<_> = diagnosis
        .findings
        .iter()
        .map(LocatedFinding::from)
        .collect();
    let root = context.environment.project_root();
    match format {
        OutputFormat::Text => {
            let mut page = printer.new_page();
            doctor::render(&mut page, &catalog, &diagnosis, &problems);
            // The problems are part of this report, so they are not repeated on stderr.
            printer.print_page(&page, &[])?;
        }
        OutputFormat::Json => printer.print_json(&DoctorDocument::new(&diagnosis), &problems)?,
        OutputFormat::Sarif => printer::print_sarif(&findings, root, &problems)?,
        OutputFormat::Github => printer::print_github(&findings, root, &problems)?,
    }

    let mut counts = Counts::of(findings.iter().map(|located| located.finding));
    // A root or a settings file that cannot be read is a fault of the installation too.
    counts.warnings += problems.len();
    Ok(CommandOutcome::of_check(counts, arguments))
}
