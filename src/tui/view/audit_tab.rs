//! The Audit tab: every finding, and every criterion with its evidence.

use ratatui::layout::Rect;

use super::canvas::{Canvas, Items, padded, scrolled};
use crate::audit::{Audit, Basis, Criterion};
use crate::catalog::Kind;
use crate::finding::{Finding, Origin};
use crate::report::card::field_line;
use crate::report::{Line, Page, Tone, findings};
use crate::review::{Probe, Progress};
use crate::tui::action::Action;
use crate::tui::state::{App, AuditItem, Detail, Focus, ReviewState, Tab, Target};

pub fn draw(canvas: &mut Canvas, inside: Rect, app: &App, detail: &Detail) {
    let Some(audit) = &detail.audit else {
        return canvas.line(
            padded(inside),
            &Line::new(
                if detail.entry.kind() == Kind::Skill {
                    "Auditing…"
                } else {
                    "Only skills are audited."
                },
                Tone::Dim,
            ),
        );
    };
    let cursor = app.cursors[Tab::Audit as usize];
    let mut items = Items::new(padded(inside).width);
    head(&mut items.page, app, detail, audit);
    let fix_key = app.keymap.label(Action::Fix);
    for (index, item) in detail.audit_items().into_iter().enumerate() {
        match item {
            AuditItem::Finding(it) => {
                items.add(|page| finding(page, it, (index == cursor).then_some(&fix_key), ""))
            }
            AuditItem::Criterion(it) => {
                scorecard_heading(&mut items.page, it, audit);
                items.add(|page| criterion(page, it, index == cursor));
            }
        }
    }
    let is_focused = app.focus == Focus::Detail;
    let wanted = items.ranges.get(cursor).map(|range| {
        if cursor == 0 {
            0..range.end
        } else {
            range.clone()
        }
    });
    let scroll = scrolled(
        app.scrolls[Tab::Audit as usize],
        wanted.as_ref(),
        items.page.lines.len(),
        inside.height.into(),
    );
    canvas.items(
        inside,
        &items,
        scroll,
        Some((cursor, is_focused)),
        Target::Item,
    );
    canvas.layout.detail_scroll = Some(scroll);
}

fn head(page: &mut Page, app: &App, detail: &Detail, audit: &Audit) {
    let state = app.reviews.get(&detail.entry.id());
    let review = if let Some(ReviewState::Done(review)) = state {
        Some(&**review).filter(|_| !detail.is_review_stale)
    } else {
        None
    };
    let key = app.keymap.label(Action::Review);
    page.hang(
        Line::default(),
        Line::new(format!("{}  ", detail.entry.full_name()), Tone::Strong)
            .join(findings::counts_line(audit.counts())),
    );
    field_line(page, "Security", findings::security(audit, review));
    let conventions = app
        .auditor
        .as_ref()
        .and_then(|auditor| auditor.index.library(&detail.entry))
        .map(|library| &library.conventions);
    if let Some(conventions) = conventions.filter(|it| !it.is_empty()) {
        field_line(
            page,
            "House rules",
            Line::plain(
                conventions
                    .iter()
                    .map(ToString::to_string)
                    .collect::<Vec<_>>()
                    .join(", "),
            )
            .then(" (habits of its library, checked only there)", Tone::Dim),
        );
    }
    match (state, review) {
        (_, Some(review)) => findings::review_lines(page, review),
        (Some(ReviewState::Running(probes, _)), _) => {
            field_line(
                page,
                "Review",
                Line::new("running", Tone::Accent).then(format!("; {key} cancels"), Tone::Dim),
            );
            for probe in Probe::ALL {
                let (glyph, words, tone) = match probes.get(&probe) {
                    None | Some(Progress::Asking) => ("◌", "asking", Tone::Dim),
                    Some(Progress::AskingAgain) => ("◌", "asking again", Tone::Dim),
                    Some(Progress::Done) => ("✓", "done", Tone::Good),
                    Some(Progress::NotChecked(why)) => ("✗", why.as_str(), Tone::Warning),
                };
                page.hang(
                    Line::new(format!(" {glyph} "), tone).column(probe.title(), 26, Tone::Plain),
                    Line::new(words, tone),
                );
            }
        }
        (Some(_), _) => field_line(
            page,
            "Review",
            Line::new("stale: the skill has changed", Tone::Warning)
                .then(format!("; {key} asks again"), Tone::Dim),
        ),
        (None, _) => field_line(
            page,
            "Review",
            Line::new(format!("not checked; {key} asks a model"), Tone::Dim),
        ),
    }
    page.gap();
}

