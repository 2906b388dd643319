//! Opens files for editing, and does what the built-in editor asks.

use std::path::PathBuf;

use super::state::{App, Awaited, MainView};
use crate::catalog::Entry;
use crate::report::Tone;
use crate::skill::FileContent;
use crate::text::ReadError;
use crate::tui::context::AppContext;
use crate::tui::dialogs::{CachedCopyDialog, DraftsDialog, FixesDialog, NewSkillDialog};
use crate::tui::editor::{Editor, EditorRequest};
use crate::tui::effect::SideEffect;
use crate::tui::jobs::{
    BackgroundJob, DraftJob, DraftOccasion, EditMode, FilePlace, FileToEdit, OpenedFile,
    WaitingDrafts,
};
use crate::tui::keys::BrowserAction;
use crate::tui::tabs::Tab;

impl App {
    /// Opens what the detail pane points at: in the editor, or in a tab if editing is off.
    pub(super) fn open_selected_item(&mut self) {
        if self.context.options.read_only
            && let Some(place) = self.selected_place()
        {
            self.detail_pane.show_place(&place);
        } else if self.detail_pane.current_tab == Tab::Overview {
            self.detail_pane.current_tab = Tab::Audit;
        } else {
            self.edit_selected(EditMode::BuiltIn);
        }
    }

    pub(super) fn selected_place(&self) -> Option<FilePlace> {
        let entry = self.selected_entry()?;
        if self.detail_pane.current_tab == Tab::Overview
            && let Some(matched) = self.list.matched_place(&self.context.scan.catalog)
        {
            return Some(matched);
        }
        self.detail_pane.edit_place(entry)
    }

    /// Edits the place that the detail pane points at, or says why that cannot be done.
    pub(super) fn edit_selected(&mut self, mode: EditMode) {
        let (Some(entry), Some(place)) = (self.selected_entry(), self.selected_place()) else {
            self.notify(Tone::Dim, "This has no file to edit");
            return;
        };
        if self.is_bundled_but_not_text(&place.name) {
            self.notify(
                Tone::Dim,
                format!("{} is not a text file of this skill", place.name),
            );
            return;
        }
        let is_file_picked = self.detail_pane.tab().cursor().is_some();
        let mode = match mode {
            EditMode::BuiltIn if !is_file_picked => EditMode::BuiltInAfterDrafts,
            _ => mode,
        };
        self.edit(entry.clone(), place, mode);
    }

    /// Says so if editing is switched off.
    fn refuses_editing(&mut self) -> bool {
        if self.context.options.read_only {
            self.notify(Tone::Warning, "Started with --read-only");
        }
        self.context.options.read_only
    }

    pub(super) fn ask_for_new_skill(&mut self) {
        if !self.refuses_editing() {
            self.open_dialog(NewSkillDialog::new(&self.context.scan.catalog));
        }
    }

    pub(super) fn edit(&mut self, entry: Entry, place: FilePlace, mode: EditMode) {
        if self.refuses_editing() {
            return;
        }
        let is_cached_copy = entry.plugin().is_some_and(|plugin| plugin.cached);
        let request = FileToEdit { entry, place, mode };
        self.list.pin_selection(&self.context.scan.catalog);
        if is_cached_copy {
            self.open_dialog(CachedCopyDialog(request));
        } else {
            self.open_for_editing(request);
        }
    }

    /// A link counts as not text, since one in a cloned skill may lead to any of the user's files.
    fn is_bundled_but_not_text(&self, name: &str) -> bool {
        let Some(skill) = self
            .selected_detail()
            .and_then(|detail| detail.skill.as_ref())
        else {
            return false;
        };
        // The editor takes text that was too much for the audit.
        skill.bundle.get(name).is_some_and(|file| {
            !matches!(
                file.content,
                FileContent::Text(_)
                    | FileContent::Skipped
                    | FileContent::Unread(ReadError::TooLarge { .. })
            )
        })
    }

    pub(super) fn open_for_editing(&mut self, request: FileToEdit) {
        match request.mode {
            EditMode::Outside => self.effects.push(SideEffect::EditOutside {
                file: request.entry.file_path(&request.place.name),
                line: request.place.position.line,
            }),
            EditMode::BuiltIn
            | EditMode::BuiltInWithFixes
            | EditMode::BuiltInAfterDrafts
            | EditMode::BuiltInAtFinding(_)
            | EditMode::OldVersion { .. }
            | EditMode::NewSkill => {
                self.hold_input(Awaited::File);
                self.start(BackgroundJob::OpenFile(request));
            }
        }
    }

    pub(super) fn on_file_opened(&mut self, mut opened: OpenedFile) {
        self.context.drafts = std::mem::take(&mut opened.files_with_drafts);
        let (editor, requests) = Editor::open(opened);
        self.view = MainView::Editor(Box::new(editor));
        self.fulfil(requests);
        self.release_input();
    }

    pub(super) fn on_drafts_found(&mut self, files: Vec<PathBuf>) {
        if let Some(file) = files.first()
            && !self.is_editing()
            && !self.context.options.read_only
        {
            let key = self.context.keymap.browser.label(BrowserAction::Drafts);
            let file = self.context.environment.shorten(file);
            let message = format!("An unsaved draft waits ({key} shows it): {file}");
            self.announce(Tone::Warning, message);
        }
        self.context.drafts = files;
    }

    /// Looks for the waiting drafts, in order to list them.
    pub(super) fn request_drafts(&mut self) {
        if self.refuses_editing() {
            return;
        }
        self.hold_input(Awaited::File);
        self.start(BackgroundJob::Draft(DraftJob::List));
    }

    pub(super) fn on_waiting_drafts(&mut self, waiting: WaitingDrafts) {
        self.context.drafts = waiting.files;
        match waiting.occasion {
            DraftOccasion::OneWasRemoved | DraftOccasion::DiskChanged => return,
            DraftOccasion::OneWasSetAside => {
                self.view = MainView::Panes;
                let key = self.context.keymap.browser.label(BrowserAction::Drafts);
                self.notify(Tone::Good, format!("Kept as a draft ({key} shows it)"));
            }
            DraftOccasion::UserAsked if self.context.drafts.is_empty() => {
                self.notify(Tone::Dim, "No draft is waiting");
            }
            DraftOccasion::UserAsked => self.open_dialog(DraftsDialog::new(&self.context.drafts)),
        }
        self.release_input();
    }

    /// Calls `act` on the editor if it is open, and does what the editor asks in return.
    pub(super) fn with_editor(
        &mut self,
        act: impl FnOnce(&mut Editor, &AppContext) -> Vec<EditorRequest>,
    ) {
        if let MainView::Editor(editor) = &mut self.view {
            let requests = act(editor, &self.context);
            self.fulfil(requests);
        }
    }

    fn fulfil(&mut self, requests: Vec<EditorRequest>) {
        for request in requests {
            match request {
                EditorRequest::Effect(effect) => self.effects.push(effect),
                EditorRequest::Notify(notice) => self.notices.answer(notice),
                EditorRequest::ClearNotice => self.notices.clear(),
                EditorRequest::ShowDialog(dialog) => self.dialog = Some(dialog),
                EditorRequest::WithdrawFixes => {
                    if self.is_dialog_open::<FixesDialog>() {
                        self.dialog = None;
                    }
                }
                EditorRequest::HoldKeys => self.hold_input(Awaited::File),
                EditorRequest::DropHeldKeys => self.drop_held_keys(),
                EditorRequest::Close => self.view = MainView::Panes,
            }
        }
    }
}
