//! The editor's state, how it opens, and what it does before each frame.

use std::time::{Duration, Instant};

use super::draft_offers::DraftOffers;
use super::editable_text::EditableText;
use super::find_bar::FindBar;
use super::live_audit::LiveAudit;
use super::parsed_text::ParsedText;
use super::request::EditorRequest;
use super::skeleton::{SKELETON_CURSOR, skeleton};
use crate::catalog::Entry;
use crate::edit::{DraftSlot, EditBuffer, ReadOnlyReason, TextFile};
use crate::report::Tone;
use crate::text::{self, Position};
use crate::tui::context::AppContext;
use crate::tui::jobs::{
    BackgroundJob, BufferAudit, BufferToAudit, EditMode, FileToEdit, OpenedFile,
};

/// At most this much typing is lost if the program is killed outright.
const DRAFT_DELAY: Duration = Duration::from_millis(200);

/// Which way to go through the file.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

/// Why the text can be read but not changed.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum EditLock {
    #[error(transparent)]
    File(ReadOnlyReason),
    #[error("it has too many lines, or too long a line, for this editor; use $EDITOR")]
    TooLarge,
    #[error("it has private-use characters that this editor needs for itself")]
    ClashesWithPlaceholders,
}

impl EditLock {
    pub fn find(file: &TextFile, text: &EditableText) -> Option<Self> {
        if let Some(reason) = file.read_only_reason() {
            Some(Self::File(reason))
        } else if text.is_too_large() {
            Some(Self::TooLarge)
        } else if text.clashes_with_placeholders() {
            Some(Self::ClashesWithPlaceholders)
        } else {
            None
        }
    }

    pub fn warning(self) -> EditorRequest {
        EditorRequest::notify(Tone::Warning, format!("Read-only: {self}"))
    }
}

/// How the text stands towards the file and its draft.
#[derive(Default)]
pub(super) struct SaveState {
    pub is_saving: bool,
    pub leaves_after_save: bool,
    /// Whether someone else has changed the file since it was read.
    pub differs_on_disk: bool,
    /// When the unsaved text must be written to a draft.
    pub draft_due: Option<Instant>,
    pub draft_slot: DraftSlot,
}

/// One open file.
pub struct Editor {
    pub(super) entry: Entry,
    /// The file's path from the entry's folder.
    pub(super) file_name: String,
    /// The file as it was last read or saved.
    pub(super) file: TextFile,
    pub(super) text: EditableText,
    /// This is brought up to date before each frame, not on each key.
    pub(super) parsed: ParsedText,
    pub(super) lock: Option<EditLock>,
    pub(super) find_bar: FindBar,
    pub(super) live_audit: LiveAudit,
    /// The index of the finding that the cursor jumped to, until it moves on.
    pub(super) visited_finding: Option<usize>,
    /// Whether to show the quick fixes as soon as the audit has caught up with the text.
    pub(super) wants_fixes: bool,
    /// A step to a finding that was asked for before the first audit had arrived.
    pub(super) wanted_step: Option<Direction>,
    /// Whether the file and its folder are still to be made, by the first save.
    pub(super) is_new: bool,
    pub(super) save_state: SaveState,
    pub(super) draft_offers: DraftOffers,
}

impl Editor {
    /// Opens the editor, along with what it has to say or ask about the file.
    pub fn open(opened: OpenedFile) -> (Self, Vec<EditorRequest>) {
        let mode = opened.request.mode;
        let mut editor = Self::new(opened.request, opened.file);
        let mut requests = vec![EditorRequest::ClearNotice];
        // A draft goes on waiting when an old version is asked for.
        match opened.old_bytes {
            Some(bytes) => requests.push(editor.put_in_old_version(&bytes, mode)),
            None => editor.draft_offers = DraftOffers::new(opened.drafts, opened.postponed),
        }
        if let Some(dialog) = editor.draft_offers.next_dialog(&editor.file) {
            editor.wants_fixes = false;
            requests.push(EditorRequest::show(dialog));
            requests.push(EditorRequest::DropHeldKeys);
        }
        if opened.is_edited_elsewhere {
            let warning = "Another window has unsaved changes to this file";
            requests.push(EditorRequest::notify(Tone::Warning, warning));
        }
        if let Some(error) = opened.draft_error {
            requests.push(EditorRequest::notify(Tone::Warning, error.to_string()));
        }
        if let Some(lock) = editor.lock {
            requests.push(lock.warning());
        } else if editor.file.is_write_protected() {
            let warning = "The file is read-only; a save will fail until you chmod it";
            requests.push(EditorRequest::notify(Tone::Warning, warning));
        }
        (editor, requests)
    }

