//! Hands the output of each background job to the part that waits for it.

use std::sync::Arc;

use super::state::{App, MainView};
use crate::audit::Policy;
use crate::catalog::EntryId;
use crate::edit::{SaveError, TextFile};
use crate::history::OwnSave;
use crate::inspect::{Diagnosis, Planner};
use crate::report::{Tone, review_coverage};
use crate::review::Review;
use crate::tui::dialogs::{
    BudgetDialog, CopiesDialog, Dialog, DoctorDialog, NoModelDialog, ReviewConsentDialog,
    TriggersDialog,
};
use crate::tui::effect::SideEffect;
use crate::tui::jobs::{BackgroundJob, JobOutput};
use crate::tui::keys::Keymap;

impl App {
    pub(super) fn on_job_output(&mut self, output: JobOutput) {
        match output {
            JobOutput::Detail(detail) => {
                let listings = self.context.scan.listings.clone();
                self.start(BackgroundJob::FindRivals(listings, detail.entry.clone()));
                self.detail_pane.set_detail(*detail);
            }
            JobOutput::Rivals(id, rivals) => self.detail_pane.set_rivals(&id, rivals),
            JobOutput::MatchLines(found) => self.list.on_match_lines(found),
            JobOutput::Triggers(answer) => {
                if let Some(dialog) = self.dialog_mut::<TriggersDialog>() {
                    dialog.answer = Some(*answer);
                }
            }
            JobOutput::CommitDate(id, date) => self.detail_pane.set_commit_date(&id, date),
            JobOutput::Preview(preview) => self.detail_pane.set_preview(preview),
            JobOutput::Reading(text) => self.on_reading(text),
            JobOutput::Diagnosis(diagnosis) => self.on_diagnosis(diagnosis),
            JobOutput::Budgets(planners) => self.on_budgets(planners),
            JobOutput::Comparison(diff) => self.open_dialog_if_idle(CopiesDialog { diff }),
            JobOutput::HistoryRecorded(status) => self.on_history_recorded(status),
            JobOutput::HistoryRead(answer) => self.on_history_read(answer),
            JobOutput::ChangesAccepted => self.on_changes_accepted(),
            JobOutput::FileOpened(opened) => self.on_file_opened(*opened),
            JobOutput::FileReread(opened_at, file) => {
                self.with_editor(|editor, context| editor.on_reread(&opened_at, *file, context));
            }
            JobOutput::WaitingDrafts(waiting) => self.on_waiting_drafts(waiting),
            JobOutput::BufferAudited(result) => {
                if let MainView::Editor(editor) = &mut self.view {
                    editor.on_audited(*result);
                }
            }
            JobOutput::Saved(outcome) => self.on_saved(outcome),
            JobOutput::Acknowledged(all) => {
                self.context.policy.acknowledged = all.clone();
                self.effects.push(SideEffect::SetAcknowledged(all));
            }
            JobOutput::PolicyReread(policy) => self.on_policy_reread(policy),
            JobOutput::ReviewPlanned(Ok(planned)) => {
                self.open_dialog_if_idle(ReviewConsentDialog(planned))
            }
            JobOutput::ReviewPlanned(Err(error)) => self.open_dialog_if_idle(NoModelDialog(error)),
            JobOutput::ReviewProgress(id, pass, progress) => {
                self.context.reviews.record_progress(&id, pass, progress)
            }
            JobOutput::ReviewFinished(id, review) => self.on_review_finished(id, review),
            JobOutput::Failed(error) => self.report_failure(&error),
        }
    }

    fn on_saved(&mut self, outcome: Result<Box<TextFile>, SaveError>) {
        if let Ok(file) = &outcome {
            self.note_own_save(OwnSave::new(file.path(), file.bytes()));
        }
        self.with_editor(|editor, context| editor.on_saved(outcome, context));
        self.release_input();
    }

    /// A result that comes late must not take the keys from what the user has opened since.
    fn open_dialog_if_idle(&mut self, dialog: impl Dialog) {
        if self.dialog.is_none() && !self.is_editing() {
            self.open_dialog(dialog);
        }
    }

    fn on_policy_reread(&mut self, policy: Policy) {
        let known_problems = self.context.all_problems();
        self.context.keymap = Keymap::new(&policy.config);
        self.context.policy = policy;
        self.effects.push(SideEffect::Rescan);
        let mut problems = self.context.all_problems().into_iter();
        if let Some(new) = problems.find(|problem| !known_problems.contains(problem)) {
            self.announce_problem(&new);
        }
    }

    fn on_diagnosis(&mut self, diagnosis: Box<Diagnosis>) {
        if let Some(doctor) = self.dialog_mut::<DoctorDialog>() {
            doctor.diagnosis = Some(diagnosis);
        }
    }

    fn on_budgets(&mut self, planners: Vec<Planner>) {
        if let Some(budget) = self.dialog_mut::<BudgetDialog>() {
            budget.set_planners(planners);
        }
    }

    fn on_review_finished(&mut self, id: EntryId, review: Arc<Review>) {
        if !review.is_complete()
            && let Some(reason) = review_coverage::not_checked(&review).first()
        {
            self.announce(Tone::Warning, format!("Not checked: {reason}"));
        } else {
            self.announce(Tone::Good, "The review is done");
        }
        self.context.reviews.finish(id, review);
        self.detail_pane.mark_stale();
    }
}
