//! Writes the parts of the budget's dialog.

use crate::inspect::{CutUnit, HostPlan};
use crate::report::{Line, Page, Tone, budget};
use crate::text;
use crate::tui::draw::ItemPage;

const LABEL_CELLS: usize = 8;
/// The room after a bar, for figures such as `120k of 30k (400%)`.
const FIGURES_CELLS: usize = 22;
/// More losers than this never fit on their line.
const MAX_LOSERS_NAMED: usize = 30;

const TICK_CELLS: usize = 4;
const CHARS_CELLS: usize = 8;
const USES_CELLS: usize = 7;
const FATE_CELLS: usize = 14;

pub fn write_host_names(header: &mut Page, hosts: &[HostPlan], current: usize) {
    let mut line = Line::default();
    for (index, host) in hosts.iter().enumerate() {
        let budget = &host.planner.budget;
        let tone = if index == current {
            Tone::Current
        } else {
            Tone::Dim
        };
        let mark = if budget.is_over() { " ✗" } else { "" };
        line = line
            .then(&budget.host.name, tone)
            .then(mark, Tone::Error)
            .then("   ", Tone::Plain);
    }
    header.wrapped(line);
}

/// The lines keep their number whatever is ticked, so that the rows below them stay in place.
pub fn write_bars(header: &mut Page, host: &HostPlan) {
    let (now, after) = (&host.planner.budget, &host.after);
    let cells = header.width.saturating_sub(LABEL_CELLS + FIGURES_CELLS);
    header.paragraph(0, &budget::room_in_words(now), Tone::Dim);
    header.gap();
    let rows = [
        ("Now", budget::bar_with_figures(now, now, cells)),
        ("", budget::legend(now)),
        ("", budget::losers_line(now, MAX_LOSERS_NAMED)),
        ("After", budget::bar_with_figures(after, now, cells)),
        ("", budget::losers_line(after, MAX_LOSERS_NAMED)),
    ];
    for (label, content) in rows {
        let line = Line::default().column(label, LABEL_CELLS, Tone::Strong);
        header.push(line.join(content).fit(header.width));
    }
    header.gap();
}

pub fn write_choices(content: &mut ItemPage, host: &HostPlan) {
    let fixed_cells = TICK_CELLS + CHARS_CELLS + USES_CELLS + FATE_CELLS;
    let name_cells = content.page.width.saturating_sub(fixed_cells);
    let title = format!("TO CUT, LEAST USED FIRST ({} TICKED)", host.cuts().len());
    let figures = format!("{:>CHARS_CELLS$}{:>USES_CELLS$}  AFTER", "CHARS", "USES");
    let headings = Line::default().column(title, TICK_CELLS + name_cells, Tone::Dim);
    content.header.push(headings.then(figures, Tone::Dim));

    if host.planner.units.is_empty() {
        content
            .page
            .paragraph(0, "This host lists no skill of yours.", Tone::Dim);
    }
    for unit in &host.planner.units {
        content.add_item(|page| page.push(choice_row(unit, host, name_cells)));
    }
}

fn choice_row(unit: &CutUnit, host: &HostPlan, name_cells: usize) -> Line {
    let is_cut = unit.is_in(&host.plan);
    let tick = if is_cut {
        Line::new("[x] ", Tone::Accent)
    } else {
        Line::new("[ ] ", Tone::Dim)
    };
    let uses = match unit.uses.count {
        0 => "–".to_owned(),
        count => text::short_count(count),
    };
    let chars = text::with_commas(unit.chars);
    let name_tone = if unit.is_plugin {
        Tone::Strong
    } else {
        Tone::Plain
    };
    let row = tick.column(unit.label(), name_cells, name_tone).then(
        format!("{chars:>CHARS_CELLS$}{uses:>USES_CELLS$}  "),
        Tone::Dim,
    );
    let loss = unit
        .positions
        .iter()
        .find_map(|position| host.losers.get(position));
    match loss {
        _ if is_cut => row.then("cut", Tone::Accent),
        Some(fate) => row.then(budget::fate_in_words(*fate), Tone::Error),
        None => row,
    }
}

pub fn write_settings(content: &mut ItemPage, host: &HostPlan) {
    let environment = host.planner.catalog.environment();
    for snippet in &host.snippets {
        content.add_item(|page| budget::render_snippet(page, snippet, environment));
        content.page.gap();
    }
}
