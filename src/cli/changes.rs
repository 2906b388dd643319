//! The `changes` command, which records the installed skills and says what has changed.

use std::path::Path;

use color_eyre::Result;
use color_eyre::eyre::bail;

use super::args::ChangesArguments;
use super::context::{CommandContext, looks_like_path};
use super::outcome::CommandOutcome;
use super::printer::Printer;
use crate::audit::Auditor;
use crate::catalog::{Catalog, Kind};
use crate::finding::Problem;
use crate::history::{Historian, History, HistoryStatus, PendingChange, Subject, Timeline};
use crate::report::json::ChangesDocument;
use crate::report::{Line, Page, Tone, changes, listing};
use crate::{search, text};

const MAX_UNRECORDED_NAMES: usize = 20;

/// What the command has to show.
#[derive(Default)]
struct ChangesReport {
    changes: Vec<PendingChange>,
    timelines: Vec<Timeline>,
}

pub fn run(
    context: &CommandContext,
    printer: &Printer,
    arguments: &ChangesArguments,
) -> Result<CommandOutcome> {
    let Some(history) = context.history() else {
        return print_without_history(context, printer);
    };
    let catalog = context.scan_installed();
    let status = history.record(&catalog, &[]);
    let mut problems = context.problems(&catalog);
    problems.extend_from_slice(&status.problems);

    let subjects = match &arguments.name {
        Some(name) => subjects_for(name, context, &history, &catalog),
        None => status.pending.clone(),
    };
    let mut report = ChangesReport::default();
    if !subjects.is_empty() {
        let auditor = Auditor::new(&catalog, None, context.policy());
        let historian = Historian::new(&history, &catalog, &auditor);
        report = read_report(&historian, &subjects, arguments, &mut problems);
    }
    let newest: Vec<_> = report
        .changes
        .iter()
        .map(|change| change.newest.clone())
        .collect();
    if arguments.accept
        && let Err(error) = history.accept(&newest)
    {
        bail!("{}: {error}", history.folder.display());
    }

    let is_unknown = arguments.name.is_some() && report.timelines.is_empty();
    if printer.wants_json {
        let document = ChangesDocument::new(&report.changes, &report.timelines, arguments.accept);
        printer.print_json(&document, &problems)?;
    } else {
        let mut page = printer.new_page();
        match &arguments.name {
            Some(name) if is_unknown => {
                let suggestions = search::suggest(catalog.of_kind(Kind::Skill), name);
                page.plain(listing::no_match_message(name, &suggestions));
            }
            _ => write_report(&mut page, &report, &status, arguments, context),
        }
        printer.print_page(&page, &problems)?;
    }
    Ok(if is_unknown {
        CommandOutcome::Failure
    } else {
        CommandOutcome::Success
    })
}

fn print_without_history(context: &CommandContext, printer: &Printer) -> Result<CommandOutcome> {
    let problems = &context.config.problems;
    if printer.wants_json {
        printer.print_json(&ChangesDocument::default(), problems)?;
    } else {
        let mut page = printer.new_page();
        page.wrapped(Line::plain(if context.is_demo() {
            "No history is kept of the samples."
        } else {
            "The history is turned off by `history.enabled` in the settings."
        }));
        printer.print_page(&page, problems)?;
    }
    Ok(CommandOutcome::Success)
}

/// The installed skills that `name` means, with their plugins, and then the removed ones.
fn subjects_for(
    name: &str,
    context: &CommandContext,
    history: &History,
    catalog: &Catalog,
) -> Vec<Subject> {
    let entries = if looks_like_path(Path::new(name)) {
        catalog.below(&[context.locate(Path::new(name))])
    } else {
        catalog.resolve(name)
    };
    let mut subjects = history.subjects_of(catalog, &entries);
    for named in history.subjects_named(name, &context.environment) {
        if subjects.iter().all(|known| known.key != named.key) {
            subjects.push(named);
        }
    }
    subjects
}

fn read_report(
    historian: &Historian,
    subjects: &[Subject],
    arguments: &ChangesArguments,
    problems: &mut Vec<Problem>,
) -> ChangesReport {
    let changes = historian.pending_changes(subjects);
    let mut timelines = Vec::new();
    if arguments.name.is_some() {
        for subject in subjects {
            timelines.extend(historian.timeline(subject, problems));
        }
    } else {
        for change in &changes {
            problems.extend(historian.lost_text_in(&change.difference, &change.subject));
        }
    }
    ChangesReport { changes, timelines }
}

fn write_report(
    page: &mut Page,
    report: &ChangesReport,
    status: &HistoryStatus,
    arguments: &ChangesArguments,
    context: &CommandContext,
) {
    for timeline in &report.timelines {
        changes::write_timeline(page, timeline, &context.environment);
    }
    if arguments.name.is_none() {
        for change in &report.changes {
            changes::write_change(page, change);
        }
    }
    page.gap();
    page.paragraph(0, &closing_line(report, status, arguments), Tone::Plain);
    if status.is_incomplete {
        page.paragraph(0, &unrecorded_warning(report, status), Tone::Warning);
    }
}

fn closing_line(
    report: &ChangesReport,
    status: &HistoryStatus,
    arguments: &ChangesArguments,
) -> String {
    if report.changes.is_empty() {
        return if status.is_incomplete {
            String::new()
        } else if status.is_first_run {
            let skills = text::count(status.skill_count, "skill");
            format!("Recorded {skills}. From now on, this shows what has changed.")
        } else {
            "Nothing has changed that you have not accepted.".to_owned()
        };
    }
    let count = text::count(report.changes.len(), "change");
    if arguments.accept {
        format!("Accepted {count}.")
    } else if arguments.name.is_some() {
        "`--accept` marks this as seen. In the browser, H brings an old version back.".to_owned()
    } else {
        format!(
            "{count}. `skilltop changes NAME` shows the diffs, and `--accept` marks all as seen."
        )
    }
}

/// Says that recording failed, and names the changed subjects that the report therefore lacks.
fn unrecorded_warning(report: &ChangesReport, status: &HistoryStatus) -> String {
    let mut names = Vec::new();
    for subject in &status.pending {
        let mut listed = report.changes.iter();
        if !listed.any(|change| change.subject.key == subject.key) {
            names.push(subject.name.as_str());
        }
    }
    let mut warning = "The newest state could not be recorded.".to_owned();
    if !names.is_empty() {
        let names = text::abridged_list(&names, MAX_UNRECORDED_NAMES);
        warning += &format!(" These have changed: {names}.");
    }
    warning
}