/// With `fix_key`, it is the selected one and shows all. Findings in `own_file` leave its name out.
pub fn finding(page: &mut Page, finding: &Finding, fix_key: Option<&String>, own_file: &str) {
    let start = page.lines.len();
    let place = finding.place();
    let place = if finding.file == own_file {
        finding
            .line()
            .map_or(String::new(), |line| format!("line {line}"))
    } else {
        place
    };
    let remark = match (finding.acknowledged, finding.origin) {
        (true, _) => "  acknowledged",
        (_, Origin::Model) => "  by the model",
        _ => "",
    };
    let title = Line::new(finding.rule.id(), Tone::Strong)
        .then(format!("  {place}"), Tone::Dim)
        .then(remark, Tone::Accent);
    page.hang(
        Line::new(
            format!("{} ", finding.severity.glyph()),
            finding.severity.into(),
        ),
        title,
    );
    let indent = || Line::plain("  ");
    match fix_key {
        None => page.push(indent().then(&finding.message, Tone::Plain).fit(page.width)),
        Some(key) => {
            page.hang(indent(), Line::plain(&finding.message));
            if finding.span.is_some() && own_file.is_empty() {
                let (text, mark) = (&finding.evidence.text, &finding.evidence.mark);
                let before = text[..mark.start].trim_start();
                let start = before.floor_char_boundary(before.len().saturating_sub(page.width / 2));
                let before = format!("{}{}", if start > 0 { "…" } else { "" }, &before[start..]);
                page.push(
                    Line::new("  │ ", Tone::Dim)
                        .then(before, Tone::Dim)
                        .then(&text[mark.clone()], Tone::Match)
                        .then(&text[mark.end..], Tone::Dim)
                        .fit(page.width),
                );
            }
            page.hang(
                Line::new("  → ", Tone::Accent),
                Line::plain(&finding.repair).then(
                    finding
                        .fix
                        .as_ref()
                        .map(|_| format!(" {key} fixes it."))
                        .unwrap_or_default(),
                    Tone::Accent,
                ),
            );
        }
    }
    for line in page.lines[start..]
        .iter_mut()
        .filter(|_| finding.acknowledged)
    {
        *line = std::mem::take(line).toned(Tone::Dim);
    }
}

fn scorecard_heading(page: &mut Page, first: &Criterion, audit: &Audit) {
    let scores = &audit.scores;
    let (title, remark) = match first.question.id {
        "T01" => (
            format!("Template ~{}/12", scores.template_score()),
            format!(
                "{}. It describes a procedure; a reference skill may score low and be fine.",
                scores.state()
            ),
        ),
        "Q1" => (
            format!("Library ~{}/14", scores.library_score()),
            "● 2 points, ◐ 1, ○ 0; ~ is an estimate.".to_owned(),
        ),
        _ => return,
    };
    page.gap();
    page.hang(
        Line::default(),
        Line::new(title + "  ", Tone::Heading).then(remark, Tone::Dim),
    );
}

fn criterion(page: &mut Page, criterion: &Criterion, is_selected: bool) {
    const LABEL: usize = 32;
    let (glyph, tone) = findings::mark_glyph(criterion);
    let lead = Line::new(format!("{glyph} "), tone);
    let basis = match criterion.basis {
        Basis::Fact => "",
        Basis::Estimate => "~ ",
        Basis::Judged => "judged: ",
    };
    let evidence = Line::new(format!("{basis}{}", criterion.evidence), Tone::Dim);
    if page.width >= LABEL * 2 {
        page.hang(
            lead.column(criterion.question.label, LABEL, Tone::Plain),
            evidence,
        );
    } else {
        page.push(lead.then(criterion.question.label, Tone::Plain));
        page.hang(Line::plain("  "), evidence);
    }
    if is_selected && criterion.falls_short() {
        page.hang(
            Line::new("  → ", Tone::Accent),
            Line::plain(criterion.action()),
        );
    }
}
