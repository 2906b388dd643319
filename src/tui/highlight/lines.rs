//! Turns a whole file into coloured lines, for the tabs that show one.

use super::code::paint_code;
use super::markdown::markdown_tones;
use crate::markdown::Document;
use crate::report::{Line, Tone};
use crate::text;

const MAX_CHARS_PER_LINE: usize = 4000;

/// Every line of `document`, coloured and with secrets masked. This is too slow for the thread
/// that draws.
pub fn highlighted_lines(document: &Document) -> Vec<Line> {
    let mut tones = markdown_tones(document);
    paint_code(&mut tones, document);
    // Masking keeps every byte in its place, so the tones still fit.
    let masked = text::mask(document.text());
    let mut lines = Vec::new();
    for index in 0..document.source.line_count() {
        let range = document.source.line_range(index);
        lines.push(toned_line(&masked[range.clone()], &tones[range]));
    }
    lines
}

/// `tones` has one tone for each byte of `whole`.
fn toned_line(whole: &str, tones: &[Tone]) -> Line {
    let shown = text::first_chars(whole, MAX_CHARS_PER_LINE);
    let mut line = Line::default();
    let mut start = 0;
    for run in tones[..shown.len()].chunk_by(|left, right| left == right) {
        let end = start + run.len();
        line = line.then(shown.get(start..end).unwrap_or_default(), run[0]);
        start = end;
    }
    if shown.len() < whole.len() {
        line = line.then("…", Tone::Dim);
    }
    line
}
