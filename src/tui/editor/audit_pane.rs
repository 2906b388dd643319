//! Draws the audit beside the editor: the scores, the counters, the findings and some advice.

use std::cmp::Ordering;

use ratatui::layout::{Constraint, Layout, Rect};
use rustc_hash::FxHashSet;

use super::state::Editor;
use crate::audit::{Audit, CriterionId, Scores};
use crate::inspect::Offered;
use crate::report::{Badge, Line, Page, Tone, summary, triggers};
use crate::search::triggers::SkillTrial;
use crate::skill::{self, spec};
use crate::text;
use crate::tui::draw::{
    Canvas, ClickTarget, Emphasis, FindingView, ItemCursor, ItemPage, cells, padded,
};
use crate::tui::keys::{EditorAction, Keymap};

/// A pane with more rows than this draws each score as a bar too.
const MAX_ROWS_WITHOUT_BARS: u16 = 14;
const SCORE_LABEL_WIDTH: usize = 9;
const BAR_COLUMN_WIDTH: usize = 15;
const MAX_ADVICE_PER_SCORE: usize = 4;
pub fn draw_audit_pane(canvas: &mut Canvas, area: Rect, editor: &Editor, keymap: &Keymap) {
    let areas = canvas.bordered_box(area, Emphasis::Unfocused);
    let Some(audit) = &editor.live_audit.audit else {
        canvas.title(areas.title, &Line::new(" Auditing… ", Tone::Dim));
        return;
    };
    let title = Line::plain(" ").join(summary::counts_line(audit.counts()));
    canvas.title(areas.title, &title.fit(areas.title.width.into()));

    let figures = figures(areas.inside, editor, audit);
    let [figures_area, findings_area] = Layout::vertical([
        Constraint::Length(cells(figures.lines.len())),
        Constraint::Fill(1),
    ])
    .areas(areas.inside);
    canvas.lines(padded(figures_area), &figures.lines);
    draw_findings(canvas, findings_area, editor, audit, keymap);
}

/// The two scores and the counters, for the top of `area`.
fn figures(area: Rect, editor: &Editor, audit: &Audit) -> Page {
    let is_tall = area.height > MAX_ROWS_WITHOUT_BARS;
    let now = audit.tally();
    let when_opened = editor.live_audit.when_opened.unwrap_or(now);
    let template = ScoreSinceOpening {
        label: "Template",
        when_opened: when_opened.template_score,
        now: now.template_score,
        max: Scores::TEMPLATE_MAX,
        has_bar: is_tall,
    };
    let library = ScoreSinceOpening {
        label: "Library",
        when_opened: when_opened.library_score,
        now: now.library_score,
        max: Scores::LIBRARY_MAX,
        has_bar: is_tall,
    };
    let mut page = Page::new(padded(area).width.into());
    write_side_by_side(
        &mut page,
        vec![template.line().then(" ", Tone::Plain), library.line()],
    );
    write_side_by_side(&mut page, counters(editor, audit));
    if let Some(trial) = &editor.live_audit.trial {
        write_side_by_side(&mut page, trigger_figures(trial));
    }
    if is_tall {
        page.gap();
    }
    page
}

/// A score, and what it was when the editor opened.
struct ScoreSinceOpening {
    label: &'static str,
    when_opened: u8,
    now: u8,
    max: u8,
    has_bar: bool,
}

impl ScoreSinceOpening {
    fn line(&self) -> Line {
        let Self {
            when_opened,
            now,
            max,
            ..
        } = *self;
        let mut line = Line::default().column(self.label, SCORE_LABEL_WIDTH, Tone::Dim);
        if self.has_bar {
            let length = usize::from(max);
            line = line
                .bar(now.into(), length, length, summary::score_tone(now, max))
                .then(" ".repeat(BAR_COLUMN_WIDTH - length), Tone::Plain);
        }
        let (lead, tone) = match now.cmp(&when_opened) {
            Ordering::Equal => ("~".to_owned(), Tone::Strong),
            Ordering::Greater => (format!("{when_opened}/{max} → "), Tone::Good),
            Ordering::Less => (format!("{when_opened}/{max} → "), Tone::Error),
        };
        line.then(lead, Tone::Dim)
            .then(format!("{now}/{max}"), tone)
    }
}

