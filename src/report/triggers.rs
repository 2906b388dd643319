//! The outcome of the trigger test, for the command and for the browser.

use super::line::Line;
use super::page::Page;
use super::tone::Tone;
use crate::hosts::Host;
use crate::inspect::Offered;
use crate::search::triggers::{Bystander, CaseResult, Contest, HostListing, SkillTrial};
use crate::text;

const BAR_CELLS: usize = 8;
const MAX_NAME_CELLS: usize = 36;
const MAX_REQUEST_CELLS: usize = 160;

/// With more skills than this, only the cases that fail are listed.
const MAX_SKILLS_IN_FULL: usize = 3;

const NO_EXAMPLES: &str = "It has no examples. Quote some requests in its description, or list \
    them in evals/triggers.json as {\"query\": \"…\", \"should_trigger\": true}.";

/// One request, or else some skills' own examples, tried on one listing.
pub struct TriggerRun<'a> {
    pub listing: &'a HostListing,
    pub contest: Option<Contest>,
    /// The skills that were named, and that do not compete in `contest`.
    pub bystanders: Vec<Bystander>,
    pub trials: Vec<SkillTrial>,
    /// The name of the model that picked the winners. Without one, they are estimates.
    pub model: Option<String>,
}

impl<'a> TriggerRun<'a> {
    pub fn new(listing: &'a HostListing) -> Self {
        Self {
            listing,
            contest: None,
            bystanders: Vec::new(),
            trials: Vec::new(),
            model: None,
        }
    }

    pub fn contests_mut(&mut self) -> impl Iterator<Item = &mut Contest> {
        let cases = self.trials.iter_mut().flat_map(|trial| &mut trial.cases);
        self.contest
            .iter_mut()
            .chain(cases.map(|case| &mut case.contest))
    }
}

pub fn render(page: &mut Page, run: &TriggerRun) {
    if let Some(contest) = &run.contest {
        page.wrapped(verdict(contest));
        for line in contender_lines(contest) {
            page.push(line.fit(page.width));
        }
    }
    if run.bystanders.len() <= MAX_SKILLS_IN_FULL {
        for bystander in &run.bystanders {
            write_bystander(page, bystander);
        }
    }
    let is_in_full = run.trials.len() <= MAX_SKILLS_IN_FULL;
    let has_news =
        |trial: &&SkillTrial| is_in_full || !trial.cases.is_empty() || !trial.findings.is_empty();
    for trial in run.trials.iter().filter(has_news) {
        page.gap();
        page.wrapped(Line::new(format!("{}  ", trial.name), Tone::Heading).join(tally(trial)));
        write_trial(page, trial, |case| is_in_full || !trial.passes(case));
    }
    page.gap();
    let without_examples = run.trials.iter().filter(|trial| !has_news(trial)).count();
    if without_examples > 0 {
        page.plain(format!(
            "Without examples: {}.",
            text::count(without_examples, "skill")
        ));
    }
    let listed = text::count(run.listing.skills().len(), "skill");
    let host = &run.listing.host.name;
    let basis = match &run.model {
        Some(model) => format!(
            "Picked by {model} from the {listed} that {host} lists. The bars are estimates."
        ),
        None => format!(
            "An estimate from shared words, among the {listed} that {host} lists. --review asks a model."
        ),
    };
    page.wrapped(Line::new(basis, Tone::Dim));
}

/// Who takes the request.
pub fn verdict(contest: &Contest) -> Line {
    match &contest.winner {
        Some(winner) => Line::new(winner, Tone::Strong).then(" takes it.", Tone::Plain),
        None => Line::plain("No listed skill fits it."),
    }
}

/// One row for each skill that competes, with the words that drew it.
pub fn contender_lines(contest: &Contest) -> Vec<Line> {
    let widths = contest
        .contenders
        .iter()
        .map(|contender| text::width(&contender.name));
    let name_width = widths.max().unwrap_or(0).min(MAX_NAME_CELLS);
    let mut lines = Vec::new();
    for contender in &contest.contenders {
        let is_winner = contest.winner.as_ref() == Some(&contender.name);
        let tone = if is_winner { Tone::Good } else { Tone::Accent };
        let remark = if contender.is_name_only {
            " (by name only)"
        } else {
            ""
        };
        lines.push(
            Line::indent(1)
                .bar((contender.share * 100.0) as usize, 100, BAR_CELLS, tone)
                .then(" ", Tone::Plain)
                .column(&contender.name, name_width, Tone::Strong)
                .then(format!("  {}", contender.words.join(", ")), Tone::Dim)
                .then(remark, Tone::Warning),
        );
    }
    lines
}

