//! Says what a model review did, and what it left unchecked.

use super::line::Line;
use super::page::Page;
use super::tone::Tone;
use crate::review::Review;
use crate::text;

/// Writes a field for the review's totals, and one for each thing that it did not check.
pub fn render(page: &mut Page, review: &Review) {
    if let Some(totals) = totals(review) {
        page.field("Review", Line::plain(totals));
    }
    for gap in not_checked(review) {
        page.field("Not checked", Line::new(gap, Tone::Warning));
    }
}

/// One sentence on how many passes finished, and how much of the model's answer was discarded.
/// A review that never started has none.
pub(super) fn totals(review: &Review) -> Option<String> {
    let model = review.model_name.as_ref()?;
    let passes = review.passes.len();
    let done = passes - review.failures().count();
    Some(format!(
        "{model}: {done} of {passes} passes done, {} dropped as unverified, {} cut by the cap, {}",
        review.dropped,
        review.cut,
        text::count(review.reruns, "rerun")
    ))
}

/// The passes that failed, and what the model was not shown. Passes in a row that failed for the
/// same reason share a line.
pub fn not_checked(review: &Review) -> Vec<String> {
    let failures: Vec<_> = review.failures().collect();
    let mut lines = Vec::new();
    for group in failures.chunk_by(|(_, one), (_, next)| one == next) {
        let passes: Vec<String> = group.iter().map(|(pass, _)| pass.to_string()).collect();
        let (_, failure) = group[0];
        lines.push(format!("{}: {failure}", passes.join(", ")));
    }
    for part in &review.left_out {
        lines.push(format!("left out of {part}"));
    }
    lines
}
