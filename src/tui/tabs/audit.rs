//! The Audit tab: every finding, and every criterion of the two scores with its evidence.

use ratatui::layout::Rect;

use super::review_status::{current_review, write_review_status};
use super::tab::{DetailTab, TabContext};
use crate::audit::{Audit, Basis, Criterion, Scores};
use crate::catalog::Kind;
use crate::finding::{Finding, Rule};
use crate::report::{Badge, Line, Page, Tone, summary};
use crate::tui::context::AppContext;
use crate::tui::draw::{Canvas, ClickTarget, FindingView, ItemCursor, ItemPage, padded};
use crate::tui::jobs::{EntryDetail, FilePlace};
use crate::tui::keys::BrowserAction;

/// The evidence stands beside a criterion's label if it gets at least as much room.
const LABEL_WIDTH: usize = 32;

/// The findings and criteria, with a cursor.
#[derive(Default)]
pub struct AuditTab {
    cursor: usize,
    scroll: usize,
}

/// Something that the cursor can rest on.
#[derive(Clone, Copy)]
enum AuditItem<'a> {
    Finding(&'a Finding),
    Criterion(&'a Criterion),
}

impl AuditTab {
    pub fn selected_finding<'a>(&self, detail: &'a EntryDetail) -> Option<&'a Finding> {
        // The findings are the first items.
        detail.findings().get(self.cursor)
    }

    fn content(&self, width: u16, audit: &Audit, context: &TabContext) -> ItemPage {
        let mut content = ItemPage::new(width);
        write_summary(&mut content.page, context.detail, audit, context.app);

        let view = FindingView {
            fix_key: context.app.keymap.browser.label(BrowserAction::Fix),
            open_file: None,
        };
        view.write_all(&mut content, &audit.findings, Some(self.cursor));

        let template = audit.scores.shown_template(&context.detail.entry.name);
        self.write_scorecard(&mut content, template_heading(audit), template);
        self.write_scorecard(&mut content, library_heading(audit), &audit.scores.library);
        content
    }

    fn write_scorecard(&self, content: &mut ItemPage, heading: Line, criteria: &[Criterion]) {
        if criteria.is_empty() {
            return;
        }
        content.page.gap();
        content.page.hang(Line::default(), heading);
        for criterion in criteria {
            let is_selected = content.item_count() == self.cursor;
            content.add_item(|page| {
                write_criterion(page, criterion);
                if is_selected && criterion.falls_short() {
                    page.hang(
                        Line::new("  → ", Tone::Accent),
                        Line::plain(criterion.advice()),
                    );
                }
            });
        }
    }
}

impl DetailTab for AuditTab {
    fn hints(&self) -> &'static [BrowserAction] {
        &[
            BrowserAction::Open,
            BrowserAction::Fix,
            BrowserAction::Explain,
            BrowserAction::Acknowledge,
            BrowserAction::Review,
            BrowserAction::EditOutside,
            BrowserAction::Help,
            BrowserAction::Back,
        ]
    }

    fn move_by(&mut self, rows: isize, detail: &EntryDetail) {
        self.set_cursor(self.cursor.saturating_add_signed(rows), detail);
    }

    fn cursor(&self) -> Option<usize> {
        Some(self.cursor)
    }

    fn set_cursor(&mut self, item: usize, detail: &EntryDetail) {
        self.cursor = item.min(items(detail).len().saturating_sub(1));
    }

    fn edit_place(&self, main_file: String, detail: Option<&EntryDetail>) -> FilePlace {
        let Some(detail) = detail else {
            return FilePlace::at_line(main_file, 1);
        };
        match items(detail).get(self.cursor) {
            Some(AuditItem::Finding(finding)) if is_repaired_in_its_file(finding, detail) => {
                FilePlace::of_finding(finding)
            }
            Some(AuditItem::Criterion(criterion)) => {
                FilePlace::at_line(main_file, criterion.line.unwrap_or(1) as usize)
            }
            Some(AuditItem::Finding(_)) | None => FilePlace::at_line(main_file, 1),
        }
    }

    fn previewed_file<'a>(&self, _detail: &'a EntryDetail) -> Option<&'a str> {
        None
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &TabContext) {
        let Some(audit) = &context.detail.audit else {
            let reason = if context.detail.entry.kind() == Kind::Skill {
                "Auditing…"
            } else {
                "Only skills are audited."
            };
            canvas.line(padded(area), &Line::new(reason, Tone::Dim));
            return;
        };
        let content = self.content(padded(area).width, audit, context);
        let selected_lines = content.item_lines_with_preface(self.cursor);
        self.scroll = content.scroll_for(area, self.scroll, selected_lines);
        let cursor = ItemCursor {
            index: self.cursor,
            emphasis: context.emphasis,
        };
        content.draw(canvas, area, self.scroll, Some(cursor), ClickTarget::Item);
    }
}

