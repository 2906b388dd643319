//! The audit beside the editor, which follows the unsaved text.

use ratatui::layout::{Constraint, Layout, Rect};

use super::audit_tab;
use super::canvas::{Canvas, Items, padded, scrolled};
use crate::audit::Audit;
use crate::report::{Line, Page, Tone, findings};
use crate::text::{self, short_count};
use crate::tui::action::Action;
use crate::tui::state::{App, Editor, Target};

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, editor: &Editor) {
    let (inside, title) = canvas.frame(area, false);
    let Some(audit) = &editor.audit else {
        return canvas.title(title, &Line::new(" Auditing… ", Tone::Dim));
    };
    canvas.title(
        title,
        &Line::plain(" ")
            .join(findings::counts_line(audit.counts()))
            .fit(title.width.into()),
    );
    let is_tall = inside.height > 14;
    let figures = figures(editor, audit, padded(inside).width.into(), is_tall);
    let [top, rest] = Layout::vertical([
        Constraint::Length(figures.lines.len() as u16 + u16::from(is_tall)),
        Constraint::Fill(1),
    ])
    .areas(inside);
    canvas.lines(padded(top), &figures.lines);

    let (current, fix_key) = (editor.current_finding(), app.keymap.label(Action::QuickFix));
    let mut items = Items::new(padded(inside).width);
    for (index, finding) in audit.findings.iter().enumerate() {
        items.add(|page| {
            audit_tab::finding(
                page,
                finding,
                (Some(index) == current).then_some(&fix_key),
                &editor.name,
            )
        });
    }
    advice(&mut items.page, audit);
    let scroll = scrolled(
        0,
        current.and_then(|index| items.ranges.get(index)),
        items.page.lines.len(),
        rest.height.into(),
    );
    canvas.items(
        rest,
        &items,
        scroll,
        current.map(|index| (index, true)),
        Target::Finding,
    );
}

/// Both scores with their change since opening, and the counters.
fn figures(editor: &Editor, audit: &Audit, width: usize, is_tall: bool) -> Page {
    let (now, then) = (audit.tally(), editor.when_opened.unwrap_or(audit.tally()));
    let score = |label: &str, now: u8, then: u8, max: u8| {
        let bar = if is_tall {
            Line::default()
                .bar(
                    now.into(),
                    max.into(),
                    max.into(),
                    findings::score_tone(now, max),
                )
                .then(" ".repeat(15 - usize::from(max)), Tone::Plain)
        } else {
            Line::default()
        };
        let before = if now == then {
            "~".to_owned()
        } else {
            format!("{then}/{max} → ")
        };
        let tone = [Tone::Error, Tone::Strong, Tone::Good][(now.cmp(&then) as i8 + 1) as usize];
        Line::default()
            .column(label, 9, Tone::Dim)
            .join(bar)
            .then(before, Tone::Dim)
            .then(format!("{now}/{max}"), tone)
    };
    let counter = |label: &str, value: usize, limit: usize, show: fn(usize) -> String| {
        Line::new(format!("{label} "), Tone::Dim)
            .then(
                show(value),
                if value > limit {
                    Tone::Error
                } else {
                    Tone::Plain
                },
            )
            .then(format!("/{}  ", show(limit)), Tone::Dim)
    };
    let exact = |value: usize| value.to_string();
    let (metrics, source) = (&audit.inventory.metrics, &editor.document.source);
    let counters = match crate::skill::is_skill_file(editor.name.as_ref()) {
        true => vec![
            counter("description", editor.description_chars, 1024, exact),
            counter("lines", metrics.body_lines, 500, exact),
            counter("~tokens", metrics.body_tokens_approx, 5000, short_count),
        ],
        false => vec![Line::new(
            format!(
                "{}, ~{} tokens",
                text::count(source.line_count(), "line"),
                short_count(text::estimate_tokens(source.text.len()))
            ),
            Tone::Dim,
        )],
    };
    let mut page = Page::new(width);
    let scores = [
        score("Template", now.template, then.template, 12).then("   ", Tone::Plain),
        score("Library", now.library, then.library, 14),
    ];
    for group in [scores.into(), counters] {
        page.push(Line::default());
        for part in group {
            match page
                .lines
                .last_mut()
                .filter(|line| line.width() == 0 || line.width() + part.width() <= width + 2)
            {
                Some(line) => *line = std::mem::take(line).join(part),
                None => page.push(part),
            }
        }
    }
    page
}

/// What would raise the scores next.
fn advice(page: &mut Page, audit: &Audit) {
    let gaps: Vec<_> = audit
        .scores
        .template_gaps()
        .into_iter()
        .take(4)
        .chain(audit.scores.library_gaps().into_iter().take(4))
        .collect();
    if !gaps.is_empty() {
        page.heading("To raise the scores");
    }
    for gap in gaps {
        let (glyph, tone) = findings::mark_glyph(gap);
        page.hang(
            Line::new(format!("{glyph} "), tone),
            Line::new(gap.action(), Tone::Dim),
        );
    }
}
