//! The flags `--baseline` and `--write-baseline`, which let a project accept today's findings.

use std::path::Path;
use std::slice;

use color_eyre::Result;
use color_eyre::eyre::bail;

use crate::audit::{Baseline, BaselineSite, FindingOwner, ProjectBaseline};
use crate::cli::args::AuditArguments;
use crate::cli::context::CommandContext;
use crate::cli::printer;
use crate::cli::selection::SkillSelection;
use crate::config::Environment;
use crate::report::AuditRun;
use crate::text;

/// Reads the file of `--baseline`, and checks that of `--write-baseline`. This comes first, so that
/// a mistake in a path costs no audit and no review.
pub fn prepare(
    context: &CommandContext,
    arguments: &AuditArguments,
    selection: &SkillSelection,
) -> Result<Option<ProjectBaseline>> {
    let environment = &context.environment;
    if let Some(path) = &arguments.write_baseline {
        check_replaceable(&environment.expand(path))?;
    }
    match &arguments.baseline {
        Some(path) => read(&context.locate(path), environment, selection).map(Some),
        None => Ok(None),
    }
}

/// Reads a baseline that the user named, and so must exist.
fn read(
    path: &Path,
    environment: &Environment,
    selection: &SkillSelection,
) -> Result<ProjectBaseline> {
    let shown = path.display();
    match Baseline::load(path) {
        Ok(Some(file)) => {
            let site = site(path, environment, selection);
            Ok(ProjectBaseline::new(file, &site))
        }
        Ok(None) => bail!("the baseline {shown} does not exist; make it with --write-baseline"),
        Err(error) => bail!("the baseline {shown} {error}"),
    }
}

/// Fails if `path` holds anything but a baseline. A mistyped path must not cost the user a file.
fn check_replaceable(path: &Path) -> Result<()> {
    let metadata = path.metadata();
    let is_empty_file = metadata.is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0);
    if !is_empty_file && let Err(error) = Baseline::load(path) {
        bail!("{} was left alone: it {error}", path.display());
    }
    Ok(())
}

/// Writes a baseline that accepts every finding of `run`.
pub fn write(
    run: &AuditRun,
    path: &Path,
    environment: &Environment,
    selection: &SkillSelection,
) -> Result<()> {
    let path = &environment.expand(path);
    // A review can take minutes, in which the file may have changed.
    check_replaceable(path)?;

    let mut findings = Vec::new();
    for skill in &run.skills {
        let owner = FindingOwner::of_skill(skill.entry);
        findings.push((owner, skill.audit.findings.as_slice()));
    }
    for found in &run.catalog_findings {
        let owner = FindingOwner::of_catalog_finding(found);
        findings.push((owner, slice::from_ref(&found.finding)));
    }
    let shown = path.display();
    if let Err(error) = ProjectBaseline::write(&site(path, environment, selection), findings) {
        bail!("cannot write {shown}: {error}");
    }

    let findings = text::count(run.findings().count(), "finding");
    printer::notify(&format!("accepted {findings} in {shown}"));
    Ok(())
}

/// Removes from `run` the findings that `baseline` accepts, and records how many those were.
pub fn hide_accepted(run: &mut AuditRun, baseline: &ProjectBaseline) {
    let count_before = run.findings().count();
    for skill in &mut run.skills {
        baseline.hide(skill.entry, &mut skill.audit.findings);
    }
    baseline.hide_catalog_findings(&mut run.catalog_findings);
    run.baselined = count_before - run.findings().count();
}

fn site<'a>(
    path: &'a Path,
    environment: &'a Environment,
    selection: &SkillSelection,
) -> BaselineSite<'a> {
    let targets = match selection {
        SkillSelection::All => &[],
        SkillSelection::Below(paths) => paths.as_slice(),
        SkillSelection::Exactly(folder) => slice::from_ref(folder),
    };
    BaselineSite::new(environment, path, targets)
}
