//! Records the installed skills, and reads their history for the dialog.

use std::sync::Arc;

use crate::audit::Auditor;
use crate::catalog::{Catalog, Entry};
use crate::finding::Problem;
use crate::history::{Historian, History, OwnSave, PendingChange, Subject, Timeline};

/// One look at the installed skills.
pub struct RecordingRequest {
    pub history: History,
    pub catalog: Arc<Catalog>,
    /// What the user has saved in this run, which needs no accepting.
    pub own_saves: Vec<OwnSave>,
}

/// Which part of the history the user wants to see.
#[derive(Clone)]
pub enum HistoryTopic {
    /// The versions of this skill and of its plugin.
    Entry(Box<Entry>),
    Subject(Subject),
    /// The changes of these subjects.
    Pending(Vec<Subject>),
}

pub struct HistoryQuestion {
    /// The answer has the same number, by which a late one is known.
    pub number: u32,
    pub topic: HistoryTopic,
    pub history: History,
    pub catalog: Arc<Catalog>,
    pub auditor: Auditor,
}

#[derive(Default)]
pub struct HistoryAnswer {
    pub number: u32,
    pub timelines: Vec<Timeline>,
    pub changes: Vec<PendingChange>,
    pub problems: Vec<Problem>,
}

impl HistoryQuestion {
    pub fn answer(self) -> HistoryAnswer {
        let historian = Historian::new(&self.history, &self.catalog, &self.auditor);
        let mut answer = HistoryAnswer {
            number: self.number,
            ..HistoryAnswer::default()
        };
        let subjects = match self.topic {
            HistoryTopic::Entry(entry) => self.history.subjects_of(&self.catalog, &[&entry]),
            HistoryTopic::Subject(subject) => vec![subject],
            HistoryTopic::Pending(subjects) => {
                answer.changes = historian.pending_changes(&subjects);
                return answer;
            }
        };
        for subject in &subjects {
            answer
                .timelines
                .extend(historian.timeline(subject, &mut answer.problems));
        }
        answer
    }
}
