//! The doctor's report: the hosts' listing budgets, the findings, and the roots that were read.
//!
//! The browser's dialog lets the user pick a finding, so it writes the sections one by one.

use super::badge::Badge;
use super::budget::bar_with_figures;
use super::line::Line;
use super::page::Page;
use super::summary;
use super::tone::Tone;
use crate::catalog::{Catalog, Root, RootKind};
use crate::finding::{CatalogFinding, Counts, Problem};
use crate::hosts::adapter_of;
use crate::inspect::{Budget, Diagnosis, RootCount};
use crate::text;

const BUDGET_BAR_WIDTH: usize = 20;

const NO_ROOTS: &str = "None exists. Skills are sought in ~/.claude/skills, ~/.agents/skills, \
                        ./.claude/skills and the other hosts' folders.";

/// Writes the whole report.
pub fn render(page: &mut Page, catalog: &Catalog, diagnosis: &Diagnosis, problems: &[Problem]) {
    render_budgets(page, diagnosis);
    render_findings(page, catalog, &diagnosis.findings);
    render_problems(page, catalog, problems);
    render_roots(page, catalog, diagnosis);

    let counts = Counts::of(diagnosis.findings.iter().map(|found| &found.finding));
    let totals = Line::new(summary::counts_in_words(counts), Tone::Strong);
    page.gap();
    page.push(totals.then(". No repair was run.", Tone::Dim));
}

/// Writes how much of each installed host's room for descriptions its skills take.
pub fn render_budgets(page: &mut Page, diagnosis: &Diagnosis) {
    page.heading("Listing budgets (estimates, in characters)");
    let budgets: Vec<&Budget> = diagnosis
        .budgets
        .iter()
        .filter(|budget| budget.installed)
        .collect();
    let name_widths = budgets.iter().map(|budget| text::width(&budget.host.name));
    let Some(widest_name) = name_widths.max() else {
        page.push(Line::new(" No host is installed here.", Tone::Dim));
        return;
    };
    for budget in &budgets {
        render_budget(page, budget, widest_name + 2);
    }
    render_evidence(page, &budgets);
}

fn render_budget(page: &mut Page, budget: &Budget, name_width: usize) {
    let name = Line::plain(" ").column(&budget.host.name, name_width, Tone::Strong);
    let skills = format!(" from {}", text::count(budget.own_rows().count(), "skill"));
    if !budget.is_observed() {
        let size = Line::plain(text::short_count(budget.listing_chars()) + &skills);
        page.hang(name, size.then("; its limit is not known", Tone::Dim));
        return;
    }
    let bar = bar_with_figures(budget, budget, BUDGET_BAR_WIDTH).then(skills, Tone::Plain);
    let warning = if budget.is_over() {
        "  over budget"
    } else {
        ""
    };
    page.hang(name, bar.then(warning, Tone::Error));
}

/// Writes which of the installed hosts were run to learn their rules, and at which version.
fn render_evidence(page: &mut Page, budgets: &[&Budget]) {
    let (mut observed, mut read_about) = (Vec::new(), Vec::new());
    for Budget { host, .. } in budgets {
        match &host.observed {
            Some(version) => observed.push(format!("{} {version}", host.name)),
            None => read_about.push(host.name.clone()),
        }
    }
    for (label, hosts) in [("Observed on", observed), ("Only read about:", read_about)] {
        if !hosts.is_empty() {
            page.paragraph(1, &format!("{label} {}.", hosts.join(", ")), Tone::Dim);
        }
    }
}

fn render_findings(page: &mut Page, catalog: &Catalog, findings: &[CatalogFinding]) {
    page.heading("Findings");
    if findings.is_empty() {
        page.push(Line::new(" ✓ Nothing is wrong.", Tone::Good));
    }
    for finding in findings {
        render_finding(page, catalog, finding);
    }
}

/// Writes one finding: what is wrong, where, and how to repair it.
pub fn render_finding(page: &mut Page, catalog: &Catalog, found: &CatalogFinding) {
    let CatalogFinding { path, finding } = found;
    page.hang(
        Badge::of_severity(finding.severity).indented_bullet(),
        Line::plain(&finding.message).then(format!("  {}", finding.rule.id()), Tone::Dim),
    );
    page.hang(
        Line::indent(3),
        Line::new(catalog.environment().shorten(path), Tone::Dim),
    );
    page.hang(
        Line::new("   → ", Tone::Dim),
        Line::new(&finding.repair, Tone::Code),
    );
}

/// Writes the roots and settings that could not be read, if there are any.
pub fn render_problems(page: &mut Page, catalog: &Catalog, problems: &[Problem]) {
    if problems.is_empty() {
        return;
    }
    page.heading("Could not be read");
    for problem in problems {
        let path = Line::new(catalog.environment().shorten(&problem.path), Tone::Strong);
        page.hang(
            Line::new(" ✗ ", Tone::Error),
            path.then(format!(": {}", problem.message), Tone::Plain),
        );
    }
}

/// Writes each root, with how many entries it holds and who reads it.
pub fn render_roots(page: &mut Page, catalog: &Catalog, diagnosis: &Diagnosis) {
    page.heading("Roots that were read");
    if diagnosis.roots.is_empty() {
        page.paragraph(1, NO_ROOTS, Tone::Dim);
    }
    for RootCount { root, rows } in &diagnosis.roots {
        let path = Line::plain(catalog.environment().shorten(&root.path));
        page.hang(
            Line::new(format!("{rows:>6}  "), Tone::Accent),
            path.then(format!("  {}", describe_root(catalog, root)), Tone::Dim),
        );
    }
}

/// What kind of root it is, or else which hosts read it.
fn describe_root(catalog: &Catalog, root: &Root) -> String {
    match &root.kind {
        RootKind::Plugin(plugin) => {
            let noun = adapter_of(plugin.host).plugin_noun();
            let state = if plugin.is_disabled() {
                ", switched off"
            } else {
                ""
            };
            format!("{noun} {}{state}", plugin.id)
        }
        RootKind::Archive => "archive".to_owned(),
        RootKind::Path => "given as a path".to_owned(),
        _ => installed_readers(catalog, root),
    }
}

fn installed_readers(catalog: &Catalog, root: &Root) -> String {
    let mut names = Vec::new();
    for host in root.hosts() {
        if catalog.installation.is_installed(host) && !host.shared {
            names.push(host.name.as_str());
        }
    }
    if names.is_empty() {
        return "read by no installed host".to_owned();
    }
    names.join(", ")
}
