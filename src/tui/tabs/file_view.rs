//! A file with line numbers and the marks of its findings, for the Source and Files tabs.

use ratatui::layout::Rect;

use crate::finding::Finding;
use crate::report::{Line, Page, Tone};
use crate::tui::draw::{Canvas, GUTTER_WITHOUT_DIGITS, gutter_mark, padded};
use crate::tui::jobs::{EntryDetail, FilePreview};

const NARROWEST_TEXT: usize = 8;

/// Draws a file from the line with the index `scroll`, or from an earlier one if the area would be
/// left part empty. Returns the index that it started from.
pub fn draw_file(
    canvas: &mut Canvas,
    area: Rect,
    preview: &FilePreview,
    detail: &EntryDetail,
    scroll: usize,
) -> usize {
    let height = usize::from(area.height);
    let digits = preview.lines.len().to_string().len();
    let gutter_width = digits + GUTTER_WITHOUT_DIGITS;
    let text_width = usize::from(area.width)
        .saturating_sub(gutter_width + 1)
        .max(NARROWEST_TEXT);
    let scroll = scroll.min(start_of_last_page(&preview.lines, text_width, height));

    let findings = findings_in(preview, detail);
    let mut page = Page::new(gutter_width + text_width);
    for (index, line) in preview.lines.iter().enumerate().skip(scroll).take(height) {
        let number = index + 1;
        let finding = findings
            .iter()
            .find(|finding| finding.line() == Some(number));
        let gutter = gutter_mark(finding.copied()).then(format!(" {number:>digits$} "), Tone::Dim);
        page.hang(gutter, line.clone());
    }
    canvas.lines(area, &page.lines);
    scroll
}

/// The index of the first line from which all the rest fit into `height` rows when wrapped.
fn start_of_last_page(lines: &[Line], width: usize, height: usize) -> usize {
    let mut rows = 0;
    for (index, line) in lines.iter().enumerate().rev() {
        rows += line.wrap(width).len();
        if rows > height {
            // A last line that is taller than the area is still shown.
            return (index + 1).min(lines.len() - 1);
        }
    }
    0
}

fn findings_in<'a>(preview: &FilePreview, detail: &'a EntryDetail) -> Vec<&'a Finding> {
    // For a moment after the selection moves, the preview is still the previous entry's.
    if preview.id != detail.entry.id() {
        return Vec::new();
    }
    detail
        .findings()
        .iter()
        .filter(|finding| finding.file == preview.name && !finding.acknowledged)
        .collect()
}

/// Says why an entry has no file. For a skill that could not be read, its first finding says so.
pub fn draw_missing_file(canvas: &mut Canvas, area: Rect, detail: &EntryDetail) {
    let reason = match detail.findings().first() {
        Some(finding) => &finding.message,
        None => "This has no file to show.",
    };
    let mut page = Page::new(padded(area).width.into());
    page.paragraph(0, reason, Tone::Dim);
    canvas.lines(padded(area), &page.lines);
}
