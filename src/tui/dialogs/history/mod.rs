//! The history: one skill's versions with their diffs, or all the changes that await acceptance.

mod changes;
mod versions;

use crossterm::event::KeyCode;

use self::versions::VersionsView;
use super::answer::DialogResponse;
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::catalog::Entry;
use crate::report::Tone;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::jobs::{BackgroundJob, HistoryAnswer, HistoryQuestion, HistoryTopic};
use crate::tui::keys::{BrowserAction, KeyHint, Keymap};

pub struct HistoryDialog {
    /// Whose versions are shown. It is `None` while all the pending changes are.
    topic: Option<HistoryTopic>,
    /// The skill that was selected in the list, to which Tab goes back.
    entry: Option<Entry>,
    /// The number of the last question that was sent off.
    asked: u32,
    is_stale: bool,
    answer: Option<HistoryAnswer>,
    versions: VersionsView,
    /// How many skills that were removed earlier are listed below the pending changes.
    removed_count: usize,
}

impl HistoryDialog {
    pub fn new(entry: Option<Entry>) -> Self {
        Self {
            topic: topic_of(entry.as_ref()),
            entry,
            asked: 0,
            is_stale: true,
            answer: None,
            versions: VersionsView::default(),
            removed_count: 0,
        }
    }

    /// Has the history read again before the next frame.
    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    pub fn take_answer(&mut self, answer: HistoryAnswer) {
        if answer.number == self.asked {
            self.versions.set_timelines(&answer.timelines);
            self.answer = Some(answer);
        }
    }

    fn turn_to(&mut self, topic: Option<HistoryTopic>) -> DialogResponse {
        *self = Self {
            topic,
            asked: self.asked + 1,
            ..Self::new(self.entry.take())
        };
        DialogResponse::StartOver
    }
}

fn topic_of(entry: Option<&Entry>) -> Option<HistoryTopic> {
    entry.map(|entry| HistoryTopic::Entry(Box::new(entry.clone())))
}

impl Dialog for HistoryDialog {
    fn title(&self) -> &'static str {
        match self.topic {
            Some(_) => "History",
            None => "All changes",
        }
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Wide
    }

    fn write(&self, content: &mut ItemPage, context: &AppContext) {
        let Some(answer) = &self.answer else {
            content.page.paragraph(0, "Reading…", Tone::Dim);
            return;
        };
        match self.topic {
            Some(_) => self.versions.write(content, &answer.timelines),
            None => changes::write(content, &answer.changes, &context.scan.history),
        }
        for problem in answer.problems.iter().chain(&context.scan.history.problems) {
            content.page.gap();
            content.page.paragraph(0, &problem.message, Tone::Warning);
        }
    }

    fn item_count(&self) -> usize {
        match (&self.answer, &self.topic) {
            (None, _) => 0,
            (Some(answer), Some(_)) => self.versions.item_count(&answer.timelines),
            (Some(answer), None) => answer.changes.len() + self.removed_count,
        }
    }

    fn keys(&self, keymap: &Keymap) -> DialogKeys {
        let mut hints = match (&self.answer, &self.topic) {
            (None, _) => Vec::new(),
            (Some(answer), Some(_)) => self.versions.hints(&answer.timelines, keymap),
            (Some(answer), None) => changes::hints(&answer.changes, self.item_count()),
        };
        if self.topic.is_some() {
            hints.push(KeyHint::new("Tab", "all changes"));
        } else if self.entry.is_some() {
            hints.push(KeyHint::new("Tab", "this skill"));
        }
        hints.push(KeyHint::new("Esc", "close"));
        DialogKeys::Custom(hints)
    }

    fn wanted_job(&mut self, context: &AppContext) -> Option<BackgroundJob> {
        if !self.is_stale {
            return None;
        }
        let (history, auditor) = (context.history()?, context.scan.auditor.clone()?);
        self.is_stale = false;
        self.asked += 1;
        self.removed_count = context.scan.history.removed_earlier.len();
        let all_pending = || HistoryTopic::Pending(context.scan.history.pending.clone());
        Some(BackgroundJob::ReadHistory(HistoryQuestion {
            number: self.asked,
            topic: self.topic.clone().unwrap_or_else(all_pending),
            history,
            catalog: context.scan.catalog.clone(),
            auditor,
        }))
    }

    fn on_key(&mut self, input: DialogInput, context: &AppContext) -> DialogResponse {
        // The key that opens it closes it too.
        if input.action == Some(BrowserAction::History) {
            return DialogResponse::Close(None);
        }
        if input.key.code == KeyCode::Tab {
            let other_topic = match self.topic {
                Some(_) => None,
                None => topic_of(self.entry.as_ref()),
            };
            return self.turn_to(other_topic);
        }
        let Some(answer) = &self.answer else {
            return DialogResponse::Ignored;
        };
        if self.topic.is_some() {
            return self.versions.on_key(input, &answer.timelines, context);
        }
        if input.action == Some(BrowserAction::Open)
            && let Some(subject) =
                changes::subject_at(input.cursor, &answer.changes, &context.scan.history)
        {
            return self.turn_to(Some(HistoryTopic::Subject(subject)));
        }
        changes::on_key(input, &answer.changes)
    }
}
