//! `audit`.

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::args::{self, Format, Report};
use super::{Context, Outcome, Output, output, targets, watch};
use crate::audit::{Auditor, Baseline, Policy, SkillAnalysis};
use crate::catalog::{Catalog, Entry};
use crate::config::ReviewSettings;
use crate::report::json::AuditDocument;
use crate::report::{AuditRun, AuditedSkill, Page, craft, findings, library, template};
use crate::review::{Cancel, Model, Plan, Review};
use crate::skill::Skill;
use crate::text;

pub fn run(
    mut context: Context,
    output: &Output,
    arguments: &args::Audit,
) -> Result<Outcome, String> {
    let format = output.format(&arguments.verdict)?;
    if arguments.watch && output.is_json {
        return Err("--watch draws a view for people, and has no JSON form".into());
    }
    let baseline = arguments
        .baseline
        .as_deref()
        .map(|path| read_baseline(&context.locate(path)))
        .transpose()?;
    rayon::spawn(SkillAnalysis::warm_up);
    let (catalog, selection) = targets::resolve(&mut context, arguments)?;
    let policy = Policy {
        portable: arguments.portable,
        ..context.policy()
    };
    if arguments.watch {
        return watch::run(
            output,
            &catalog,
            &selection,
            policy,
            baseline.unwrap_or_default(),
        );
    }
    let neighbours = catalog.neighbours();
    let auditor = Auditor::new(&catalog, neighbours.as_ref(), policy);
    let mut outer = auditor.outer_findings(&catalog);
    outer.retain(|it| selection.covers(&it.path));
    let mut run = AuditRun {
        skills: audit_all(&selection.entries(&catalog), &auditor),
        outer_findings: outer,
        baselined: 0,
    };
    if arguments.review.is_some() {
        review_all(
            &mut run,
            &catalog,
            neighbours.as_ref(),
            &auditor,
            &review_settings(&context, arguments),
        );
    }
    if let Some(path) = &arguments.write_baseline {
        write_baseline(&run, &context.environment.expand(path))?;
    }
    baseline
        .iter()
        .for_each(|baseline| hide(&mut run, baseline));
    let problems = context.problems(&catalog);
    match format {
        Format::Json => output.print_json(
            AuditDocument::new(&run, &auditor, output.json_layout()),
            &problems,
        )?,
        Format::Sarif | Format::Github => output.print_for_ci(
            format,
            &run.located_findings()
                .into_iter()
                .map(|f| (f.path, f.finding))
                .collect::<Vec<_>>(),
            context.environment.project_root(),
            &problems,
        )?,
        Format::Text => {
            let mut page = if matches!(arguments.report, Report::Findings) {
                output.page()
            } else {
                Page::new(Page::UNLIMITED)
            };
            match arguments.report {
                Report::Findings => findings::render(&mut page, &run, &context.environment),
                Report::Craft => craft::render(&mut page, &run),
                Report::Template => template::render(&mut page, &run),
                Report::Library => library::render(&mut page, &run, &catalog, &auditor),
            }
            output.print(&page, &problems)?;
        }
    }
    let mut failures = run
        .skills
        .iter()
        .flat_map(|skill| &skill.review)
        .flat_map(|review| &review.outcomes);
    if let Some(why) = failures.find_map(|(_, failure)| failure.as_ref()) {
        return Err(format!("the review is incomplete: {why}"));
    }
    // Findings that were just accepted do not fail the run.
    let outcome = if arguments.write_baseline.is_some() {
        Outcome::Fine
    } else {
        arguments.verdict.outcome(run.counts())
    };
    // The process is about to end, which frees it faster.
    std::mem::forget(run);
    Ok(outcome)
}

fn audit_all<'a>(entries: &[&'a Entry], auditor: &Auditor) -> Vec<AuditedSkill<'a>> {
    const PATIENCE: Duration = Duration::from_millis(400);
    let (started, done, is_terminal) = (
        Instant::now(),
        AtomicUsize::new(0),
        std::io::stderr().is_terminal(),
    );
    // Progress is a courtesy; the audit goes on without it.
    let show = |text: String| {
        (is_terminal && started.elapsed() > PATIENCE)
            .then(|| write!(std::io::stderr(), "\r\x1b[K{text}"))
    };
    let audit = |entry: &&'a Entry| {
        let done = done.fetch_add(1, Ordering::Relaxed);
        if done % 50 == 0 {
            show(format!("Auditing {done} of {}…", entries.len()));
        }
        AuditedSkill {
            entry,
            audit: auditor.audit(entry),
            review: None,
        }
    };
    let audited = entries.par_iter().with_max_len(4).map(audit).collect();
    show(String::new());
    audited
}