    fn new(request: FileToEdit, file: TextFile) -> Self {
        let file_name = request.place.name;
        let mut text = EditableText::new(file.to_buffer(), &file_name);
        text.jump_to(request.place.position);
        let is_new = request.mode == EditMode::NewSkill;
        if is_new {
            text.replace(EditBuffer::new(skeleton(&request.entry.name)));
            text.jump_to(SKELETON_CURSOR);
        }
        Self {
            entry: request.entry,
            parsed: ParsedText::new(&file_name, &text.buffer().text),
            lock: EditLock::find(&file, &text),
            find_bar: FindBar::default(),
            live_audit: LiveAudit::default(),
            visited_finding: match request.mode {
                EditMode::BuiltInAtFinding(index) => Some(index),
                _ => None,
            },
            is_new,
            wanted_step: None,
            wants_fixes: request.mode == EditMode::BuiltInWithFixes,
            save_state: SaveState::default(),
            draft_offers: DraftOffers::default(),
            file_name,
            file,
            text,
        }
    }

    fn put_in_old_version(&mut self, bytes: &[u8], mode: EditMode) -> EditorRequest {
        self.is_new = self.file.is_absent();
        let buffer = self.file.buffer_to_restore(bytes);
        let is_exact = self.file.bytes_after_save(&buffer) == bytes;
        self.edit(|text| text.replace(buffer));
        // The old version takes the place of all that made the file unfit for editing.
        self.lock.take_if(|lock| matches!(lock, EditLock::File(_)));
        self.text.jump_to(Position { line: 1, column: 1 });
        let mut message = "This is the old version; save to restore it".to_owned();
        if !is_exact {
            message += ", but for its invalid bytes or mixed line endings";
        }
        if let EditMode::OldVersion {
            other_files: others @ 1..,
            ..
        } = mode
        {
            message += &format!(". The history has {}", text::count(others, "more file"));
        }
        EditorRequest::notify(Tone::Accent, message)
    }

    pub fn has_unsaved_changes(&self) -> bool {
        !self.file.matches(self.text.buffer())
    }

    #[cfg(test)]
    pub fn text(&self) -> &EditableText {
        &self.text
    }

    /// When the editor next needs a frame, although no key has been pressed.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.save_state.draft_due
    }

    /// Lets `edit` change the text. Every change goes through here, so that a draft follows it.
    pub(super) fn edit<T>(&mut self, edit: impl FnOnce(&mut EditableText) -> T) -> T {
        let revision = self.text.revision();
        let result = edit(&mut self.text);
        if self.text.revision() != revision {
            self.visited_finding = None;
            if self.save_state.draft_due.is_none() {
                self.save_state.draft_due = Some(Instant::now() + DRAFT_DELAY);
            }
        }
        result
    }

    pub(super) fn update_parse(&mut self) {
        self.parsed.update(&self.text.buffer().text);
    }

    /// Catches up with the keys since the last frame, and asks for the work that they call for.
    pub fn prepare_frame(&mut self, now: Instant, context: &AppContext) -> Vec<EditorRequest> {
        let mut requests = Vec::new();
        if self.save_state.draft_due.is_some_and(|due| due <= now) {
            requests = self.update_draft();
        }
        self.update_parse();
        if self.live_audit.requested_revision != Some(self.text.revision()) {
            self.live_audit.requested_revision = Some(self.text.revision());
            // The catalog's entry may be newer than the one that was opened, or gone.
            if let Some(entry) = context.scan.catalog.get(&self.entry.id()) {
                self.entry = entry.clone();
            }
            requests.push(EditorRequest::start(self.audit_job(context)));
        }
        requests
    }

    fn audit_job(&self, context: &AppContext) -> BackgroundJob {
        BackgroundJob::AuditBuffer(BufferToAudit {
            revision: self.text.revision(),
            input: context.audit_input(&self.entry),
            listings: context.scan.listings.clone(),
            on_disk: self.live_audit.on_disk.clone(),
            name: self.file_name.clone(),
            text: self.file.decoded_after_save(self.text.buffer()),
        })
    }

    /// Makes the next frame audit the text again, because the rules or the other skills changed.
    pub fn mark_audit_stale(&mut self) {
        self.live_audit.mark_stale();
    }

    pub fn on_audited(&mut self, result: BufferAudit) {
        let is_outdated = self.live_audit.requested_revision.is_none();
        let is_for_closed_editor =
            result.on_disk.folder != self.entry.folder() || result.revision > self.text.revision();
        if !is_outdated && !is_for_closed_editor {
            self.live_audit.accept(result);
        }
    }
}
