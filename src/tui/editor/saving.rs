//! How the text gets to the disk: saves, changes from outside, and leaving.

use std::path::Path;

use super::request::EditorRequest;
use super::state::{EditLock, Editor};
use crate::edit::{SaveError, SaveTarget, TextFile};
use crate::report::Tone;
use crate::skill::{self, TEXT_LIMIT};
use crate::text::MIB;
use crate::tui::context::AppContext;
use crate::tui::dialogs::{ConflictDialog, DisplacedDialog, EditorAnswer, UnsavedDialog};
use crate::tui::effect::SideEffect;
use crate::tui::jobs::{BackgroundJob, BufferToSave, name_within};
use crate::tui::keys::EditorAction;

impl Editor {
    /// Does what the user chose in one of the editor's dialogs.
    pub fn on_answer(&mut self, answer: EditorAnswer, context: &AppContext) -> Vec<EditorRequest> {
        match answer {
            EditorAnswer::SaveAndLeave => {
                self.save_state.leaves_after_save = true;
                self.save()
            }
            EditorAnswer::DiscardAndLeave | EditorAnswer::LeaveDraftAlone => self.close(),
            EditorAnswer::KeepDraftAndLeave => self.set_draft_aside(),
            EditorAnswer::SaveTo(target) => self.save_to(target),
            EditorAnswer::Reload(on_disk) => {
                let undo = context.keymap.editor.label(EditorAction::Undo);
                self.reload(*on_disk, format!("Reloaded; {undo} brings your text back"))
            }
            EditorAnswer::RestoreDraft(stored) => self.restore_draft(stored, context),
            EditorAnswer::DiscardDraft(stored) => self.discard_draft(stored),
            EditorAnswer::SkipDraft => self.skip_draft(),
            EditorAnswer::ApplyFixes(fixes) => self.apply_fixes(&fixes, context),
        }
    }

    pub(super) fn save(&mut self) -> Vec<EditorRequest> {
        // A restored draft can be saved even where it cannot be changed.
        if let Some(lock) = self.lock
            && !self.has_unsaved_changes()
        {
            self.save_state.leaves_after_save = false;
            return vec![lock.warning()];
        }
        if !self.has_unsaved_changes() {
            return vec![EditorRequest::notify(Tone::Dim, "Nothing to save")];
        }
        if self.is_new {
            return self.save_to(SaveTarget::Path(self.file.path().to_owned()));
        }
        self.save_to(SaveTarget::OwnFile)
    }

