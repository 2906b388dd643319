//! The `audit` command.
//!
//! It works out which skills are meant, audits them, adds a model's review and applies a baseline
//! if it was asked to, and prints the result. With `--watch` it keeps running instead.

mod baseline;
mod diff;
mod progress;
mod review;
mod watch;

use std::mem;

use color_eyre::Result;
use color_eyre::eyre::bail;
use rayon::prelude::*;

use self::progress::ProgressLine;
use self::review::Reviewer;
use super::args::{AuditArguments, OutputFormat, ReportChoice};
use super::context::CommandContext;
use super::outcome::CommandOutcome;
use super::printer::{self, Printer};
use super::selection::SkillSelection;
use crate::audit::Auditor;
use crate::catalog::Catalog;
use crate::cli::model;
use crate::cli::targets::{self, TargetChoice};
use crate::finding::{Narrowing, Rule};
use crate::powers::Powers;
use crate::report::json::AuditDocument;
use crate::report::{
    AuditRun, AuditedSkill, Page, craft, findings, library, shared_causes, template,
};

/// Skills differ greatly in size, so threads take few at a time and finish together.
const SKILLS_PER_TASK: usize = 4;

pub fn run(
    mut context: CommandContext,
    printer: &Printer,
    arguments: &AuditArguments,
) -> Result<CommandOutcome> {
    let format = printer.format(&arguments.check)?;
    refuse_unsupported_json(printer, arguments)?;
    let (catalog, selection) = targets::resolve(&mut context, TargetChoice::of_audit(arguments))?;
    let accepted = baseline::prepare(&context, arguments, &selection)?;
    let narrowing = arguments.narrowing();
    // A published report has every check of its procedure, and merges findings in its own way.
    let is_published = format == OutputFormat::Text && arguments.report != ReportChoice::Findings;
    let mut policy = context.policy();
    policy.portable = arguments.portable;
    policy.asked_for = narrowing.rules;
    if is_published {
        policy.asked_for = Rule::all().collect();
    }
    if arguments.watch {
        watch::run(printer, &catalog, &selection, policy, accepted, narrowing);
        return Ok(CommandOutcome::Success);
    }

    let neighbours = catalog.neighbours();
    let auditor = Auditor::new(&catalog, neighbours.as_ref(), policy);
    let mut run = audit_selection(&catalog, &selection, &auditor);
    if arguments.model.review.is_some() {
        let settings = model::settings(&context.config.review, &arguments.model);
        Reviewer::new(&settings, &catalog, neighbours.as_ref()).review_all(&mut run, &auditor);
    }
    if let Some(path) = &arguments.write_baseline {
        baseline::write(&run, path, &context.environment, &selection)?;
    }
    if let Some(accepted) = &accepted {
        baseline::hide_accepted(&mut run, accepted);
    }

    run.narrow(narrowing);
    if arguments.diff {
        diff::print(&run, &context, printer, context.problems(&catalog))?;
        return outcome_of(&run, arguments);
    }
    if !is_published {
        shared_causes::fold(&mut run);
    }
    let finished = FinishedAudit {
        run: &run,
        catalog: &catalog,
        auditor: &auditor,
        context: &context,
    };
    finished.print(printer, format, arguments.report)?;
    if format != OutputFormat::Json {
        context.notify_of_ignored(&catalog);
    }
    let outcome = outcome_of(&run, arguments);
    // The process ends now, which frees these at once and not piece by piece.
    mem::forget(run);
    mem::forget((auditor, catalog));
    outcome
}

fn refuse_unsupported_json(printer: &Printer, arguments: &AuditArguments) -> Result<()> {
    if arguments.watch && printer.wants_json {
        bail!("--watch draws a view for people, and has no JSON form");
    }
    if arguments.diff && printer.wants_json {
        bail!("--diff prints a patch; with --json alone, each finding has its `fix`");
    }
    Ok(())
}

/// Audits the selected skills on all cores.
fn audit_selection<'a>(
    catalog: &'a Catalog,
    selection: &SkillSelection,
    auditor: &Auditor,
) -> AuditRun<'a> {
    let mut catalog_findings = auditor.catalog_findings(catalog);
    catalog_findings.retain(|found| selection.covers(&found.path));

    let entries = selection.entries(catalog);
    let progress = ProgressLine::start(entries.len());
    let skills = entries
        .into_par_iter()
        .with_max_len(SKILLS_PER_TASK)
        .map(|entry| {
            progress.advance();
            AuditedSkill {
                entry,
                audit: auditor.audit(entry),
                review: None,
            }
        })
        .collect();
    progress.clear();

    AuditRun {
        skills,
        catalog_findings,
        baselined: 0,
        narrowing: Narrowing::default(),
    }
}

fn outcome_of(run: &AuditRun, arguments: &AuditArguments) -> Result<CommandOutcome> {
    if let Some(failure) = review::first_failure(run) {
        bail!("the review is incomplete: {failure}");
    }
    // Findings that were just accepted do not fail the run.
    if arguments.write_baseline.is_some() {
        return Ok(CommandOutcome::Success);
    }
    Ok(CommandOutcome::of_check(run.counts(), &arguments.check))
}

/// An audit's results, with the surroundings that its reports draw on.
struct FinishedAudit<'a> {
    run: &'a AuditRun<'a>,
    catalog: &'a Catalog,
    auditor: &'a Auditor,
    context: &'a CommandContext,
}

impl FinishedAudit<'_> {
    fn print(&self, printer: &Printer, format: OutputFormat, report: ReportChoice) -> Result<()> {
        let run = self.run;
        let problems = self.context.problems(self.catalog);
        let root = self.context.environment.project_root();
        match format {
            OutputFormat::Text => printer.print_page(&self.render(printer, report), &problems),
            OutputFormat::Json => printer.print_json(
                &AuditDocument::new(run, self.auditor, self.catalog),
                &problems,
            ),
            OutputFormat::Sarif => printer::print_sarif(&run.located_findings(), root, &problems),
            OutputFormat::Github => printer::print_github(&run.located_findings(), root, &problems),
        }
    }

    fn powers_of_only_skill(&self) -> Powers {
        if let [only] = self.run.skills.as_slice()
            && let Ok(skill) = only.entry.load()
        {
            return Powers::of_entry(self.catalog, only.entry, &skill);
        }
        Powers::default()
    }

    fn render(&self, printer: &Printer, report: ReportChoice) -> Page {
        // The published reports are documents to keep, so they are not wrapped for the terminal.
        let mut page = match report {
            ReportChoice::Findings => printer.new_page(),
            _ => Page::new(Page::UNLIMITED),
        };
        match report {
            ReportChoice::Findings => findings::render(
                &mut page,
                self.run,
                &self.powers_of_only_skill(),
                &self.context.environment,
            ),
            ReportChoice::Craft => craft::render(&mut page, self.run),
            ReportChoice::Template => template::render(&mut page, self.run),
            ReportChoice::Library => {
                library::render(&mut page, self.run, self.catalog, self.auditor)
            }
        }
        page
    }
}