/// Says why a skill does not compete.
pub fn write_bystander(page: &mut Page, bystander: &Bystander) {
    let caveat = listing_caveat(bystander.host, bystander.offered);
    let reason = caveat
        .as_deref()
        .unwrap_or("its description has too few of these words");
    page.gap();
    page.wrapped(
        Line::new(&bystander.name, Tone::Strong)
            .then(format!(" does not compete: {reason}."), Tone::Warning),
    );
}

/// As in "wins 3 of 4, wrongly takes 1 of 2".
pub fn tally(trial: &SkillTrial) -> Line {
    let (won, wanted) = trial.taken_of(true);
    let (taken, unwanted) = trial.taken_of(false);
    let tone = |is_good| if is_good { Tone::Good } else { Tone::Warning };
    let mut line = Line::default();
    if wanted > 0 {
        line = line.then(format!("wins {won} of {wanted}"), tone(won == wanted));
    }
    if unwanted > 0 {
        let comma = if wanted > 0 { ", " } else { "" };
        line = line.then(comma, Tone::Plain).then(
            format!("wrongly takes {taken} of {unwanted}"),
            tone(taken == 0),
        );
    }
    line
}

/// A clause that says why the model does not get a skill's description, if it does not.
fn listing_caveat(host: &Host, offered: Option<Offered>) -> Option<String> {
    let what_it_does = match offered {
        Some(Offered::Described) => return None,
        Some(Offered::NameOnly) => "lists it by name only",
        Some(Offered::UserOnly) => "does not show it to the model",
        Some(Offered::Conditional) => "lists it only on a condition",
        None => "does not load it",
    };
    Some(format!("{} {what_it_does}", host.name))
}

/// Writes the cases that are wanted, the lost ones first, and then the rivals.
pub fn write_trial(page: &mut Page, trial: &SkillTrial, is_wanted: impl Fn(&CaseResult) -> bool) {
    if let Some(caveat) = listing_caveat(trial.host, trial.offered) {
        let ending = match trial.offered {
            Some(Offered::Conditional) => ", which is taken to hold.",
            _ => ".",
        };
        page.paragraph(1, &(caveat + ending), Tone::Warning);
    }
    for finding in &trial.findings {
        let message = format!("{} [{}]", finding.message, finding.rule.id());
        page.hang(Line::new(" ⚠ ", Tone::Warning), Line::plain(message));
    }
    if trial.cases.is_empty() && trial.findings.is_empty() {
        page.paragraph(1, NO_EXAMPLES, Tone::Dim);
    }
    let mut cases: Vec<_> = trial.cases.iter().filter(|case| is_wanted(case)).collect();
    cases.sort_by_key(|case| trial.passes(case));
    for case in cases {
        write_case(page, trial, case);
    }
    if trial.not_run > 0 {
        page.paragraph(
            1,
            &format!("{} more were not run.", trial.not_run),
            Tone::Dim,
        );
    }
    if !trial.rivals.is_empty() {
        page.hang(
            Line::new(" Rivals: ", Tone::Dim),
            Line::plain(trial.rivals.join(", ")),
        );
    }
}

fn write_case(page: &mut Page, trial: &SkillTrial, case: &CaseResult) {
    let contest = &case.contest;
    let winner = contest.winner.as_deref().unwrap_or("no skill");
    let drawn = contest
        .contenders
        .iter()
        .find(|contender| contender.name == winner);
    let words = drawn
        .map(|drawn| format!(" ({})", drawn.words.join(", ")))
        .unwrap_or_default();
    let (mark, outcome) = match (case.should_trigger, trial.takes(case)) {
        (true, true) => (Line::new(" ✓ ", Tone::Good), Line::default()),
        (false, false) => (
            Line::new(" ✓ ", Tone::Good),
            Line::new(format!("rightly left to {winner}"), Tone::Dim),
        ),
        (true, false) if contest.winner.is_none() => (
            Line::new(" ✗ ", Tone::Error),
            Line::new("no skill takes it", Tone::Warning),
        ),
        (true, false) => (
            Line::new(" ✗ ", Tone::Error),
            Line::new(format!("lost to {winner}{words}"), Tone::Warning),
        ),
        (false, true) => (
            Line::new(" ✗ ", Tone::Error),
            Line::new(
                format!("should not trigger, but does{words}"),
                Tone::Warning,
            ),
        ),
    };
    let request = text::one_line(&contest.request);
    let request = Line::plain(format!(
        "\"{}\"  ",
        text::truncate(&request, MAX_REQUEST_CELLS)
    ));
    page.hang(mark, request.join(outcome));
}
