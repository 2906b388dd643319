//! Lists the keys, and explains the search, the scores and the marks.

use super::answer::DialogResponse;
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::report::{Line, Page, Tone};
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::{ActionKeys, KeyAction, KeyMode, Keymap};

const KEYS_PER_ACTION: usize = 2;
const KEY_COLUMN_WIDTH: usize = 17;

const SEARCH: &str = "Type a name, a few of its letters, what you want done, or a \"quoted phrase\". \
    Mix in filters, which Tab completes, and negate one with a leading -:";
const FILTERS: &str = "is:error is:warning is:changed is:duplicate is:drifted is:unused is:disabled \
    is:shadowed is:refused is:archived is:name-only is:user-only is:conditional \
    in:codex from:plugin format:tpmn rule:dead-link";
const SCORES: &str = "Findings are defects. The two scores are advice, after two published \
    checklists: Template asks for the shape of a procedure, Library for triggers, gotchas and \
    examples. The Audit tab has each criterion.";
const MARKS: &str = "✓ clean   ⚠ warnings   ✗ errors   · not audited yet   ↻ just changed   \
    ✎ unsaved draft   ~ an estimate\n\
    After a name: ◐ shadowed   ○ disabled   ✗ refused   – read by no installed host";

/// The help.
pub struct HelpDialog {
    /// Where it was opened. The keys that work there are listed first.
    pub opened_in: KeyMode,
}

impl Dialog for HelpDialog {
    fn title(&self) -> &'static str {
        "Help"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Medium
    }

    fn write(&self, content: &mut ItemPage, context: &AppContext) {
        let page = &mut content.page;
        let mut modes = [KeyMode::Browser, KeyMode::Reader, KeyMode::Editor];
        modes.sort_by_key(|mode| *mode != self.opened_in);
        for mode in modes {
            match mode {
                KeyMode::Browser => write_keys(page, "Keys", &context.keymap.browser),
                KeyMode::Reader => write_keys(page, "Keys in the reader", &context.keymap.reader),
                KeyMode::Editor => write_keys(page, "Keys in the editor", &context.keymap.editor),
            }
        }
        page.heading("Search");
        page.paragraph(1, SEARCH, Tone::Plain);
        page.paragraph(1, FILTERS, Tone::Code);
        page.heading("Scores");
        page.paragraph(1, SCORES, Tone::Plain);
        page.heading("Marks");
        page.paragraph(1, MARKS, Tone::Plain);
    }

    fn item_count(&self) -> usize {
        0
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::ScrollOnly
    }

    fn on_key(&mut self, _input: DialogInput, _context: &AppContext) -> DialogResponse {
        DialogResponse::Ignored
    }
}

fn write_keys<A: KeyAction>(page: &mut Page, heading: &str, keys: &ActionKeys<A>) {
    page.heading(heading);
    for &action in A::VARIANTS {
        let mut labels = keys.labels(action);
        labels.truncate(KEYS_PER_ACTION);
        let lead = Line::plain(" ").column(labels.join(" "), KEY_COLUMN_WIDTH, Tone::Accent);
        page.hang(lead, Line::plain(action.help()));
    }
}
