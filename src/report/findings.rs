//! Findings as a compiler would print them, and the scores.

use std::path::Path;

use super::card::field_line;
use super::{Audited, Line, Page, Run, Tone, counts_in_words};
use crate::audit::{Audit, Basis, Criterion, Mark, Scores, SecurityVerdict};
use crate::config::Environment;
use crate::finding::{Counts, Finding, Origin, Severity};
use crate::review::Review;
use crate::text;

pub fn render(page: &mut Page, run: &Run, environment: &Environment) {
    let is_single = run.skills.len() == 1;
    for (path, finding) in run.located() {
        diagnostic(page, finding, &path, environment);
    }
    page.gap();
    let name_width = run
        .skills
        .iter()
        .map(|skill| text::width(&skill.entry.full_name()))
        .max()
        .unwrap_or(0)
        .min(48);
    for Audited {
        entry,
        audit,
        review,
    } in &run.skills
    {
        let (glyph, tone) = status(audit.counts());
        if is_single {
            page.push(Line::new(format!("{glyph} "), tone).then(entry.full_name(), Tone::Strong));
            scores(page, &audit.scores);
            field_line(page, "Security", security(audit, review.as_ref()));
        } else {
            let Scores { template, .. } = &audit.scores;
            let (score, state) = (
                audit.scores.template_score(),
                audit.scores.state().to_string().to_lowercase(),
            );
            let scores = if template.is_empty() {
                String::new()
            } else {
                format!(
                    "  template ~{score:>2}/12 {state:<15}  library ~{:>2}/14",
                    audit.scores.library_score()
                )
            };
            let line = Line::new(format!("{glyph} "), tone)
                .column(entry.full_name(), name_width, Tone::Strong)
                .then(scores, Tone::Plain);
            page.push(if audit.security == SecurityVerdict::Safe {
                line
            } else {
                line.then("  ", Tone::Plain)
                    .join(security(audit, review.as_ref()))
            });
        }
        review.iter().for_each(|review| review_lines(page, review));
    }
    page.gap();
    let hidden = if run.baselined > 0 {
        format!("; {} in the baseline", run.baselined)
    } else {
        String::new()
    };
    page.push(Line::new(
        format!(
            "{}: {}{hidden}",
            text::count(run.skills.len(), "skill"),
            counts_in_words(run.counts())
        ),
        Tone::Strong,
    ));
    page.hang(Line::default(), Line::new("Scores marked ~ are estimates, and the security check is a pattern scan. `skilltop rules ID` explains a rule.", Tone::Dim));
}

pub fn diagnostic(page: &mut Page, finding: &Finding, path: &Path, environment: &Environment) {
    let tone = if finding.severity == Severity::Note || finding.acknowledged {
        Tone::Accent
    } else {
        finding.severity.into()
    };
    let remark = match (finding.acknowledged, finding.origin) {
        (true, _) => " (acknowledged)".to_owned(),
        (_, Origin::Model) => format!(" (model, {})", finding.code.unwrap_or_default()),
        _ => String::new(),
    };
    page.gap();
    page.push(
        Line::new(format!("{}[{}]", finding.severity, finding.rule.id()), tone)
            .then(format!(": {}", finding.message), Tone::Strong)
            .then(remark, Tone::Dim),
    );
    let place = environment
        .shorten(path)
        .trim_start_matches("./")
        .to_owned();
    let number = finding
        .line()
        .map(|line| line.to_string())
        .unwrap_or_default();
    let margin = " ".repeat(number.len().max(1) + 1);
    let position = finding
        .span
        .map(|span| format!(":{}:{}", span.start.line, span.start.column))
        .unwrap_or_default();
    page.push(Line::new(format!("{margin}--> "), Tone::Dim).then(place + &position, Tone::Plain));
    if finding.span.is_some() {
        let (text, mark) = (&finding.evidence.text, &finding.evidence.mark);
        let cells = |part: &str| text::width(&text::visible(part));
        // The marked part stays in view when the line is longer than the screen.
        let room = page.width.saturating_sub(margin.len() + 3).max(20);
        let start = if cells(&text[..mark.start]) + 12 > room {
            text.floor_char_boundary(mark.start.saturating_sub(room / 3))
        } else {
            0
        };
        let indent = cells(&text[start..mark.start]);
        page.push(
            Line::new(format!(" {number} | "), Tone::Dim)
                .join(Line::plain(&text[start..]).fit(room)),
        );
        let carets = "^".repeat(
            cells(&text[mark.clone()])
                .min(room.saturating_sub(indent))
                .max(1),
        );
        page.push(
            Line::new(format!("{margin} | {}", " ".repeat(indent)), Tone::Dim).then(carets, tone),
        );
    }
    page.push(Line::new(format!("{margin} = "), Tone::Dim).then(&finding.repair, Tone::Plain));
}

pub fn status(counts: Counts) -> (&'static str, Tone) {
    counts
        .worst()
        .map_or(("✓", Tone::Good), |worst| (worst.glyph(), worst.into()))
}

