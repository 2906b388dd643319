//! The sections of the `budget` command's text.

use super::bar::{bar_with_figures, legend};
use crate::config::Environment;
use crate::hosts::{Fate, Host, ListingRoom, Snippet, UseCount};
use crate::inspect::{Budget, CutUnit, HostPlan};
use crate::report::line::Line;
use crate::report::page::Page;
use crate::report::tone::Tone;
use crate::text;

const BAR_CELLS: usize = 40;
/// How many rows each of the short tables has.
const TABLE_ROWS: usize = 5;
/// How many losers or cuts are named. The JSON has them all.
const MAX_NAMES: usize = 40;

/// Writes the report on each of `plans`, and then names the `unknown` hosts.
pub fn render(page: &mut Page, plans: &[HostPlan], unknown: &[&Host], environment: &Environment) {
    for plan in plans {
        render_host(page, plan, environment);
    }
    page.gap();
    if !unknown.is_empty() {
        let names: Vec<&str> = unknown.iter().map(|host| host.name.as_str()).collect();
        let text = format!(
            "Not known, since these hosts were never run: {}.",
            names.join(", ")
        );
        page.paragraph(0, &text, Tone::Dim);
    }
    let closing = match (plans, unknown) {
        ([], []) => "No host is installed here. Name one with --host.",
        _ => "Sizes are estimates, in characters. skilltop has changed no setting.",
    };
    page.paragraph(0, closing, Tone::Dim);
}

fn render_host(page: &mut Page, plan: &HostPlan, environment: &Environment) {
    let planner = &plan.planner;
    let budget = &planner.budget;
    let host = budget.host;
    let version = host.observed.as_deref().unwrap_or_default();
    page.gap();
    let title = Line::new(&host.name, Tone::Heading);
    page.push(title.then(format!("  as version {version} lists skills"), Tone::Dim));
    page.hang(Line::indent(1), bar_with_figures(budget, budget, BAR_CELLS));
    page.hang(Line::indent(1), legend(budget));
    page.paragraph(1, &room_in_words(budget), Tone::Dim);
    page.hang(Line::indent(1), losers_line(budget, MAX_NAMES));

    let mut units: Vec<&CutUnit> = planner.units.iter().collect();
    units.retain(|unit| !unit.is_in_plugin);
    render_units(page, "Least used", &units);
    // Where the largest were never used, both tables would have the same rows.
    units.sort_by_key(|unit| std::cmp::Reverse(unit.chars));
    if units
        .iter()
        .take(TABLE_ROWS)
        .any(|unit| unit.uses.count > 0)
    {
        render_units(page, "Largest", &units);
    }
    render_cuts(page, plan, environment);
}

/// The limit, and where it comes from.
pub fn room_in_words(budget: &Budget) -> String {
    match &budget.room {
        ListingRoom::Unlimited => "Every description is sent whole, in every request.".to_owned(),
        ListingRoom::Fixed { set_by: None, .. } => {
            "The limit is the same for every model.".to_owned()
        }
        ListingRoom::Fixed {
            set_by: Some(setting),
            ..
        } => format!("The limit is set by {setting}."),
        ListingRoom::ShareOfWindow { share, window, .. } => {
            // Rounding hides the error of binary fractions.
            let percent = (share * 1e8).round() / 1e6;
            let tokens = text::with_commas(window.tokens);
            format!(
                "The limit is {percent}% of {tokens} tokens, {}.",
                window.source
            )
        }
    }
}

/// Says how many skills the limit shortens or leaves out, and names up to `max_names` of them.
pub fn losers_line(budget: &Budget, max_names: usize) -> Line {
    let losers: Vec<_> = budget.losers().collect();
    if losers.is_empty() {
        let is_names_only = !budget.rows.iter().any(|row| row.has_description);
        let remark = match budget.own_rows().count() {
            0 => "No skill of yours is listed.".to_owned(),
            count if is_names_only => format!("All {count} fit. They are listed by name only."),
            count => format!("All {count} fit."),
        };
        return Line::new("✓ ", Tone::Good).then(remark, Tone::Plain);
    }
    let count =
        |is_meant: fn(Fate) -> bool| losers.iter().filter(|row| is_meant(row.line.fate)).count();
    let counts = [
        (count(|fate| fate == Fate::LeftOut), "not listed"),
        (
            count(|fate| fate == Fate::DescriptionDropped),
            "by name only",
        ),
        (
            count(|fate| matches!(fate, Fate::Shortened(_))),
            "shortened",
        ),
    ];
    let losses = counts.iter().filter(|(count, _)| *count > 0);
    let losses: Vec<String> = losses
        .map(|(count, loss)| format!("{count} {loss}"))
        .collect();
    let names: Vec<&str> = losers.iter().map(|row| row.name.as_str()).collect();
    let names = text::abridged_list(&names, max_names);
    Line::new(format!("✗ {}: ", losses.join(", ")), Tone::Error).then(names, Tone::Plain)
}

/// What the limit does to a row, in a word or two. It is empty if the row is whole.
pub fn fate_in_words(fate: Fate) -> &'static str {
    match fate {
        Fate::Whole => "",
        Fate::Shortened(_) => "shortened",
        Fate::DescriptionDropped => "name only",
        Fate::LeftOut => "not listed",
    }
}

fn uses_in_words(uses: UseCount) -> String {
    match uses.count {
        0 => "no use recorded".to_owned(),
        count => text::count(count, "use"),
    }
}

fn render_units(page: &mut Page, title: &str, units: &[&CutUnit]) {
    if units.is_empty() {
        return;
    }
    page.gap();
    page.push(Line::new(format!(" {title}"), Tone::Strong));
    for unit in units.iter().take(TABLE_ROWS) {
        let size = Line::new(
            format!("{:>8}  ", text::with_commas(unit.chars)),
            Tone::Accent,
        );
        let name = Line::plain(unit.label());
        page.hang(
            size,
            name.then(format!("  {}", uses_in_words(unit.uses)), Tone::Dim),
        );
    }
}

fn render_cuts(page: &mut Page, plan: &HostPlan, environment: &Environment) {
    let labels: Vec<String> = plan.cuts().iter().map(|unit| unit.label()).collect();
    let before = &plan.planner.budget;
    if labels.is_empty() {
        if before.is_over() && plan.planner.suggestion.is_empty() {
            page.gap();
            let text = "No cut is enough: the host's own skills fill the room.";
            page.paragraph(1, text, Tone::Warning);
        }
        return;
    }
    let lead = if plan.plan == plan.planner.suggestion {
        format!("To fit, cut {}, the unused first: ", labels.len())
    } else {
        "After cutting ".to_owned()
    };
    let names = text::abridged_list(&labels, MAX_NAMES);
    page.gap();
    page.hang(
        Line::indent(1),
        Line::new(lead, Tone::Strong).then(names, Tone::Plain),
    );
    page.hang(
        Line::indent(1),
        bar_with_figures(&plan.after, before, BAR_CELLS),
    );
    page.hang(Line::indent(1), losers_line(&plan.after, MAX_NAMES));
    for snippet in &plan.snippets {
        page.gap();
        render_snippet(page, snippet, environment);
    }
}

/// Writes a snippet's file, what to do with it, and its text. The text is never wrapped.
pub fn render_snippet(page: &mut Page, snippet: &Snippet, environment: &Environment) {
    let file = Line::new(environment.shorten(&snippet.file), Tone::Strong);
    page.hang(
        Line::indent(1),
        file.then(format!("  {}", snippet.instruction), Tone::Dim),
    );
    for line in snippet.text.lines() {
        page.push(Line::indent(1).then(line, Tone::Code));
    }
}
