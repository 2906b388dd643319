//! The editor's life: opening, drafts, outside changes, saving and closing.

use std::time::Instant;

use crate::edit::{Buffer, Draft, SaveError, TextFile};
use crate::finding::Fix;
use crate::report::Tone;
use crate::tui::message::{Effect, Job};
use crate::tui::state::{App, Awaited, Draftable, Editor, Opening, Question, Reading};

impl App {
    pub(super) fn on_opened(
        &mut self,
        opening: Opening,
        Draftable {
            file,
            draft,
            is_protected,
        }: Draftable,
    ) {
        let mut editor = Editor::new(opening, file);
        self.notice = None;
        match draft {
            Ok(Some(draft)) if !editor.file.holds(&draft.buffer()) => {
                let remark = if draft.base == editor.file.fingerprint() {
                    ""
                } else {
                    "=== The file has also changed since the draft began.\n"
                };
                let diff = format!(
                    "{remark}{}",
                    Fix::diff_texts(&editor.buffer.text, &draft.text, 2)
                );
                self.overlay = Some(Question::Recover(Box::new(draft), diff).into());
                // Keys that were meant for the text must not answer a question that has not been seen.
                (self.typed_ahead, editor.offers_fixes) = (None, false);
            }
            Ok(_) => {}
            Err(why) => self.say(Tone::Warning, why),
        }
        match editor.locked {
            Some(why) => self.say(Tone::Warning, format!("Read-only: {why}")),
            None if is_protected => self.say(
                Tone::Warning,
                "The file is read-only; a save will fail until you chmod it",
            ),
            None => {}
        }
        self.editor = Some(editor);
        self.replay_typed_ahead();
    }

    pub(super) fn settle_editor(&mut self, now: Instant) {
        if self
            .editor
            .as_ref()
            .is_some_and(|editor| editor.draft_due.is_some_and(|due| due <= now))
        {
            self.keep_draft();
        }
        let Some(mut editor) = self.editor.take() else {
            return;
        };
        editor.parse();
        if editor.requested.replace(editor.revision) != Some(editor.revision) {
            let subject = self.subject(
                self.catalog
                    .get(&editor.entry.id())
                    .unwrap_or(&editor.entry),
            );
            let (skill, name, text) = (
                editor.on_disk.clone(),
                editor.name.clone(),
                editor.file.decoded(&editor.buffer),
            );
            self.start(Job::AuditBuffer {
                revision: editor.revision,
                subject,
                skill,
                name,
                text,
            });
        }
        let offers_now = editor.offers_fixes
            && editor.audited == Some(editor.revision)
            && self.overlay.is_none();
        editor.offers_fixes &= !offers_now;
        self.editor = Some(editor);
        if offers_now {
            self.offer_fixes();
        }
    }

    pub(super) fn on_buffer_audited(&mut self, revision: u64, Reading { on_disk, audit }: Reading) {
        let is_own = |editor: &&mut Editor| {
            editor.requested.is_some()
                && on_disk.folder == editor.entry.folder()
                && revision <= editor.revision
        };
        if let Some(editor) = self.editor.as_mut().filter(is_own) {
            editor.when_opened = editor
                .when_opened
                .or(audit.as_ref().map(|audit| audit.tally()));
            (editor.audit, editor.audited, editor.on_disk) = (audit, Some(revision), Some(on_disk));
        }
    }

    pub(super) fn keep_draft(&mut self) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        editor.draft_due = None;
        editor.owns_draft |= editor.is_dirty();
        if editor.owns_draft {
            let (path, draft) = (
                editor.file.path.clone(),
                editor
                    .is_dirty()
                    .then(|| Draft::new(&editor.file, &editor.buffer)),
            );
            self.drafts.retain(|file| *file != path);
            self.start(Job::Draft(path, draft));
        }
    }

    /// Something changed on the disk, perhaps under the editor.
    pub(super) fn recheck_disk(&mut self) {
        if let Some(editor) = &mut self.editor {
            (editor.on_disk, editor.requested) = (None, None);
            let path = editor.file.path.clone();
            self.start(Job::Reread(path));
        }
    }

    pub(super) fn on_reread(&mut self, file: TextFile) {
        let Some(editor) = self
            .editor
            .as_mut()
            .filter(|editor| editor.file.path == file.path && !editor.is_saving)
        else {
            return;
        };
        let was_known =
            std::mem::replace(&mut editor.differs_on_disk, !file.is_same_as(&editor.file));
        if editor.differs_on_disk && (!editor.is_dirty() || file.holds(&editor.buffer)) {
            self.reload(file);
            self.say(Tone::Accent, "Reloaded: the file changed on the disk");
        } else if editor.differs_on_disk && !was_known {
            // A question that opened now would take the next letter typed as its answer.
            self.say(
                Tone::Warning,
                "The file changed on the disk; saving will show the difference and ask",
            );
        }
    }

    /// Undo brings back what the buffer held.
    pub(super) fn reload(&mut self, file: TextFile) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        let cursor = editor.cursor();
        editor.replace(file.buffer());
        editor.place(cursor);
        editor.adopt(file);
        // Offers that were made for the old text no longer fit.
        self.overlay
            .take_if(|overlay| matches!(overlay.question, Question::Fixes(_)));
    }

    pub(super) fn save(&mut self) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        if let Some(why) = editor.locked {
            self.say(Tone::Warning, format!("Read-only: {why}"));
        } else if !editor.is_dirty() {
            self.say(Tone::Dim, "Nothing to save");
        } else {
            let job = Job::Save(editor.file.clone(), editor.buffer.clone());
            // What is typed next may be Esc or q, whose meaning depends on whether the save worked.
            (editor.is_saving, self.typed_ahead) = (true, Some((Awaited::File, Vec::new())));
            self.start(job);
        }
    }

    pub(super) fn on_saved(&mut self, saved: &Buffer, outcome: Result<Box<TextFile>, SaveError>) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        editor.is_saving = false;
        let leaves = std::mem::take(&mut editor.leaves_after_save);
        match outcome {
            Ok(file) => {
                let (path, name) = (file.path.clone(), editor.name.clone());
                editor.buffer.plain_utf8 &= !saved.plain_utf8;
                editor.adopt(*file);
                self.keep_draft();
                self.ask(Effect::Touch(path));
                self.say(
                    Tone::Good,
                    format!(
                        "Saved {name}{}",
                        if self.options.is_demo {
                            " (samples are thrown away when you quit)"
                        } else {
                            ""
                        }
                    ),
                );
                if leaves {
                    self.close_editor();
                }
            }
            Err(SaveError::Conflict(theirs)) => {
                let diff = Fix::diff_texts(&theirs.buffer().text, &editor.buffer.text, 2);
                self.overlay = Some(Question::Conflict(theirs, diff).into());
                self.typed_ahead = None;
            }
            Err(SaveError::Failed(why)) => self.say(
                Tone::Error,
                format!("Not saved: {why}. Your text is still here."),
            ),
        }
        self.replay_typed_ahead();
    }

    /// Gives up whatever is unsaved.
    pub(super) fn close_editor(&mut self) {
        if let Some(editor) = self.editor.take().filter(|editor| editor.owns_draft) {
            self.drafts.retain(|file| *file != editor.file.path);
            self.start(Job::Draft(editor.file.path, None));
        }
    }
}
