//! Lays out the view of `audit --watch`.

use super::changes::{AuditChange, ScoreChange};
use super::state::{WatchedSkill, WatchedSkills};
use crate::audit::Scores;
use crate::cli::printer::Printer;
use crate::finding::{Counts, Finding};
use crate::report::{Badge, Line, Page, Tone, summary};
use crate::text;
use crate::watch::WatchState;

const MAX_CHANGES: usize = 8;

/// The blank line, the status, and the row that the cursor rests on.
const FOOTER_ROWS: usize = 3;

/// However short the terminal, this many rows are shown above the footer.
const MIN_BODY_ROWS: usize = 3;

/// The whole view, cut to the size of the terminal.
pub fn render(skills: &WatchedSkills, printer: &Printer) -> Page {
    let mut page = printer.new_page();
    if skills.by_path.len() != 1 {
        render_totals(&mut page, skills);
    }
    if let Some(skill) = skills.focused() {
        page.gap();
        render_heading(&mut page, skill);
    }

    page.gap();
    for change in skills.last_changes.iter().take(MAX_CHANGES) {
        render_change(&mut page, change);
    }
    page.gap();
    render_findings(&mut page, skills);
    if let Some(notice) = skills.ignored_notice() {
        page.gap();
        page.wrapped(Line::new(notice, Tone::Dim));
    }

    if let Some(size) = printer.terminal_size() {
        let body_rows = size.rows.saturating_sub(FOOTER_ROWS).max(MIN_BODY_ROWS);
        cut_to_height(&mut page, body_rows);
    }
    page.gap();
    page.push(status_line(&skills.watch_state).fit(page.width));
    page
}

fn render_totals(page: &mut Page, skills: &WatchedSkills) {
    let findings = skills
        .by_path
        .values()
        .flat_map(|skill| &skill.audit.findings);
    let how_many = text::count(skills.by_path.len(), "skill");
    render_counts(
        page,
        Line::new(how_many, Tone::Strong),
        Counts::of(findings),
    );
}

/// Writes `title` and then the counts. A count's mark always stays on the same row as its words.
fn render_counts(page: &mut Page, title: Line, counts: Counts) {
    let mut parts = vec![title];
    parts.extend(summary::count_parts(counts));
    page.side_by_side(0, parts);
}

/// Writes one skill's name, counts and scores.
fn render_heading(page: &mut Page, skill: &WatchedSkill) {
    let name = Line::new(&skill.name, Tone::Heading);
    render_counts(page, name, skill.audit.counts());
    page.wrapped(Line::plain(format!(
        "template ~{}/{}  library ~{}/{}",
        skill.audit.scores.template_score(),
        Scores::TEMPLATE_MAX,
        skill.audit.scores.library_score(),
        Scores::LIBRARY_MAX
    )));
}

fn render_change(page: &mut Page, change: &AuditChange) {
    match change {
        AuditChange::Fixed(finding) => {
            page.hang(Line::new("fixed ", Tone::Good), describe(finding, ""))
        }
        AuditChange::Broke(finding) => {
            page.hang(Line::new("broke ", Tone::Error), describe(finding, ""))
        }
        AuditChange::Score(ScoreChange {
            scorecard,
            old,
            new,
            max,
        }) => {
            let movement = format!("{scorecard} {old}/{max} → {new}/{max}");
            page.hang(Line::new("score ", Tone::Accent), Line::plain(movement));
        }
        AuditChange::Gone(name) => page.hang(Line::new("gone  ", Tone::Warning), Line::plain(name)),
    }
}

/// Writes every finding of the focused skill, or else the errors and warnings of all skills.
fn render_findings(page: &mut Page, skills: &WatchedSkills) {
    if let Some(skill) = skills.focused() {
        for finding in &skill.audit.findings {
            render_finding(page, finding, "");
        }
        return;
    }
    for skill in skills.by_path.values() {
        let folder = format!("{}/", skill.name);
        for finding in &skill.audit.findings {
            if finding.needs_attention() {
                render_finding(page, finding, &folder);
            }
        }
    }
}

fn render_finding(page: &mut Page, finding: &Finding, place_prefix: &str) {
    let bullet = Badge::of_severity(finding.severity).bullet();
    page.hang(bullet, describe(finding, place_prefix));
}

/// The finding's place, message and rule.
fn describe(finding: &Finding, place_prefix: &str) -> Line {
    Line::new(format!("{place_prefix}{} ", finding.place()), Tone::Dim)
        .then(&finding.message, Tone::Plain)
        .then(format!(" {}", finding.rule.id()), Tone::Dim)
}

/// Keeps at most `rows` lines, of which the last says so if more were dropped.
fn cut_to_height(page: &mut Page, rows: usize) {
    if page.lines.len() > rows {
        page.lines.truncate(rows - 1);
        page.push(Line::new("…", Tone::Dim));
    }
}

fn status_line(state: &WatchState) -> Line {
    let status = match state {
        WatchState::Watching => "watching".to_owned(),
        WatchState::Polling(reason) => format!("polling: {reason}"),
        WatchState::Off(reason) => format!("not watching: {reason}"),
    };
    Line::new(format!("{status}; Ctrl-C quits"), Tone::Dim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_never_ends_between_a_mark_and_its_count() {
        let counts = Counts {
            errors: 1,
            warnings: 2,
            notes: 0,
        };
        let mut page = Page::new(24);
        render_counts(&mut page, Line::plain("kettle"), counts);
        let rows: Vec<String> = page.lines.iter().map(Line::to_string).collect();
        assert_eq!(rows, ["kettle  ✗ 1 error", "⚠ 2 warnings"]);
    }
}
