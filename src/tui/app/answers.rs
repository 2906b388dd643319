//! Does what the user asked for in a dialog.

use super::state::App;
use crate::tui::dialogs::DialogAnswer;
use crate::tui::jobs::{BackgroundJob, PlannedReview};
use crate::tui::tabs::Tab;

impl App {
    pub(super) fn on_answer(&mut self, answer: DialogAnswer) {
        match answer {
            DialogAnswer::Perform(action) if self.reader.is_some() => {
                self.perform_in_reader(action)
            }
            DialogAnswer::Perform(action) => self.perform(action),
            DialogAnswer::PerformInReader(action) => {
                self.with_reader(|reader| reader.perform(action))
            }
            DialogAnswer::ReadFrom(line) => {
                if let Some(reader) = &mut self.reader {
                    reader.go_to_line(line);
                }
            }
            DialogAnswer::Sort(sorting) => self.list.sort(sorting),
            DialogAnswer::Notify(notice) => self.notices.answer_in_dialog(notice),
            DialogAnswer::Copy(text) => self.copy(text),
            DialogAnswer::CopyLines(text) => self.copy_lines(&text),
            DialogAnswer::Reveal(entry) => self.list.reveal(&entry),
            DialogAnswer::Edit(request) => self.open_for_editing(*request),
            DialogAnswer::Accept(versions) => self.accept_changes(versions),
            DialogAnswer::StartReview(planned) => self.start_review(planned),
            DialogAnswer::Editor(answer) => {
                self.with_editor(|editor, context| editor.on_answer(answer, context));
            }
        }
    }

    fn start_review(&mut self, planned: PlannedReview) {
        let cancel = self.context.reviews.start(planned.id.clone());
        self.show_tab(Tab::Audit);
        self.start(BackgroundJob::RunReview { planned, cancel });
    }
}