/// `✗ 1 error  ⚠ 2 warnings`, or that there are none.
pub fn counts_line(counts: Counts) -> Line {
    let parts = [
        (Severity::Error, counts.errors),
        (Severity::Warning, counts.warnings),
        (Severity::Note, counts.notes),
    ];
    let start = if counts.worst().is_none() {
        Line::new("✓ no defects  ", Tone::Good)
    } else {
        Line::default()
    };
    let present = parts.into_iter().filter(|(_, count)| *count > 0);
    present.fold(start, |line, (severity, count)| {
        line.then(
            format!(
                "{} {}  ",
                severity.glyph(),
                text::count(count, &severity.to_string())
            ),
            severity.into(),
        )
    })
}

/// The counts, both scores and the worst findings.
pub fn summary(page: &mut Page, audit: &Audit) {
    const SHOWN: usize = 3;
    field_line(page, "Audit", counts_line(audit.counts()));
    scores(page, &audit.scores);
    if audit.security != SecurityVerdict::Safe {
        field_line(page, "Security", security(audit, None));
    }
    let marked: Vec<_> = audit
        .findings
        .iter()
        .filter(|finding| finding.needs_attention())
        .collect();
    for finding in marked.iter().take(SHOWN) {
        let place = if finding.message.contains(&finding.place()) {
            String::new()
        } else {
            finding.place() + "  "
        };
        let body = Line::new(place, Tone::Dim).then(&finding.message, Tone::Plain);
        page.hang(
            Line::new(
                format!(" {} ", finding.severity.glyph()),
                finding.severity.into(),
            ),
            body.fit((page.width.saturating_sub(12) * 2).max(100)),
        );
    }
    if marked.len() > SHOWN {
        page.push(Line::new(
            format!("   and {} more in the Audit tab", marked.len() - SHOWN),
            Tone::Dim,
        ));
    }
}

pub fn score_tone(score: u8, max: u8) -> Tone {
    if score * 7 >= max * 5 {
        Tone::Good
    } else {
        Tone::Accent
    }
}

pub fn scores(page: &mut Page, scores: &Scores) {
    let rows = [
        (
            "Template",
            &scores.template,
            scores.template_score(),
            Scores::TEMPLATE_MAX,
            scores.template_summary(),
        ),
        (
            "Library",
            &scores.library,
            scores.library_score(),
            Scores::LIBRARY_MAX,
            scores.library_summary(),
        ),
    ];
    for (label, criteria, score, max, words) in rows.into_iter().filter(|row| !row.1.is_empty()) {
        let is_estimate = criteria.iter().any(|criterion| {
            criterion.basis == Basis::Estimate && criterion.mark != Mark::NotApplicable
        });
        let scale = if page.width < 56 { 2 } else { 1 };
        let figure = format!(
            "{:>7}  ",
            format!("{}{score}/{max}", if is_estimate { "~" } else { "" })
        );
        let bar = Line::default()
            .bar(
                score.into(),
                max.into(),
                (max / scale).into(),
                score_tone(score, max),
            )
            .then(
                " ".repeat(((Scores::LIBRARY_MAX - max) / scale).into()),
                Tone::Plain,
            );
        field_line(
            page,
            label,
            bar.then(figure, Tone::Strong).then(words, Tone::Dim),
        );
    }
}

pub fn security(audit: &Audit, review: Option<&Review>) -> Line {
    let tone = match audit.security {
        SecurityVerdict::Safe => Tone::Good,
        SecurityVerdict::Review => Tone::Warning,
        SecurityVerdict::Blocked => Tone::Error,
    };
    let method = if review.is_some_and(Review::has_judged_intent) {
        " (pattern scan, and a model's reading)"
    } else {
        " (pattern scan only)"
    };
    Line::new(audit.security.words(), tone).then(method, Tone::Dim)
}

/// What a review did and did not do.
pub fn review_lines(page: &mut Page, review: &Review) {
    if !review.model.is_empty() {
        field_line(page, "Review", Line::plain(review_tally(review)));
    }
    for line in not_checked(review) {
        field_line(page, "Not checked", Line::new(line, Tone::Warning));
    }
}

pub fn review_tally(review: &Review) -> String {
    let done = review
        .outcomes
        .iter()
        .filter(|(_, failure)| failure.is_none())
        .count();
    let reruns = text::count(review.reruns, "rerun");
    format!(
        "{}: {done} of 5 passes done, {} dropped as unverified, {} cut by the cap, {reruns}",
        review.model, review.dropped, review.cut
    )
}

/// The passes that failed, each reason once, and what the model was not shown.
pub fn not_checked(review: &Review) -> Vec<String> {
    let failed: Vec<_> = review
        .outcomes
        .iter()
        .filter_map(|(probe, failure)| Some((probe.to_string(), failure.as_ref()?)))
        .collect();
    let groups = failed.chunk_by(|a, b| a.1 == b.1).map(|group| {
        format!(
            "{}: {}",
            group.iter().map(|it| &*it.0).collect::<Vec<_>>().join(", "),
            group[0].1
        )
    });
    groups
        .chain(
            review
                .left_out
                .iter()
                .map(|part| format!("left out of {part}")),
        )
        .collect()
}

pub fn mark_glyph(criterion: &Criterion) -> (&'static str, Tone) {
    match criterion.mark {
        Mark::Met => ("●", Tone::Good),
        Mark::Partial => ("◐", Tone::Warning),
        Mark::Missing => ("○", Tone::Error),
        Mark::NotApplicable => ("–", Tone::Dim),
        Mark::NotChecked => ("?", Tone::Dim),
    }
}
