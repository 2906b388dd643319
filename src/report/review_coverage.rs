//! Says what a model review did, and what it left unchecked.

use super::line::Line;
use super::page::Page;
use super::tone::Tone;
use crate::review::Review;
use crate::text;

/// The four probes, and the pass that settles the scores' criteria.
const PASS_COUNT: usize = 5;

/// Writes a field for the review's tally, and one for each thing that it did not check.
pub fn render(page: &mut Page, review: &Review) {
    if !review.model.is_empty() {
        page.field("Review", Line::plain(tally(review)));
    }
    for gap in not_checked(review) {
        page.field("Not checked", Line::new(gap, Tone::Warning));
    }
}

/// One sentence on how many passes finished, and how much of the model's answer was discarded.
pub(super) fn tally(review: &Review) -> String {
    let done = review
        .outcomes
        .iter()
        .filter(|(_, failure)| failure.is_none())
        .count();
    format!(
        "{}: {done} of {PASS_COUNT} passes done, {} dropped as unverified, {} cut by the cap, {}",
        review.model,
        review.dropped,
        review.cut,
        text::count(review.reruns, "rerun")
    )
}

/// The passes that failed, and what the model was not shown. Passes in a row that failed for the
/// same reason share a line.
pub fn not_checked(review: &Review) -> Vec<String> {
    let mut failures = Vec::new();
    for (probe, failure) in &review.outcomes {
        if let Some(reason) = failure {
            failures.push((probe, reason));
        }
    }

    let mut lines = Vec::new();
    for group in failures.chunk_by(|(_, one), (_, next)| one == next) {
        let passes: Vec<String> = group.iter().map(|(probe, _)| probe.to_string()).collect();
        let (_, reason) = group[0];
        lines.push(format!("{}: {reason}", passes.join(", ")));
    }
    for part in &review.left_out {
        lines.push(format!("left out of {part}"));
    }
    lines
}
