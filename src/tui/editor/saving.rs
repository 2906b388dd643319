//! How the text gets to the disk: saves, drafts, changes from outside, and leaving.

use super::request::EditorRequest;
use super::state::{EditLock, Editor};
use crate::edit::{Draft, SaveError, TextFile};
use crate::report::Tone;
use crate::tui::context::AppContext;
use crate::tui::dialogs::{ConflictDialog, EditorAnswer, UnsavedDialog};
use crate::tui::effect::SideEffect;
use crate::tui::jobs::BackgroundJob;
use crate::tui::keys::EditorAction;

impl Editor {
    /// Does what the user chose in one of the editor's dialogs.
    pub fn on_answer(&mut self, answer: EditorAnswer, context: &AppContext) -> Vec<EditorRequest> {
        match answer {
            EditorAnswer::SaveAndLeave => {
                self.save_state.leaves_after_save = true;
                self.save()
            }
            EditorAnswer::DiscardAndLeave => {
                // Only an owned draft may be deleted, so it is taken over first.
                self.claim_draft_if_unsaved();
                self.close()
            }
            EditorAnswer::LeaveDraftAlone => self.close(),
            EditorAnswer::Overwrite(on_disk) => {
                self.file = *on_disk;
                self.save_state.differs_on_disk = false;
                self.save()
            }
            EditorAnswer::Reload(on_disk) => {
                let undo = context.keymap.editor.label(EditorAction::Undo);
                self.reload(*on_disk, format!("Reloaded; {undo} brings your text back"))
            }
            EditorAnswer::RestoreDraft(buffer) => {
                self.save_state.owns_draft = true;
                self.edit(|text| text.replace(buffer));
                self.update_draft()
            }
            EditorAnswer::DiscardDraft => {
                // Nothing is unsaved yet, so updating the draft deletes it.
                self.save_state.owns_draft = true;
                self.update_draft()
            }
            EditorAnswer::ApplyFixes(fixes) => self.apply_fixes(&fixes, context),
        }
    }

    pub(super) fn save(&mut self) -> Vec<EditorRequest> {
        if let Some(lock) = self.lock {
            return vec![lock.warning()];
        }
        if !self.has_unsaved_changes() {
            return vec![EditorRequest::notify(Tone::Dim, "Nothing to save")];
        }
        self.save_state.is_saving = true;
        let job = BackgroundJob::Save {
            file: self.file.clone(),
            buffer: self.text.buffer().clone(),
        };
        vec![EditorRequest::HoldKeys, EditorRequest::start(job)]
    }

    /// Takes the outcome of a save. Keys were held back meanwhile, so the text is what was saved.
    pub fn on_saved(
        &mut self,
        outcome: Result<Box<TextFile>, SaveError>,
        context: &AppContext,
    ) -> Vec<EditorRequest> {
        self.save_state.is_saving = false;
        let leaves = std::mem::take(&mut self.save_state.leaves_after_save);
        match outcome {
            Ok(file) => {
                let mut requests = self.finish_save(*file, context);
                if leaves {
                    requests.extend(self.close());
                }
                requests
            }
            Err(SaveError::Conflict(on_disk)) => {
                let dialog = ConflictDialog::new(on_disk, self.text.buffer());
                vec![EditorRequest::show(dialog), EditorRequest::DropHeldKeys]
            }
            Err(SaveError::Failed(error)) => {
                let message = format!("Not saved: {error}. Your text is still here.");
                vec![EditorRequest::notify(Tone::Error, message)]
            }
        }
    }

    fn finish_save(&mut self, file: TextFile, context: &AppContext) -> Vec<EditorRequest> {
        self.text.mark_saved();
        self.adopt(file);
        let mut message = format!("Saved {}", self.file_name);
        if context.options.is_demo {
            message.push_str(" (samples are thrown away when you quit)");
        }
        let mut requests = self.update_draft();
        requests.push(EditorRequest::Effect(SideEffect::ReportChange(
            self.file.path.clone(),
        )));
        requests.push(EditorRequest::notify(Tone::Good, message));
        requests
    }

