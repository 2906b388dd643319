//! The audit of the editor's text, which always lags a little behind the typing.

use crate::audit::{Audit, Tally};
use crate::finding::Finding;
use crate::search::triggers::SkillTrial;
use crate::skill::Skill;
use crate::tui::jobs::BufferAudit;

/// The newest audit of the text, and the record of which has been asked for.
#[derive(Default)]
pub struct LiveAudit {
    pub audit: Option<Audit>,
    pub trial: Option<SkillTrial>,
    /// The counts and scores of the first audit, to show how they have changed since.
    pub when_opened: Option<Tally>,
    /// The revision of the text that `audit` is of.
    pub audited_revision: Option<u64>,
    /// The revision that was last sent to be audited, or `None` if it must be sent again.
    pub requested_revision: Option<u64>,
    /// The skill's files, kept so that a keystroke does not read them again.
    pub on_disk: Option<Skill>,
}

impl LiveAudit {
    /// Makes the next frame ask for an audit even though the text is the same.
    pub fn mark_stale(&mut self) {
        self.requested_revision = None;
    }

    pub fn accept(&mut self, result: BufferAudit) {
        if self.when_opened.is_none() {
            self.when_opened = result.audit.as_ref().map(Audit::tally);
        }
        self.audit = result.audit;
        self.trial = result.trial;
        self.audited_revision = Some(result.revision);
        self.on_disk = Some(result.on_disk);
    }

    /// The findings in all the skill's files, worst first.
    pub fn findings(&self) -> &[Finding] {
        self.audit.as_ref().map_or(&[], |audit| &audit.findings)
    }
}
