//! `doctor`.

use super::args::{Format, Verdict};
use super::{Context, Outcome, Output};
use crate::catalog::Catalog;
use crate::finding::Counts;
use crate::inspect::Diagnosis;
use crate::report::doctor;
use crate::report::json::DoctorDocument;

pub fn run(context: &Context, output: &Output, verdict: &Verdict) -> Result<Outcome, String> {
    let catalog = Catalog::scan(&context.environment, &context.installed());
    let mut checkup = Diagnosis::of(&catalog);
    checkup.findings = context.policy().filter(checkup.findings);
    let problems = context.problems(&catalog);
    match output.format(verdict)? {
        Format::Json => output.print_json(DoctorDocument::new(&checkup), &problems)?,
        Format::Text => {
            let mut page = output.page();
            doctor::render(&mut page, &catalog, &checkup, &problems);
            output.print(&page, &[])?;
        }
        format => {
            let findings: Vec<_> = checkup
                .findings
                .iter()
                .map(|it| (it.path.clone(), &it.finding))
                .collect();
            output.print_for_ci(
                format,
                &findings,
                context.environment.project_root(),
                &problems,
            )?;
        }
    }
    let counts = Counts::of(checkup.findings.iter().map(|it| &it.finding));
    Ok(verdict.outcome(Counts {
        warnings: counts.warnings + problems.len(),
        ..counts
    }))
}