/// The findings, then the template's criteria, then the library's, in the order they are drawn.
fn items(detail: &EntryDetail) -> Vec<AuditItem<'_>> {
    let Some(audit) = &detail.audit else {
        return Vec::new();
    };
    let findings = audit.findings.iter().map(AuditItem::Finding);
    let criteria = audit
        .scores
        .shown_template(&detail.entry.name)
        .iter()
        .chain(&audit.scores.library);
    findings.chain(criteria.map(AuditItem::Criterion)).collect()
}

/// An orphan is repaired by mentioning it in the main file, and only text can be edited.
fn is_repaired_in_its_file(finding: &Finding, detail: &EntryDetail) -> bool {
    let Some(skill) = &detail.skill else {
        return false;
    };
    finding.rule != Rule::OrphanFile && skill.document(&finding.file).is_some()
}

/// Writes the lines above the first finding.
fn write_summary(page: &mut Page, detail: &EntryDetail, audit: &Audit, context: &AppContext) {
    let mut parts = summary::count_parts(audit.counts());
    parts.insert(0, Line::new(detail.entry.full_name(), Tone::Strong));
    for row in Line::side_by_side(parts, page.width) {
        page.wrapped(row);
    }
    let review = current_review(detail, context);
    summary::render_security(page, audit, review, &detail.powers);
    write_house_rules(page, detail, context);
    write_review_status(page, detail, context);
    page.gap();
}

fn write_house_rules(page: &mut Page, detail: &EntryDetail, context: &AppContext) {
    let Some(auditor) = &context.scan.auditor else {
        return;
    };
    let Some(library) = auditor.index.library(&detail.entry) else {
        return;
    };
    if library.conventions.is_empty() {
        return;
    }
    let names: Vec<_> = library
        .conventions
        .iter()
        .map(ToString::to_string)
        .collect();
    let line = Line::plain(names.join(", "))
        .then(" (habits of its library, checked only there)", Tone::Dim);
    page.field("House rules", line);
}

fn template_heading(audit: &Audit) -> Line {
    let title = format!(
        "Template ~{}/{}  ",
        audit.scores.template_score(),
        Scores::TEMPLATE_MAX
    );
    let remark = format!(
        "{}. It describes a procedure; a reference skill may score low and be fine.",
        audit.scores.completeness()
    );
    Line::new(title, Tone::Heading).then(remark, Tone::Dim)
}

fn library_heading(audit: &Audit) -> Line {
    let title = format!(
        "Library ~{}/{}  ",
        audit.scores.library_score(),
        Scores::LIBRARY_MAX
    );
    Line::new(title, Tone::Heading).then("● 2 points, ◐ 1, ○ 0; ~ is an estimate.", Tone::Dim)
}

fn write_criterion(page: &mut Page, criterion: &Criterion) {
    let mark = Badge::of_mark(criterion.mark).bullet();
    let label = criterion.id.label();
    let basis = match criterion.basis {
        Basis::Fact => "",
        Basis::Estimate => "~ ",
        Basis::Judged => "judged: ",
    };
    let evidence = Line::new(format!("{basis}{}", criterion.evidence), Tone::Dim);
    if page.width >= LABEL_WIDTH * 2 {
        page.hang(mark.column(label, LABEL_WIDTH, Tone::Plain), evidence);
    } else {
        page.push(mark.then(label, Tone::Plain));
        page.hang(Line::plain("  "), evidence);
    }
}
