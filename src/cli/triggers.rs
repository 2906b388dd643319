//! The `triggers` command, which shows which skill takes each request.

use std::sync::Arc;

use color_eyre::Result;
use color_eyre::eyre::{bail, eyre};
use rayon::prelude::*;

use super::args::TriggersArguments;
use super::budget::find_host;
use super::context::CommandContext;
use super::model;
use super::outcome::CommandOutcome;
use super::printer::Printer;
use super::targets::{self, TargetChoice};
use crate::catalog::Entry;
use crate::finding::Problem;
use crate::report::json::TriggersDocument;
use crate::report::triggers::{self, TriggerRun};
use crate::review::{ChoicePlan, PassFailure, ReviewModel};
use crate::search::triggers::{Bystander, HostListing, Listings, SkillTrial};
use crate::{skill, text};

/// How much of a request is read.
const MAX_REQUEST_CHARS: usize = 2000;

pub fn run(
    mut context: CommandContext,
    printer: &Printer,
    arguments: &TriggersArguments,
) -> Result<CommandOutcome> {
    let request = arguments.request.as_deref();
    if request.is_some_and(|request| !request.contains(char::is_alphanumeric)) {
        bail!("the request has no word in it");
    }
    let is_in_skill =
        request.is_none() && skill::folder_holding(&context.environment.start).is_some();
    let choice = TargetChoice {
        targets: &arguments.targets,
        all: arguments.targets.is_empty() && !is_in_skill,
        allow_empty: false,
    };
    let (catalog, selection) = targets::resolve(&mut context, choice)?;
    let neighbours = catalog.neighbours().map(Arc::new);
    let listings = Listings::new(Arc::new(catalog), neighbours);
    let catalog = &listings.catalog;
    let entries = selection.entries(catalog);
    let first_named = if choice.all {
        None
    } else {
        entries.first().copied()
    };
    let listing = choose_listing(&listings, arguments.host.as_deref(), first_named)?;

    let mut problems = context.problems(catalog);
    let mut run = TriggerRun::new(listing);
    match request {
        Some(request) => {
            let contest = listing.contest(&text::masked_start(request, MAX_REQUEST_CHARS));
            if !choice.all {
                let bystander =
                    |entry: &&Entry| Bystander::of(&contest, catalog, entry, listing.host);
                run.bystanders = entries.iter().filter_map(bystander).collect();
            }
            run.contest = Some(contest);
        }
        None => run.trials = try_each(listing, &listings, &entries, &mut problems),
    }
    let failure = match arguments.model.review {
        Some(_) => let_model_choose(&mut run, &context, arguments).err(),
        None => None,
    };

    if printer.wants_json {
        printer.print_json(&TriggersDocument::new(&run), &problems)?;
    } else {
        let mut page = printer.new_page();
        triggers::render(&mut page, &run);
        printer.print_page(&page, &problems)?;
    }
    if let Some(failure) = failure {
        bail!("the model made no choice, so this is only the estimate: {failure}");
    }
    if arguments.strict && !passes_strict_check(&run, &entries) {
        return Ok(CommandOutcome::Failure);
    }
    Ok(CommandOutcome::Success)
}

/// The listing of the host that the user named, or else of the one that suits `entry`.
fn choose_listing<'a>(
    listings: &'a Listings,
    host_name: Option<&str>,
    entry: Option<&Entry>,
) -> Result<&'a HostListing> {
    let host = match host_name {
        Some(name) => Some(find_host(name)?),
        None => listings.host_for(entry),
    };
    let listing = host.and_then(|host| listings.of(host));
    listing.ok_or_else(|| eyre!("what that host shows its model is not known"))
}

/// Tries each skill's own example requests. A skill that cannot be loaded becomes a problem.
fn try_each(
    listing: &HostListing,
    listings: &Listings,
    entries: &[&Entry],
    problems: &mut Vec<Problem>,
) -> Vec<SkillTrial> {
    let with_files = entries.par_iter().filter(|entry| entry.has_skill_file());
    let outcomes: Vec<_> = with_files
        .map(|entry| match entry.load() {
            Ok(skill) => Ok(SkillTrial::of_saved(
                listing,
                &listings.catalog,
                entry,
                &skill,
            )),
            Err(error) => Err(Problem::new(&*entry.path, error)),
        })
        .collect();
    let mut trials = Vec::new();
    for outcome in outcomes {
        match outcome {
            Ok(trial) => trials.push(trial),
            Err(problem) => problems.push(problem),
        }
    }
    trials
}

/// Puts the model's choice in place of each estimated winner.
fn let_model_choose(
    run: &mut TriggerRun,
    context: &CommandContext,
    arguments: &TriggersArguments,
) -> Result<(), PassFailure> {
    let settings = model::settings(&context.config.review, &arguments.model);
    let chosen = ReviewModel::from_settings(&settings)?;
    let listing = run.listing;
    let mut contests: Vec<_> = run.contests_mut().collect();
    let requests: Vec<&str> = contests
        .iter()
        .map(|contest| contest.request.as_str())
        .collect();
    let plan = ChoicePlan::new(chosen, &context.environment, listing, &requests);
    model::announce("sending the listing", plan.estimate_cost(), &plan.model);
    let choices = plan.send(&model::cancel_on_signals())?;
    for (contest, choice) in contests.iter_mut().zip(choices) {
        contest.winner = choice;
    }
    run.model = Some(plan.model.name());
    Ok(())
}

/// With `--request`, one of the `targets` must take it. Otherwise every example must pass.
fn passes_strict_check(run: &TriggerRun, targets: &[&Entry]) -> bool {
    match &run.contest {
        Some(contest) => targets
            .iter()
            .any(|entry| contest.winner.as_deref() == Some(&entry.full_name())),
        None => run.trials.iter().all(SkillTrial::is_flawless),
    }
}
