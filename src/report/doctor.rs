//! The doctor's report.

use super::{Line, Page, Tone, counts_in_words};
use crate::catalog::{Catalog, RootKind};
use crate::finding::{Counts, PathFinding, Problem};
use crate::inspect::{Budget, Diagnosis};
use crate::text::{self, short_count};

/// The part before the findings.
pub fn budgets(page: &mut Page, checkup: &Diagnosis) {
    let installed: Vec<_> = checkup
        .budgets
        .iter()
        .filter(|budget| budget.installed)
        .collect();
    page.heading("Listing budgets (estimates, in characters)");
    if installed.is_empty() {
        page.push(Line::new(" No host is installed here.", Tone::Dim));
    }
    let name_width = installed
        .iter()
        .map(|budget| text::width(&budget.host.name))
        .max()
        .unwrap_or(0)
        + 2;
    installed
        .into_iter()
        .for_each(|it| budget(page, it, name_width));
}

fn budget(page: &mut Page, budget: &Budget, name_width: usize) {
    const BAR: usize = 20;
    let lead = Line::plain(" ").column(&budget.host.name, name_width, Tone::Strong);
    let (size, loaded) = (
        short_count(budget.listing_chars),
        text::count(budget.loaded, "skill"),
    );
    let Some(room) = budget.budget_chars else {
        return page.hang(
            lead,
            Line::plain(format!("{size} from {loaded}"))
                .then("; its budget is not known", Tone::Dim),
        );
    };
    let (tone, verdict) = if budget.is_over() {
        (Tone::Error, "  over budget")
    } else {
        (Tone::Good, "")
    };
    let indent = " ".repeat(lead.width());
    let figures = format!(
        "  {size} of {} ({}%) from {loaded}",
        short_count(room),
        budget.listing_chars * 100 / room.max(1)
    );
    page.hang(
        lead,
        Line::default()
            .bar(budget.listing_chars, room, BAR, tone)
            .then(figures, Tone::Plain)
            .then(verdict, tone),
    );
    for (name, chars) in &budget.largest {
        page.push(Line::new(format!("{indent}{chars:>5}  {name}"), Tone::Dim).fit(page.width));
    }
}

pub fn finding(page: &mut Page, catalog: &Catalog, PathFinding { path, finding }: &PathFinding) {
    let lead = Line::new(
        format!(" {} ", finding.severity.glyph()),
        finding.severity.into(),
    );
    page.hang(
        lead,
        Line::plain(&finding.message).then(format!("  {}", finding.rule.id()), Tone::Dim),
    );
    page.hang(
        Line::plain("   "),
        Line::new(catalog.environment().shorten(path), Tone::Dim),
    );
    page.hang(
        Line::new("   → ", Tone::Dim),
        Line::new(&finding.repair, Tone::Code),
    );
}

/// The part after the findings.
pub fn roots(page: &mut Page, catalog: &Catalog, checkup: &Diagnosis, problems: &[Problem]) {
    let (environment, installation) = (catalog.environment(), &catalog.installation);
    if !problems.is_empty() {
        page.heading("Could not be read");
    }
    for problem in problems {
        page.hang(
            Line::new(" ✗ ", Tone::Error),
            Line::new(environment.shorten(&problem.path), Tone::Strong)
                .then(format!(": {}", problem.message), Tone::Plain),
        );
    }
    page.heading("Roots that were read");
    if checkup.roots.is_empty() {
        page.paragraph(1, "None exists. Skills are sought in ~/.claude/skills, ~/.agents/skills, ./.claude/skills and the other hosts' folders.", Tone::Dim);
    }
    for (root, rows) in &checkup.roots {
        let readers: Vec<_> = root
            .readers
            .iter()
            .filter(|(host, _)| installation.is_installed(host) && !host.shared)
            .map(|(host, _)| host.name.as_str())
            .collect();
        let remark = match &root.kind {
            RootKind::Plugin(plugin) => {
                format!(
                    "plugin {}{}",
                    plugin.id,
                    if plugin.disabled.is_some() {
                        ", switched off"
                    } else {
                        ""
                    }
                )
            }
            RootKind::Archive => "archive".to_owned(),
            RootKind::Path => "given as a path".to_owned(),
            _ if readers.is_empty() => "read by no installed host".to_owned(),
            _ => readers.join(", "),
        };
        page.hang(
            Line::new(format!("{rows:>6}  "), Tone::Accent),
            Line::plain(environment.shorten(&root.path)).then(format!("  {remark}"), Tone::Dim),
        );
    }
}

pub fn render(page: &mut Page, catalog: &Catalog, checkup: &Diagnosis, problems: &[Problem]) {
    budgets(page, checkup);
    page.heading("Findings");
    checkup
        .findings
        .iter()
        .for_each(|it| finding(page, catalog, it));
    if checkup.findings.is_empty() {
        page.push(Line::new(" ✓ Nothing is wrong.", Tone::Good));
    }
    roots(page, catalog, checkup, problems);
    page.gap();
    page.push(
        Line::new(
            counts_in_words(Counts::of(checkup.findings.iter().map(|it| &it.finding))),
            Tone::Strong,
        )
        .then(". No repair was run.", Tone::Dim),
    );
}
