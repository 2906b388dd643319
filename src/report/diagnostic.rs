//! One finding, as a compiler would print it:
//!
//! ```text
//! error[dead-link]: a.md does not exist
//!   --> skills/kettle/SKILL.md:7:5
//!  7 | [a](a.md)
//!    |     ^^^^
//!    = Add the file, or remove the link.
//! ```

use super::audit_run::LocatedFinding;
use super::line::Line;
use super::page::Page;
use super::tone::Tone;
use crate::config::Environment;
use crate::finding::{Finding, Origin, Severity};
use crate::text::{self, Excerpt};

/// However narrow the page, a quoted line gets this many cells.
const MIN_QUOTE_WIDTH: usize = 20;

/// A quoted line loses its start unless this many cells are left for the marked part.
const MIN_MARK_WIDTH: usize = 12;

/// Writes the finding, with a blank line above it.
pub(super) fn render(page: &mut Page, located: &LocatedFinding, environment: &Environment) {
    let finding = located.finding;
    let line_number = finding.line().map(|line| line.to_string());
    let digits = line_number.as_ref().map_or(1, String::len);
    let margin = " ".repeat(digits + 1);

    page.gap();
    page.push(headline(finding));
    let arrow = Line::new(format!("{margin}--> "), Tone::Dim);
    page.push(arrow.then(location(located, environment), Tone::Plain));
    if let Some(line_number) = &line_number {
        render_quote(page, finding, line_number);
    }
    page.push(Line::new(format!("{margin} = "), Tone::Dim).then(&finding.repair, Tone::Plain));
}

fn headline(finding: &Finding) -> Line {
    let label = format!("{}[{}]", finding.severity, finding.rule.id());
    let remark = if finding.acknowledged {
        " (acknowledged)".to_owned()
    } else if finding.origin == Origin::Model {
        format!(" (model, {})", finding.code.unwrap_or_default())
    } else {
        String::new()
    };
    Line::new(label, tone_of(finding))
        .then(format!(": {}", finding.message), Tone::Strong)
        .then(remark, Tone::Dim)
}

/// The tone of the label and the carets. They are never dim, since the eye looks for them first.
fn tone_of(finding: &Finding) -> Tone {
    if finding.severity == Severity::Note || finding.acknowledged {
        Tone::Accent
    } else {
        finding.severity.into()
    }
}

/// `path:line:column`, which editors and terminals can open.
fn location(located: &LocatedFinding, environment: &Environment) -> String {
    let path = environment.shorten(&located.path);
    let path = path.trim_start_matches("./");
    match located.finding.span {
        Some(span) => format!("{path}:{}:{}", span.start.line, span.start.column),
        None => path.to_owned(),
    }
}

/// Writes the offending line, and carets under the part that matters.
fn render_quote(page: &mut Page, finding: &Finding, line_number: &str) {
    let Excerpt { text, mark } = &finding.evidence;
    let gutter = Line::new(format!(" {line_number} | "), Tone::Dim);
    let room = page.width.saturating_sub(gutter.width());
    let room = room.max(MIN_QUOTE_WIDTH);
    let start = first_shown_byte(&finding.evidence, room);
    page.push(gutter.join(Line::plain(&text[start..]).fit(room)));

    let indent = shown_width(&text[start..mark.start]);
    let carets = shown_width(&text[mark.clone()])
        .min(room.saturating_sub(indent))
        .max(1);
    let no_number = " ".repeat(line_number.len());
    let lead = Line::new(format!(" {no_number} | {}", " ".repeat(indent)), Tone::Dim);
    page.push(lead.then("^".repeat(carets), tone_of(finding)));
}

/// Where to start quoting, so that the marked part is in view within `room` cells.
fn first_shown_byte(evidence: &Excerpt, room: usize) -> usize {
    let Excerpt { text, mark } = evidence;
    if shown_width(&text[..mark.start]) + MIN_MARK_WIDTH <= room {
        return 0;
    }
    text.floor_char_boundary(mark.start.saturating_sub(room / 3))
}

/// The cells that `text` takes once its hidden characters are drawn as marks.
fn shown_width(text: &str) -> usize {
    text::width(&text::visible(text))
}