/// The sizes of a SKILL.md against the specification's limits, or just the size of another file.
fn counters(editor: &Editor, audit: &Audit) -> Vec<Line> {
    if !skill::is_skill_file(editor.file_name.as_ref()) {
        let source = &editor.parsed.document.source;
        let lines = text::count(source.line_count(), "line");
        let tokens = text::short_count(text::estimate_tokens(source.text.len()));
        return vec![Line::new(format!("{lines}, ~{tokens} tokens"), Tone::Dim)];
    }
    let metrics = &audit.inventory.metrics;
    let description = editor.parsed.description_chars;
    let tokens = metrics.body_tokens_approx;
    let exact = |number: usize| number.to_string();
    vec![
        counter(
            "description",
            description,
            spec::MAX_DESCRIPTION_CHARS,
            exact,
        ),
        counter("lines", metrics.body_lines, spec::ADVISED_BODY_LINES, exact),
        counter(
            "~tokens",
            tokens,
            spec::ADVISED_BODY_TOKENS,
            text::short_count,
        ),
    ]
}

/// How many of its own examples the skill wins, and against whom.
fn trigger_figures(trial: &SkillTrial) -> Vec<Line> {
    let mut figures = Vec::new();
    if !trial.cases.is_empty() {
        figures.push(Line::new("~", Tone::Dim).join(triggers::tally(trial)));
        match trial.offered {
            Some(Offered::Described | Offered::Conditional) => {}
            Some(Offered::NameOnly) => figures.push(Line::new("if described", Tone::Warning)),
            Some(Offered::UserOnly) | None => figures.push(Line::new("if listed", Tone::Warning)),
        }
    }
    if !trial.rivals.is_empty() {
        figures.push(Line::new("rivals ", Tone::Dim).then(trial.rivals.join(", "), Tone::Plain));
    }
    figures
}

fn counter(label: &str, value: usize, limit: usize, show: fn(usize) -> String) -> Line {
    let tone = if value > limit {
        Tone::Error
    } else {
        Tone::Plain
    };
    Line::new(format!("{label} "), Tone::Dim)
        .then(show(value), tone)
        .then(format!("/{}", show(limit)), Tone::Dim)
}

/// Writes as many of `parts` on each line as fit, and cuts one that no line holds.
fn write_side_by_side(page: &mut Page, parts: Vec<Line>) {
    for row in Line::side_by_side(parts, page.width) {
        page.push(row.fit(page.width));
    }
}

fn draw_findings(canvas: &mut Canvas, area: Rect, editor: &Editor, audit: &Audit, keymap: &Keymap) {
    let current = editor.current_finding();
    let view = FindingView {
        fix_key: keymap.editor.label(EditorAction::QuickFix),
        open_file: Some(&editor.file_name),
    };
    let mut content = ItemPage::new(padded(area).width);
    view.write_all(&mut content, &audit.findings, current);
    write_advice(&mut content.page, &audit.scores);

    let current_lines = current.and_then(|index| content.item_lines(index));
    let scroll = content.scroll_for(area, 0, current_lines);
    let cursor = current.map(|index| ItemCursor {
        index,
        emphasis: Emphasis::Focused,
    });
    content.draw(canvas, area, scroll, cursor, ClickTarget::EditorFinding);
}

/// Writes what would raise the scores next.
fn write_advice(page: &mut Page, scores: &Scores) {
    let mut gaps = scores.template_gaps();
    // That a skill is short gives its author nothing to do.
    gaps.retain(|gap| gap.advice() != CriterionId::LineCount.advice());
    gaps.truncate(MAX_ADVICE_PER_SCORE);
    let mut library_gaps = scores.library_gaps();
    library_gaps.retain(|own| !gaps.iter().any(|gap| own.id.counterpart() == Some(gap.id)));
    gaps.extend(library_gaps.into_iter().take(MAX_ADVICE_PER_SCORE));
    let mut said = FxHashSet::default();
    gaps.retain(|gap| said.insert(gap.advice()));
    if !gaps.is_empty() {
        page.heading("To raise the scores");
    }
    for gap in gaps {
        page.hang(
            Badge::of_mark(gap.mark).bullet(),
            Line::new(gap.advice(), Tone::Dim),
        );
    }
}
