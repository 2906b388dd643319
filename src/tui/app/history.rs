//! Has the history recorded, and opens it for the user.

use std::sync::Arc;

use super::state::App;
use crate::history::{HistoryStatus, OwnSave, VersionId};
use crate::report::Tone;
use crate::tui::dialogs::HistoryDialog;
use crate::tui::jobs::{BackgroundJob, HistoryAnswer, RecordingRequest};

/// A save is recorded within seconds, so only the last few can still be waiting.
const MAX_OWN_SAVES: usize = 100;

impl App {
    pub(super) fn record_history(&mut self) {
        let Some(history) = self.context.history() else {
            self.context.scan.history = Arc::default();
            return;
        };
        if self.context.scan.is_complete {
            self.start(BackgroundJob::RecordHistory(RecordingRequest {
                history,
                catalog: self.context.scan.catalog.clone(),
                own_saves: self.own_saves.clone(),
            }));
        }
    }

    pub fn note_own_save(&mut self, save: OwnSave) {
        if self.own_saves.len() == MAX_OWN_SAVES {
            self.own_saves.remove(0);
        }
        self.own_saves.push(save);
        self.record_history();
    }

    pub(super) fn on_history_recorded(&mut self, status: Arc<HistoryStatus>) {
        let known = &self.context.scan.history.problems;
        if let Some(new) = status
            .problems
            .iter()
            .find(|problem| !known.contains(problem))
        {
            // The store's path would push the message off a narrow screen. The doctor has it.
            self.announce(Tone::Warning, format!("History: {}", new.message));
        }
        self.context.scan.history = status;
        self.list.on_new_results();
        if let Some(dialog) = self.dialog_mut::<HistoryDialog>() {
            dialog.mark_stale();
        }
    }

    pub(super) fn open_history(&mut self) {
        if self.context.history().is_some() {
            let skill = self.selected_entry().filter(|entry| entry.has_skill_file());
            self.open_dialog(HistoryDialog::new(skill.cloned()));
        } else if self.context.policy.config.history.enabled {
            self.notify(Tone::Dim, "A history is kept only of the installed skills");
        } else {
            self.notify(Tone::Dim, "The history is turned off in the settings");
        }
    }

    pub(super) fn on_history_read(&mut self, answer: HistoryAnswer) {
        if let Some(dialog) = self.dialog_mut::<HistoryDialog>() {
            dialog.take_answer(answer);
        }
    }

    pub(super) fn accept_changes(&mut self, versions: Vec<VersionId>) {
        if let Some(history) = self.context.history() {
            self.start(BackgroundJob::AcceptChanges(history, versions));
        }
    }

    pub(super) fn on_changes_accepted(&mut self) {
        self.notify(Tone::Good, "Accepted");
        self.record_history();
    }
}
