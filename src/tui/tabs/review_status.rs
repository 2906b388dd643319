//! The lines at the top of the Audit tab that say how far the model review has come.

use std::collections::BTreeMap;

use crate::report::{Line, Page, Tone, review_coverage};
use crate::review::{PassProgress, Review, ReviewPass};
use crate::tui::context::{AppContext, ReviewState};
use crate::tui::jobs::EntryDetail;
use crate::tui::keys::BrowserAction;

const PASS_TITLE_WIDTH: usize = 26;

/// The finished review of the entry, unless its text has changed since.
pub fn current_review<'a>(detail: &EntryDetail, context: &'a AppContext) -> Option<&'a Review> {
    match context.reviews.get(&detail.entry.id()) {
        Some(ReviewState::Finished(review)) if !detail.is_review_stale => Some(review),
        _ => None,
    }
}

pub fn write_review_status(page: &mut Page, detail: &EntryDetail, context: &AppContext) {
    let key = context.keymap.browser.label(BrowserAction::Review);
    match context.reviews.get(&detail.entry.id()) {
        None => {
            let status = Line::new(format!("not checked; {key} asks a model"), Tone::Dim);
            page.field("Review", status);
        }
        Some(ReviewState::Running { passes, .. }) => {
            let status =
                Line::new("running", Tone::Accent).then(format!("; {key} cancels"), Tone::Dim);
            page.field("Review", status);
            write_passes(page, passes);
        }
        Some(ReviewState::Finished(_)) if detail.is_review_stale => {
            let status = Line::new("stale: the skill has changed", Tone::Warning)
                .then(format!("; {key} asks again"), Tone::Dim);
            page.field("Review", status);
        }
        Some(ReviewState::Finished(review)) => review_coverage::render(page, review),
    }
}

fn write_passes(page: &mut Page, passes: &BTreeMap<ReviewPass, PassProgress>) {
    for pass in ReviewPass::ALL {
        let (glyph, status) = match passes.get(&pass) {
            None | Some(PassProgress::Asking) => {
                (Line::new(" ◌ ", Tone::Dim), Line::new("asking", Tone::Dim))
            }
            Some(PassProgress::AskingAgain) => (
                Line::new(" ◌ ", Tone::Dim),
                Line::new("asking again", Tone::Dim),
            ),
            Some(PassProgress::Done) => {
                (Line::new(" ✓ ", Tone::Good), Line::new("done", Tone::Good))
            }
            Some(PassProgress::NotChecked(reason)) => (
                Line::new(" ✗ ", Tone::Warning),
                Line::new(reason, Tone::Warning),
            ),
        };
        page.hang(
            glyph.column(pass.title(), PASS_TITLE_WIDTH, Tone::Plain),
            status,
        );
    }
}
