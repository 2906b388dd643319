//! An audit in a few lines: its counts, its scores and its security verdict.

use super::badge::Badge;
use super::line::Line;
use super::page::Page;
use super::powers;
use super::tone::Tone;
use crate::audit::{Audit, Basis, Criterion, Mark, Scores, SecurityVerdict};
use crate::finding::{Counts, Finding, Severity};
use crate::powers::Powers;
use crate::review::Review;
use crate::text;

/// How many findings a card names.
const MAX_FINDINGS: usize = 3;

/// On a page narrower than this, one cell of a score's bar stands for two points.
const FULL_BAR_MIN_WIDTH: usize = 56;

/// Writes the counts, both scores and the worst findings, as the browser's card shows them.
pub(super) fn render(page: &mut Page, audit: &Audit) {
    page.field_of_parts("Audit", count_parts(audit.counts()));
    render_scores(page, &audit.scores);
    if audit.security != SecurityVerdict::Safe {
        page.field("Security", verdict_line(audit.security, None));
    }

    let defects: Vec<&Finding> = audit
        .findings
        .iter()
        .filter(|finding| finding.needs_attention())
        .collect();
    for finding in defects.iter().take(MAX_FINDINGS) {
        render_brief_finding(page, finding);
    }
    if defects.len() > MAX_FINDINGS {
        let more = defects.len() - MAX_FINDINGS;
        let pointer = format!("   and {more} more in the Audit tab");
        page.push(Line::new(pointer, Tone::Dim));
    }
}

/// Writes a finding's place and message, cut to about two rows.
fn render_brief_finding(page: &mut Page, finding: &Finding) {
    /// What each row loses to the bullet and to wrapping.
    const ROW_SLACK: usize = 12;
    const MIN_CELLS: usize = 100;

    let mut body = Line::default();
    // A finding about a whole file needs no place: its message names any file but SKILL.md.
    if finding.span.is_some() {
        body = body.then(format!("{}  ", finding.place()), Tone::Dim);
    }
    let two_rows = page.width.saturating_sub(ROW_SLACK) * 2;
    let body = body
        .then(&finding.message, Tone::Plain)
        .fit(two_rows.max(MIN_CELLS));
    page.hang(Badge::of_severity(finding.severity).indented_bullet(), body);
}

/// `1 error, 2 warnings, 0 notes`.
pub(super) fn counts_in_words(counts: Counts) -> String {
    format!(
        "{}, {}, {}",
        text::count(counts.errors, "error"),
        text::count(counts.warnings, "warning"),
        text::count(counts.notes, "note")
    )
}

/// `✗ 1 error  ⚠ 2 warnings`, or `✓ no defects`.
pub fn counts_line(counts: Counts) -> Line {
    let parts = count_parts(counts).into_iter();
    parts.fold(Line::default(), |line, part| {
        line.join(part).join(Line::indent(2))
    })
}

pub fn count_parts(counts: Counts) -> Vec<Line> {
    let mut parts = Vec::new();
    if counts.worst().is_none() {
        parts.push(Line::new("✓ no defects", Tone::Good));
    }
    for (severity, count) in [
        (Severity::Error, counts.errors),
        (Severity::Warning, counts.warnings),
        (Severity::Note, counts.notes),
    ] {
        if count > 0 {
            let words = text::count(count, &severity.to_string());
            parts.push(Line::new(
                format!("{} {words}", severity.glyph()),
                severity.into(),
            ));
        }
    }
    parts
}

/// Writes the security verdict, and what the skill may do. The patterns alone never call a skill
/// safe, and neither does a model's reading if the skill has powers.
pub fn render_security(page: &mut Page, audit: &Audit, review: Option<&Review>, may: &Powers) {
    let brief = powers::in_brief(may);
    let is_vouched_for = brief.is_none() && review.is_some_and(Review::has_judged_intent);
    if audit.security == SecurityVerdict::Safe && !is_vouched_for {
        page.field("Security", unmatched_line(&audit.findings));
    } else {
        page.field("Security", verdict_line(audit.security, review));
    }
    if let Some(brief) = brief {
        page.field("May", brief);
    }
}

/// What stands in place of the verdict "safe".
pub(super) fn unmatched_line<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Line {
    let mut findings = findings.into_iter();
    let words = if findings.any(|finding| finding.risk.is_some()) {
        "no pattern matched that needs a review"
    } else {
        "no pattern matched"
    };
    Line::plain(words).then(" (no proof of safety)", Tone::Dim)
}

/// The security verdict, and how it was reached.
pub(super) fn verdict_line(verdict: SecurityVerdict, review: Option<&Review>) -> Line {
    let tone = match verdict {
        SecurityVerdict::Safe => Tone::Good,
        SecurityVerdict::Review => Tone::Warning,
        SecurityVerdict::Blocked => Tone::Error,
    };
    let method = if review.is_some_and(Review::has_judged_intent) {
        " (pattern scan, and a model's reading)"
    } else {
        " (pattern scan only)"
    };
    Line::new(verdict.words(), tone).then(method, Tone::Dim)
}

/// The tone of a score. Five sevenths of the maximum, which is 10 of 14, is good.
pub fn score_tone(score: u8, max: u8) -> Tone {
    if score * 7 >= max * 5 {
        Tone::Good
    } else {
        Tone::Accent
    }
}

/// Writes a field with a bar for each score that the skill has.
pub(super) fn render_scores(page: &mut Page, scores: &Scores) {
    let template = ScoreField {
        label: "Template",
        criteria: &scores.template,
        score: scores.template_score(),
        max: Scores::TEMPLATE_MAX,
        summary: scores.template_summary(),
    };
    template.render(page);

    let library = ScoreField {
        label: "Library",
        criteria: &scores.library,
        score: scores.library_score(),
        max: Scores::LIBRARY_MAX,
        summary: scores.library_summary(),
    };
    library.render(page);
}

/// One score, as it is shown: `Template  █████████░░░  ~9/12  no output format`.
struct ScoreField<'a> {
    label: &'static str,
    /// Empty if the skill could not be scored.
    criteria: &'a [Criterion],
    score: u8,
    max: u8,
    summary: String,
}

impl ScoreField<'_> {
    fn render(&self, page: &mut Page) {
        if self.criteria.is_empty() {
            return;
        }
        let tilde = if self.is_estimate() { "~" } else { "" };
        let figure = format!("{tilde}{}/{}", self.score, self.max);
        let value = self
            .bar(page.width)
            .then(format!("{figure:>7}  "), Tone::Strong)
            .then(&self.summary, Tone::Dim);
        page.field(self.label, value);
    }

    /// The bar, padded to the length of the longest so that the figures line up.
    fn bar(&self, page_width: usize) -> Line {
        let points_per_cell = if page_width < FULL_BAR_MIN_WIDTH {
            2
        } else {
            1
        };
        let cells = self.max / points_per_cell;
        let padding = (Scores::LIBRARY_MAX - self.max) / points_per_cell;
        let tone = score_tone(self.score, self.max);
        Line::default()
            .bar(self.score.into(), self.max.into(), cells.into(), tone)
            .join(Line::indent(padding.into()))
    }

    fn is_estimate(&self) -> bool {
        self.criteria.iter().any(|criterion| {
            criterion.basis == Basis::Estimate && criterion.mark != Mark::NotApplicable
        })
    }
}