fn review_settings(context: &Context, arguments: &args::Audit) -> ReviewSettings {
    let configured = &context.config.review;
    let by_command = arguments
        .review_command
        .as_ref()
        .map(|_| crate::config::Backend::Command);
    let backend = arguments
        .review
        .flatten()
        .or(by_command)
        .or(configured.backend);
    // A model or URL that was set for another backend means nothing to this one, and must not get its key.
    let own = |setting: &Option<String>| {
        setting
            .clone()
            .filter(|_| configured.backend.is_none_or(|it| Some(it) == backend))
    };
    ReviewSettings {
        backend,
        model: arguments.review_model.clone().or(own(&configured.model)),
        url: arguments.review_url.clone().or(own(&configured.url)),
        command: arguments
            .review_command
            .clone()
            .or(configured.command.clone()),
        ..*configured
    }
}

fn review_all(
    run: &mut AuditRun,
    catalog: &Catalog,
    neighbours: Option<&Catalog>,
    auditor: &Auditor,
    settings: &ReviewSettings,
) {
    let cancel = Cancel::default();
    // A backend runs in a process group of its own, which Ctrl-C does not reach.
    for signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(*signal, cancel.clone()).ok();
    }
    let model = Model::choose(settings);
    for skill in run.skills.iter_mut().filter(|skill| skill.entry.is_skill()) {
        let entry = skill.entry;
        let ready = model.clone().and_then(|model| {
            Ok((
                model,
                Skill::load(&entry.path).map_err(|error| format!("SKILL.md {error}"))?,
            ))
        });
        let review = match ready {
            Ok(_) if cancel.load(Ordering::Relaxed) => Review::not_run("cancelled"),
            Ok((model, loaded)) => {
                let plan = Plan::new(model, catalog, neighbours, entry, loaded, &skill.audit);
                if let (requests @ 1.., tokens) = plan.cost() {
                    let (requests, tokens) =
                        (text::count(requests, "request"), text::short_count(tokens));
                    output::complain(&format!(
                        "reviewing {}: {requests}, about {tokens} tokens, to {}",
                        entry.full_name(),
                        plan.model.destination()
                    ));
                }
                plan.run(&cancel, &|_, _| {})
            }
            Err(why) => Review::not_run(&why),
        };
        review.apply(&mut skill.audit, |finding| auditor.admit(entry, finding));
        skill.review = Some(review);
    }
}

fn read_baseline(path: &Path) -> Result<Baseline, String> {
    let missing = || "does not exist; make it with --write-baseline".to_owned();
    Baseline::read(path)
        .and_then(|baseline| baseline.ok_or_else(missing))
        .map_err(|why| format!("the baseline {} {why}", path.display()))
}

fn write_baseline(run: &AuditRun, path: &Path) -> Result<(), String> {
    // A mistyped path must not cost the user some other file.
    if path.metadata().is_ok_and(|it| it.len() > 0) {
        Baseline::read(path)
            .map_err(|why| format!("{} was left alone: it {why}", path.display()))?;
    }
    let mut baseline = Baseline::default();
    run.skills
        .iter()
        .for_each(|skill| baseline.accept(&Baseline::key(skill.entry), &skill.audit.findings));
    baseline.accept("", run.outer_findings.iter().map(|it| &it.finding));
    baseline
        .write(path)
        .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    output::complain(&format!(
        "accepted {} in {}",
        text::count(run.findings().count(), "finding"),
        path.display()
    ));
    Ok(())
}

fn hide(run: &mut AuditRun, baseline: &Baseline) {
    let before = run.findings().count();
    for skill in &mut run.skills {
        baseline.hide(&Baseline::key(skill.entry), &mut skill.audit.findings);
    }
    run.outer_findings
        .iter_mut()
        .for_each(|it| baseline.mark("", std::slice::from_mut(&mut it.finding)));
    run.outer_findings.retain(|it| !it.finding.acknowledged);
    run.baselined = before - run.findings().count();
}