    /// Takes `file` as what is on the disk now.
    fn adopt(&mut self, file: TextFile) {
        if self.lock.is_none() {
            self.lock = file.read_only_reason().map(EditLock::File);
        }
        self.file = file;
        self.save_state.differs_on_disk = false;
        self.live_audit.mark_stale();
    }

    /// Reacts to a change on the disk, which may be to this file or to others of its skill.
    pub fn on_disk_changed(&mut self) -> Vec<EditorRequest> {
        self.live_audit.on_disk = None;
        self.live_audit.mark_stale();
        vec![EditorRequest::start(BackgroundJob::RereadFile(
            self.file.path.clone(),
        ))]
    }

    /// Compares the file as it is on the disk now with the one that was opened.
    pub fn on_reread(&mut self, on_disk: TextFile) -> Vec<EditorRequest> {
        if on_disk.path != self.file.path || self.save_state.is_saving {
            return Vec::new();
        }
        let has_warned = self.save_state.differs_on_disk;
        self.save_state.differs_on_disk = !on_disk.is_same_as(&self.file);
        if !self.save_state.differs_on_disk {
            return Vec::new();
        }
        let would_lose_text = self.has_unsaved_changes() && !on_disk.matches(self.text.buffer());
        if !would_lose_text {
            return self.reload(on_disk, "Reloaded: the file changed on the disk".to_owned());
        }
        if has_warned {
            return Vec::new();
        }
        // A question that opened now would take the next letter that is typed as its answer.
        let warning = "The file changed on the disk; saving will show the difference and ask";
        vec![EditorRequest::notify(Tone::Warning, warning)]
    }

    /// Replaces the text with that of `on_disk`. Undo brings the old text back.
    fn reload(&mut self, on_disk: TextFile, message: String) -> Vec<EditorRequest> {
        let cursor = self.text.cursor();
        self.edit(|text| text.replace(on_disk.to_buffer()));
        self.text.set_cursor(cursor);
        self.adopt(on_disk);
        vec![
            EditorRequest::WithdrawFixes,
            EditorRequest::notify(Tone::Accent, message),
        ]
    }

    /// Writes the unsaved text to the draft, or deletes the draft if nothing is unsaved.
    pub fn update_draft(&mut self) -> Vec<EditorRequest> {
        self.save_state.draft_due = None;
        self.claim_draft_if_unsaved();
        if !self.has_unsaved_changes() {
            return self.discard_own_draft();
        }
        let draft = Draft::of(&self.file, self.text.buffer());
        vec![
            EditorRequest::ClearRecoveryMark(self.file.path.clone()),
            EditorRequest::start(BackgroundJob::KeepDraft(draft)),
        ]
    }

    fn claim_draft_if_unsaved(&mut self) {
        if self.has_unsaved_changes() {
            self.save_state.owns_draft = true;
        }
    }

    fn discard_own_draft(&self) -> Vec<EditorRequest> {
        if !self.save_state.owns_draft {
            return Vec::new();
        }
        vec![
            EditorRequest::ClearRecoveryMark(self.file.path.clone()),
            EditorRequest::start(BackgroundJob::DiscardDraft(self.file.path.clone())),
        ]
    }

    /// Closes the editor, or first asks what to do with unsaved text.
    pub(super) fn leave(&self) -> Vec<EditorRequest> {
        if self.has_unsaved_changes() {
            vec![EditorRequest::show(UnsavedDialog)]
        } else {
            self.close()
        }
    }

    /// Closes the editor, and gives up whatever is unsaved.
    fn close(&self) -> Vec<EditorRequest> {
        let mut requests = self.discard_own_draft();
        requests.push(EditorRequest::Close);
        requests
    }
}
