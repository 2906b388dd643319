//! Says what a model review would send and where, and asks before anything is sent.

use super::answer::{DialogAnswer, DialogResponse};
use super::choice::Choice;
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::report::Tone;
use crate::text;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::jobs::PlannedReview;
use crate::tui::keys::Keymap;

const SEND: Choice = Choice::new('y', "send");

/// How many of the parts that were too long to send are named.
const MAX_LEFT_OUT: usize = 5;

/// The question whether to run this review.
pub struct ReviewConsentDialog(pub PlannedReview);

impl ReviewConsentDialog {
    fn explanation(&self) -> String {
        let PlannedReview { plan, cost, .. } = &self.0;
        if cost.requests == 0 {
            return "Every answer is in the cache, so nothing will be sent.".to_owned();
        }
        let mut explanation = format!(
            "The text of this skill, its bundled files, its findings and its siblings' \
             descriptions will go to {}.\n\n\
             {}, about {} tokens in all. Secrets that are recognised are masked.",
            plan.model.destination(),
            text::count(cost.requests, "request"),
            text::short_count(cost.tokens),
        );
        for part in plan.left_out.iter().take(MAX_LEFT_OUT) {
            explanation += &format!("\nLeft out of {part}");
        }
        explanation
    }
}

impl Dialog for ReviewConsentDialog {
    fn title(&self) -> &'static str {
        "Ask a model for a review?"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Narrow
    }

    fn write(&self, content: &mut ItemPage, _context: &AppContext) {
        content.page.paragraph(0, &self.explanation(), Tone::Plain);
    }

    fn item_count(&self) -> usize {
        0
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::Choices(&[SEND])
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        SEND.confirm(input.key, DialogAnswer::StartReview(self.0.clone()))
    }
}
