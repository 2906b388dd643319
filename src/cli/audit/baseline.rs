//! The flags `--baseline` and `--write-baseline`, which let a project accept today's findings.

use std::path::Path;
use std::slice;

use color_eyre::Result;
use color_eyre::eyre::bail;

use crate::audit::Baseline;
use crate::cli::printer;
use crate::report::AuditRun;
use crate::text;

/// The name of the skill under which a baseline keeps the findings that belong to none.
const NO_SKILL: &str = "";

/// Reads a baseline that the user named, and so must exist.
pub fn read(path: &Path) -> Result<Baseline> {
    let shown = path.display();
    match Baseline::load(path) {
        Ok(Some(baseline)) => Ok(baseline),
        Ok(None) => bail!("the baseline {shown} does not exist; make it with --write-baseline"),
        Err(error) => bail!("the baseline {shown} {error}"),
    }
}

/// Writes a baseline that accepts every finding of `run`.
pub fn write(run: &AuditRun, path: &Path) -> Result<()> {
    let shown = path.display();
    // A mistyped path must not cost the user some other file.
    let has_content = path.metadata().is_ok_and(|metadata| metadata.len() > 0);
    if has_content && let Err(error) = Baseline::load(path) {
        bail!("{shown} was left alone: it {error}");
    }

    let mut baseline = Baseline::default();
    for skill in &run.skills {
        baseline.accept(&Baseline::key(skill.entry), &skill.audit.findings);
    }
    let catalog_findings = run.catalog_findings.iter().map(|found| &found.finding);
    baseline.accept(NO_SKILL, catalog_findings);
    if let Err(error) = baseline.write(path) {
        bail!("cannot write {shown}: {error}");
    }

    let findings = text::count(run.findings().count(), "finding");
    printer::notify(&format!("accepted {findings} in {shown}"));
    Ok(())
}

/// Removes from `run` the findings that `baseline` accepts, and records how many those were.
pub fn hide_accepted(run: &mut AuditRun, baseline: &Baseline) {
    let count_before = run.findings().count();
    for skill in &mut run.skills {
        baseline.hide(&Baseline::key(skill.entry), &mut skill.audit.findings);
    }
    for found in &mut run.catalog_findings {
        baseline.mark(NO_SKILL, slice::from_mut(&mut found.finding));
    }
    run.catalog_findings
        .retain(|found| !found.finding.acknowledged);
    run.baselined = count_before - run.findings().count();
}
