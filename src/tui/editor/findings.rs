//! Going from finding to finding in the editor, and applying their quick fixes.

use super::request::EditorRequest;
use super::state::Editor;
use crate::audit::CombinedFixes;
use crate::edit::{EditBuffer, SaveEncoding};
use crate::finding::{Finding, Fix};
use crate::report::Tone;
use crate::text::Position;
use crate::tui::context::AppContext;
use crate::tui::dialogs::{FixOffer, FixesDialog, OpenDialog};
use crate::tui::jobs::FilePlace;
use crate::tui::keys::EditorAction;

/// Each offer needs a diff of the whole file.
const MAX_OFFERS: usize = 50;

/// Which way to go through the file.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

/// A place for the cursor. Findings at the same position are ordered by their index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CursorStop {
    position: Position,
    finding: Option<usize>,
}

impl Editor {
    /// The unacknowledged findings in this file, each with its index in the audit.
    pub(super) fn own_findings(&self) -> impl Iterator<Item = (usize, &Finding)> {
        let findings = self.live_audit.findings().iter().enumerate();
        findings.filter(|(_, finding)| finding.file == self.file_name && !finding.acknowledged)
    }

    /// The index of the finding that was jumped to, or else of the worst on the cursor's line.
    pub(super) fn current_finding(&self) -> Option<usize> {
        if self.visited_finding.is_some() {
            return self.visited_finding;
        }
        let line = self.text.position().line;
        let (index, _) = self
            .own_findings()
            .find(|(_, finding)| finding.line() == Some(line))?;
        Some(index)
    }

    /// Selects the finding with this index in the audit, and goes to it if it is in this file.
    pub fn on_finding_clicked(&mut self, clicked: usize) {
        let finding = self.own_findings().find(|(index, _)| *index == clicked);
        if let Some(span) = finding.and_then(|(_, finding)| finding.span) {
            self.text.jump_to(span.start);
        }
        self.visited_finding = Some(clicked);
    }

    /// Goes to the nearest finding in `direction`, and on from the other end after the last.
    pub(super) fn go_to_finding(&mut self, direction: Direction) -> Vec<EditorRequest> {
        let next = self.next_stop(direction);
        if let Some(stop) = next {
            self.text.jump_to(stop.position);
            self.visited_finding = stop.finding;
        }
        let elsewhere = self.count_findings_in_other_files();
        if elsewhere > 0 {
            let advice = "leave, then Enter on one in the Audit tab";
            let message = format!("{elsewhere} more in other files: {advice}");
            vec![EditorRequest::notify(Tone::Accent, message)]
        } else if next.is_none() {
            vec![EditorRequest::notify(
                Tone::Good,
                "No findings in this file",
            )]
        } else {
            Vec::new()
        }
    }

    fn next_stop(&self, direction: Direction) -> Option<CursorStop> {
        let mut stops = Vec::new();
        for (index, finding) in self.own_findings() {
            stops.push(CursorStop {
                position: FilePlace::of_finding(finding).position,
                finding: Some(index),
            });
        }
        stops.sort();
        let here = CursorStop {
            position: self.text.position(),
            finding: self.visited_finding,
        };
        let next = match direction {
            Direction::Forwards => stops.iter().find(|stop| **stop > here).or(stops.first()),
            Direction::Backwards => stops.iter().rfind(|stop| **stop < here).or(stops.last()),
        };
        next.copied()
    }

    fn count_findings_in_other_files(&self) -> usize {
        let findings = self.live_audit.findings().iter();
        findings
            .filter(|finding| finding.file != self.file_name)
            .filter(|finding| finding.needs_attention() && finding.span.is_some())
            .count()
    }

    /// Shows the quick fixes if the user has asked for them and the audit is of the present text.
    pub fn offer_fixes_if_ready(&mut self) -> Vec<EditorRequest> {
        let is_audit_current = self.live_audit.audited_revision == Some(self.text.revision());
        if !self.wants_fixes || !is_audit_current {
            return Vec::new();
        }
        self.wants_fixes = false;
        match self.lock {
            Some(lock) => vec![lock.warning()],
            None => vec![self.offer_fixes()],
        }
    }

    fn offer_fixes(&self) -> EditorRequest {
        let current = self.current_finding();
        let mut offers = Vec::new();
        let mut cursor = 0;
        for (index, finding) in self.own_findings() {
            if offers.len() == MAX_OFFERS {
                break;
            }
            if let Some(offer) = FixOffer::new(finding, &self.parsed.document.source) {
                if current == Some(index) {
                    cursor = offers.len();
                }
                offers.push(offer);
            }
        }
        if offers.is_empty() {
            return EditorRequest::notify(Tone::Dim, "No finding in this file has a quick fix");
        }
        EditorRequest::ShowDialog(OpenDialog::new(FixesDialog(offers)).with_cursor(cursor))
    }

    /// Applies fixes that were made for the present text, as one step of undo.
    pub(super) fn apply_fixes(
        &mut self,
        fixes: &[Fix],
        context: &AppContext,
    ) -> Vec<EditorRequest> {
        self.update_parse();
        let combined = CombinedFixes::new(&self.parsed.document.source, fixes);
        let message = format!(
            "Applied {} of {} to the buffer; {} saves, {} undoes",
            combined.count,
            fixes.len(),
            context.keymap.editor.label(EditorAction::Save),
            context.keymap.editor.label(EditorAction::Undo),
        );
        let encoding = if combined.is_plain_utf8 {
            SaveEncoding::PlainUtf8
        } else {
            self.text.buffer().encoding
        };
        let buffer = EditBuffer {
            text: combined.text,
            encoding,
        };
        self.edit(|text| text.replace(buffer));
        vec![EditorRequest::notify(Tone::Good, message)]
    }
}