    fn save_to(&mut self, target: SaveTarget) -> Vec<EditorRequest> {
        self.save_state.is_saving = true;
        let job = BackgroundJob::Save(BufferToSave {
            file: self.file.clone(),
            buffer: self.text.buffer().clone(),
            draft_slot: self.save_state.draft_slot.clone(),
            target,
        });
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
            Err(SaveError::Displaced(displacement)) => {
                let path = self.file.path().to_owned();
                let dialog = DisplacedDialog { path, displacement };
                vec![EditorRequest::show(dialog), EditorRequest::DropHeldKeys]
            }
            Err(error) => {
                let message = format!("Not saved: {error}. Your text is still here.");
                vec![EditorRequest::notify(Tone::Error, message)]
            }
        }
    }

    fn finish_save(&mut self, file: TextFile, context: &AppContext) -> Vec<EditorRequest> {
        let mut message = if file.path() == self.file.path() {
            format!("Saved {}", self.file_name)
        } else {
            format!("Saved to {}", context.environment.shorten(file.path()))
        };
        if file.size() > TEXT_LIMIT {
            message += &format!("; audits do not read a file over {} MiB", TEXT_LIMIT / MIB);
        }
        let mut tone = Tone::Good;
        let next_lock = EditLock::find(&file, &self.text);
        if let Some(lock) = next_lock {
            message += &format!(", but it will open read-only: {lock}");
            tone = Tone::Warning;
        }
        if self.lock.is_some() {
            self.lock = next_lock;
        }
        self.text.mark_saved();
        self.adopt(file);
        if context.options.is_demo {
            message.push_str(" (samples are thrown away when you quit)");
        }
        let mut requests = self.update_draft();
        requests.push(EditorRequest::Effect(SideEffect::ReportChange(
            self.file.path().to_owned(),
        )));
        requests.push(EditorRequest::notify(tone, message));
        requests
    }

    /// Takes `file` as what is on the disk now.
    fn adopt(&mut self, file: TextFile) {
        if file.path() != self.file.path() {
            self.follow_move(file.path());
        }
        self.file = file;
        self.is_new = false;
        self.save_state.differs_on_disk = false;
        self.live_audit.mark_stale();
    }

    /// Points the entry and the file's name at `path`, so that the audit reads the right folder.
    fn follow_move(&mut self, path: &Path) {
        self.live_audit.on_disk = None;
        let main_name = skill::file_name(&self.entry.path);
        let depth = Path::new(&self.file_name).iter().count();
        if path.ends_with(&self.file_name)
            && let Some(folder) = path.ancestors().nth(depth)
        {
            self.entry.path = folder.join(main_name).into();
        } else if self.file_name == main_name {
            self.entry.path = path.into();
            self.file_name = skill::file_name(path);
        } else if let Some(name) = name_within(&self.entry, path) {
            self.file_name = name;
        }
    }

    /// Reacts to a change on the disk, which may be to this file or to others of its skill.
    pub fn on_disk_changed(&mut self) -> Vec<EditorRequest> {
        self.live_audit.on_disk = None;
        self.live_audit.mark_stale();
        vec![EditorRequest::start(BackgroundJob::RereadFile(
            self.file.location.clone(),
        ))]
    }

    /// Compares the file that was opened at `opened_at` with what the disk holds now.
    pub fn on_reread(
        &mut self,
        opened_at: &Path,
        on_disk: TextFile,
        context: &AppContext,
    ) -> Vec<EditorRequest> {
        if opened_at != self.file.path() || self.save_state.is_saving {
            return Vec::new();
        }
        let mut requests = Vec::new();
        if on_disk.path() != opened_at {
            self.follow_move(on_disk.path());
            self.live_audit.mark_stale();
            self.file.location = on_disk.location.clone();
            // The draft must name the new place.
            requests = self.update_draft();
            let message = format!("Moved to {}", context.environment.shorten(on_disk.path()));
            requests.push(EditorRequest::notify(Tone::Accent, message));
        }
        if on_disk.is_same_as(&self.file) {
            requests.extend(self.on_same_text(on_disk));
        } else {
            requests.extend(self.on_other_text(on_disk));
        }
        requests
    }

    /// The file's permissions may still have changed.
    fn on_same_text(&mut self, on_disk: TextFile) -> Option<EditorRequest> {
        let is_freed = self.file.is_write_protected() && !on_disk.is_write_protected();
        self.file = on_disk;
        self.save_state.differs_on_disk = false;
        is_freed.then(|| EditorRequest::notify(Tone::Accent, "The file is writable again"))
    }

    fn on_other_text(&mut self, on_disk: TextFile) -> Vec<EditorRequest> {
        let has_warned = std::mem::replace(&mut self.save_state.differs_on_disk, true);
        let would_lose_text = self.has_unsaved_changes() && !on_disk.matches(self.text.buffer());
        if !would_lose_text {
            return self.reload(on_disk, "Reloaded: the file changed on the disk".to_owned());
        }
        // If their save replaced the file, it is the new one that a later move takes away.
        self.file.location = on_disk.location;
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
        self.lock = EditLock::find(&on_disk, &self.text);
        self.adopt(on_disk);
        vec![
            EditorRequest::WithdrawFixes,
            EditorRequest::notify(Tone::Accent, message),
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
}
