//! What the editor hands back to the app.

use crate::report::Tone;
use crate::tui::dialogs::{Dialog, OpenDialog};
use crate::tui::effect::SideEffect;
use crate::tui::jobs::BackgroundJob;
use crate::tui::notice::Notice;

/// Something that the editor wants done outside its own state.
pub enum EditorRequest {
    Effect(SideEffect),
    Notify(Notice),
    ClearNotice,
    ShowDialog(OpenDialog),
    /// Closes the quick fixes if they are open, since the text that they fit is gone.
    WithdrawFixes,
    /// Holds keys back until the save has ended. What Esc means depends on whether it worked.
    HoldKeys,
    /// Forgets the keys that were held back, so that they cannot answer an unseen question.
    DropHeldKeys,
    Close,
}

impl EditorRequest {
    pub fn notify(tone: Tone, text: impl Into<String>) -> Self {
        Self::Notify(Notice::new(tone, text))
    }

    pub fn show(dialog: impl Dialog) -> Self {
        Self::ShowDialog(OpenDialog::new(dialog))
    }

    pub fn start(job: BackgroundJob) -> Self {
        Self::Effect(job.into())
    }
}
