//! Going from finding to finding in the editor, and applying their quick fixes.

use super::request::EditorRequest;
use super::state::{Direction, Editor};
use crate::audit::CombinedFixes;
use crate::edit::{EditBuffer, SaveEncoding};
use crate::finding::{Finding, Fix};
use crate::report::Tone;
use crate::skill::{self, Frontmatter};
use crate::text::{Position, Source};
use crate::tui::context::AppContext;
use crate::tui::dialogs::{FixOffer, FixesDialog, OpenDialog};
use crate::tui::jobs::{BackgroundJob, EditMode, FilePlace, FileToEdit};
use crate::tui::keys::{EditorAction, Keymap};

/// Each offer needs a diff of the whole file.
const MAX_OFFERS: usize = 50;

/// A place for the cursor, in the order of visiting. Findings at one position go by their index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CursorStop<'a> {
    is_note: bool,
    /// It is `None` for the main file, which comes first.
    bundled_file: Option<&'a str>,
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
    pub(super) fn go_to_finding(
        &mut self,
        direction: Direction,
        keymap: &Keymap,
    ) -> Vec<EditorRequest> {
        if self.live_audit.audited_revision.is_none() {
            self.wanted_step = Some(direction);
            return Vec::new();
        }
        let mut stops = self.stops();
        let mut requests = Vec::new();
        let is_elsewhere =
            |stop: &CursorStop| stop.bundled_file != self.bundled_name(&self.file_name);
        if self.has_unsaved_changes()
            && self
                .next_of(&stops, direction)
                .is_some_and(|next| is_elsewhere(&next))
        {
            stops.retain(|stop| !is_elsewhere(stop));
            let advice = format!(
                "The next finding is in another file; {} saves this one first",
                keymap.editor.label(EditorAction::Save)
            );
            requests.push(EditorRequest::notify(Tone::Accent, advice));
        }
        let next = self
            .next_of(&stops, direction)
            .and_then(|stop| stop.finding);
        let Some(index) = next else {
            requests.insert(0, EditorRequest::notify(Tone::Good, "No findings"));
            return requests;
        };
        let place = FilePlace::of_finding(&self.live_audit.findings()[index]);
        if place.name == self.file_name {
            self.text.jump_to(place.position);
            self.visited_finding = Some(index);
            return requests;
        }
        let request = FileToEdit {
            entry: self.entry.clone(),
            place,
            mode: EditMode::BuiltInAtFinding(index),
        };
        requests.extend(self.update_draft());
        requests.extend([
            EditorRequest::HoldKeys,
            EditorRequest::start(BackgroundJob::OpenFile(request)),
        ]);
        requests
    }

    pub fn take_wanted_step(&mut self, keymap: &Keymap) -> Vec<EditorRequest> {
        match self.wanted_step.take() {
            Some(direction) => self.go_to_finding(direction, keymap),
            None => Vec::new(),
        }
    }

    fn bundled_name<'a>(&self, file: &'a str) -> Option<&'a str> {
        (file != skill::file_name(&self.entry.path)).then_some(file)
    }

    /// Another file counts only if the finding has a place in it, since it may not be text.
    fn stops(&self) -> Vec<CursorStop<'_>> {
        let mut stops = Vec::new();
        for (index, finding) in self.live_audit.findings().iter().enumerate() {
            if !finding.acknowledged && (finding.file == self.file_name || finding.span.is_some()) {
                stops.push(CursorStop {
                    is_note: !finding.needs_attention(),
                    bundled_file: self.bundled_name(&finding.file),
                    position: FilePlace::of_finding(finding).position,
                    finding: Some(index),
                });
            }
        }
        stops.sort();
        stops
    }

    fn next_of<'a>(
        &self,
        stops: &[CursorStop<'a>],
        direction: Direction,
    ) -> Option<CursorStop<'a>> {
        let visited = stops
            .iter()
            .find(|stop| stop.finding == self.visited_finding);
        let here = visited.copied().unwrap_or(CursorStop {
            is_note: stops.first()?.is_note,
            bundled_file: self.bundled_name(&self.file_name),
            position: self.text.position(),
            finding: None,
        });
        // From anywhere but a finding, the notes wait until the defects above have been seen.
        let is_due = |stop: &&CursorStop| visited.is_some() || stop.is_note == here.is_note;
        let due = || stops.iter().filter(is_due);
        let next = match direction {
            Direction::Forwards => due().find(|stop| **stop > here).or(due().next()),
            Direction::Backwards => due().rfind(|stop| **stop < here).or(due().next_back()),
        };
        next.copied()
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
        let position = place_to_go_on(&self.parsed.document.source.text, &buffer.text);
        self.edit(|text| text.replace(buffer));
        if let Some(position) = position {
            self.text.jump_to(position);
        }
        vec![EditorRequest::notify(Tone::Good, message)]
    }
}

/// Where the cursor belongs after a fix: in a description that the fix has only begun, or else at
/// the first change.
fn place_to_go_on(old: &str, new: &str) -> Option<Position> {
    let frontmatter = Frontmatter::parse(new);
    let had_description = Frontmatter::parse(old)
        .as_written("description", old)
        .is_some();
    let offset = if !had_description && let Some(field) = frontmatter.field("description") {
        let line = new[field.key_range.start..].lines().next()?;
        field.key_range.start + line.strip_suffix(['\'', '"']).unwrap_or(line).len()
    } else if old == new {
        return None;
    } else {
        let same_bytes = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b);
        new.floor_char_boundary(same_bytes.count())
    };
    Some(Source::new("", new.to_owned()).position(offset))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_fix_the_cursor_is_in_a_new_description_or_at_the_change() {
        let place =
            |old: &str, new: &str| place_to_go_on(old, new).map(|place| (place.line, place.column));
        let fixed = "---\nname: tea\ndescription: 'Boil.'\n---\n\nBoil.\n";
        assert_eq!(place("Boil.\n", fixed), Some((3, 20)));
        assert_eq!(place(&fixed.replace("name", "nmae"), fixed), Some((2, 2)));
        assert_eq!(place(fixed, fixed), None);
    }
}
