//! A finding as the Audit tab and the editor list it.

use super::item_page::ItemPage;
use crate::finding::{Finding, Origin};
use crate::report::{Line, Page, Tone};

/// The width of a [`gutter_mark`], and of a blank on each side of the line number after it.
pub const GUTTER_WITHOUT_DIGITS: usize = 3;

/// How the findings of one list are written.
pub struct FindingView<'a> {
    /// The name of the key that offers the quick fixes.
    pub fix_key: String,
    /// The file that is open beside the list, which needs neither naming nor quoting.
    pub open_file: Option<&'a str>,
}

impl FindingView<'_> {
    /// Adds an item for each finding. Only the one with the index `selected` is written in full.
    pub fn write_all(&self, content: &mut ItemPage, findings: &[Finding], selected: Option<usize>) {
        for (index, finding) in findings.iter().enumerate() {
            if selected == Some(index) {
                content.add_item(|page| self.write_full(page, finding));
            } else {
                content.add_item(|page| self.write_short(page, finding));
            }
        }
    }

    /// Writes the title, and as much of the message as fits on one line.
    fn write_short(&self, page: &mut Page, finding: &Finding) {
        let start = page.lines.len();
        self.write_title(page, finding);
        let message = Line::plain("  ").then(&finding.message, Tone::Plain);
        page.push(message.fit(page.width));
        dim_if_acknowledged(&mut page.lines[start..], finding);
    }

    /// Writes the title, the whole message, the text that it is about, and the repair.
    fn write_full(&self, page: &mut Page, finding: &Finding) {
        let start = page.lines.len();
        self.write_title(page, finding);
        // The editor's pane may have few rows, so there the repair comes first.
        let is_in_editor = self.open_file.is_some();
        if is_in_editor {
            self.write_repair(page, finding);
        }
        page.hang(Line::plain("  "), Line::plain(&finding.message));
        if !is_in_editor {
            if finding.span.is_some() {
                page.push(quoted_evidence(finding, page.width));
            }
            self.write_repair(page, finding);
        }
        dim_if_acknowledged(&mut page.lines[start..], finding);
    }

    fn write_repair(&self, page: &mut Page, finding: &Finding) {
        let mut repair = Line::plain(&finding.repair);
        if finding.fix.is_some() {
            repair = repair.then(format!(" {} fixes it.", self.fix_key), Tone::Accent);
        }
        page.hang(Line::new("  → ", Tone::Accent), repair);
    }

    fn write_title(&self, page: &mut Page, finding: &Finding) {
        let severity = finding.severity;
        let glyph = Line::new(format!("{} ", severity.glyph()), severity.into());
        let mut title = Line::new(finding.rule.id(), Tone::Strong)
            .then(format!("  {}", self.place(finding)), Tone::Dim);
        if finding.acknowledged {
            title = title.then("  acknowledged", Tone::Accent);
        } else if finding.origin == Origin::Model {
            title = title.then("  by the model", Tone::Accent);
        }
        page.hang(glyph, title);
    }

    fn place(&self, finding: &Finding) -> String {
        if finding.file != self.open_file.unwrap_or_default() {
            return finding.place();
        }
        match finding.line() {
            Some(line) => format!("line {line}"),
            None => String::new(),
        }
    }
}

/// The line that a finding is about. Its start is cut so that the marked part is in view.
fn quoted_evidence(finding: &Finding, width: usize) -> Line {
    let text = &finding.evidence.text;
    let mark = finding.evidence.mark.clone();
    let before = text[..mark.start].trim_start();
    let cut = before.floor_char_boundary(before.len().saturating_sub(width / 2));
    let ellipsis = if cut > 0 { "…" } else { "" };
    Line::new("  │ ", Tone::Dim)
        .then(format!("{ellipsis}{}", &before[cut..]), Tone::Dim)
        .then(&text[mark.clone()], Tone::Match)
        .then(&text[mark.end..], Tone::Dim)
        .fit(width)
}

fn dim_if_acknowledged(lines: &mut [Line], finding: &Finding) {
    if finding.acknowledged {
        for line in lines {
            *line = std::mem::take(line).toned(Tone::Dim);
        }
    }
}

/// The cell to the left of a line number: the glyph of the line's finding, or a blank.
pub fn gutter_mark(finding: Option<&Finding>) -> Line {
    match finding {
        Some(finding) => Line::new(finding.severity.glyph(), finding.severity.into()),
        None => Line::plain(" "),
    }
}
