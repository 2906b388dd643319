//! Copies text, and says truthfully how that went.

use super::state::App;
use crate::report::Tone;
use crate::text;
use crate::tui::effect::SideEffect;
use crate::tui::message::CopyOutcome;

impl App {
    /// Copies `text` to the clipboard, or says that there is nothing to copy.
    pub(super) fn copy(&mut self, text: Option<String>) {
        let Some(text) = text else {
            self.notify(Tone::Dim, "Nothing to copy here");
            return;
        };
        // A line break in a name would make a shell run what is pasted into it.
        let safe = text::visible(&text).into_owned();
        self.effects.push(SideEffect::CopyToClipboard(safe));
    }

    pub(super) fn copy_lines(&mut self, lines: &str) {
        let safe = lines
            .lines()
            .map(|line| format!("{}\n", text::visible(line)));
        self.effects
            .push(SideEffect::CopyToClipboard(safe.collect()));
    }

    pub(super) fn on_copied(&mut self, copied: &str, outcome: CopyOutcome) {
        let text = match copied.lines().count() {
            0 | 1 => copied.to_owned(),
            lines => text::count(lines, "line"),
        };
        match outcome {
            CopyOutcome::ProgramFailed(program) => {
                let warning = format!("{program} failed, so only the terminal was asked to copy");
                self.notify(Tone::Warning, warning);
            }
            // The editor's selection may be pages long, and its own paste works in any case.
            _ if self.is_editing() => {}
            CopyOutcome::Copied => self.notify(Tone::Good, format!("Copied {text}")),
            CopyOutcome::LeftToTerminal => {
                self.notify(Tone::Accent, format!("Asked the terminal to copy {text}"));
            }
        }
    }
}
