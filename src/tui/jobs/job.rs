//! The jobs that the app can start, and what they send back.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::audit::AuditInput;
use super::detail::EntryDetail;
use super::drafts::{DraftJob, WaitingDrafts};
use super::editing::{BufferAudit, BufferToAudit, BufferToSave, FileToEdit, OpenedFile};
use super::history::{HistoryAnswer, HistoryQuestion, RecordingRequest};
use super::match_lines::{MatchLinesFound, MatchLinesWanted};
use super::preview::FilePreview;
use super::reading::{FileToRead, ReadingText};
use super::review::PlannedReview;
use super::triggers::{TriggerAnswer, TriggerQuestion};
use crate::audit::{AcknowledgeError, AcknowledgementChange, Baseline, Policy};
use crate::catalog::{Catalog, Entry, EntryId};
use crate::edit::{Location, SaveError, TextFile};
use crate::history::{History, HistoryError, HistoryStatus, VersionId};
use crate::inspect::{Diagnosis, Planner, Usage};
use crate::review::{CancelFlag, ModelChoiceError, PassProgress, Review, ReviewPass};
use crate::search::triggers::Listings;
use crate::skill::Skill;
use crate::text::ReadError;

/// Work that touches the disk or the network, or takes long.
pub enum BackgroundJob {
    /// Reads and audits an entry for the detail pane.
    LoadDetail(AuditInput),
    /// Asks git when an entry last changed.
    FindCommitDate(Entry),
    /// Finds the skills that compete for the requests of an entry.
    FindRivals(Arc<Listings>, Entry),
    FindMatchLines(MatchLinesWanted),
    TestTriggers(TriggerQuestion),
    /// Colours the file `name` of a skill.
    Preview {
        id: EntryId,
        skill: Skill,
        name: String,
    },
    Read(FileToRead),
    /// Runs the doctor's checks.
    Diagnose {
        catalog: Arc<Catalog>,
        policy: Policy,
    },
    /// Lays out the listing of each installed host.
    PlanBudgets {
        catalog: Arc<Catalog>,
        usage: Arc<Usage>,
    },
    /// Makes a diff of a skill against each of its other copies.
    Compare {
        catalog: Arc<Catalog>,
        own: Arc<Path>,
        others: Vec<PathBuf>,
    },
    RecordHistory(RecordingRequest),
    ReadHistory(HistoryQuestion),
    AcceptChanges(History, Vec<VersionId>),
    OpenFile(FileToEdit),
    /// Reads the file in the editor again, to see whether it has changed.
    RereadFile(Location),
    AuditBuffer(BufferToAudit),
    Save(BufferToSave),
    Draft(DraftJob),
    /// Acknowledges a finding, or takes that back.
    ToggleAcknowledged(AcknowledgementChange),
    /// Reads the settings and the acknowledgements again.
    RereadPolicy {
        old: Policy,
        /// The folders whose projects' settings apply, besides the start folder.
        named_folders: Vec<PathBuf>,
    },
    /// Works out what a review would send, without sending it.
    PlanReview {
        input: AuditInput,
        neighbours: Option<Arc<Catalog>>,
        skill: Skill,
    },
    RunReview {
        planned: PlannedReview,
        cancel: CancelFlag,
    },
}

/// What a job has to tell the app.
pub enum JobOutput {
    Detail(Box<EntryDetail>),
    CommitDate(EntryId, Date),
    Rivals(EntryId, Vec<String>),
    MatchLines(MatchLinesFound),
    Triggers(Box<TriggerAnswer>),
    Preview(FilePreview),
    Reading(Box<ReadingText>),
    Diagnosis(Box<Diagnosis>),
    Budgets(Vec<Planner>),
    /// The unified diffs of a skill against its other copies.
    Comparison(String),
    HistoryRecorded(Arc<HistoryStatus>),
    HistoryRead(HistoryAnswer),
    ChangesAccepted,
    FileOpened(Box<OpenedFile>),
    /// The file in the editor, as it is on the disk now, and the path at which it was looked for.
    FileReread(PathBuf, Box<TextFile>),
    WaitingDrafts(WaitingDrafts),
    BufferAudited(Box<BufferAudit>),
    /// The file as it is after the save, or why nothing was written.
    Saved(Result<Box<TextFile>, SaveError>),
    /// All the findings that are acknowledged now.
    Acknowledged(Arc<Baseline>),
    PolicyReread(Policy),
    ReviewPlanned(Result<PlannedReview, ModelChoiceError>),
    ReviewProgress(EntryId, ReviewPass, PassProgress),
    ReviewFinished(EntryId, Arc<Review>),
    Failed(JobError),
}

/// Why a job could not be done.
#[derive(Debug, thiserror::Error)]
pub enum JobError {
    #[error("{name} {error}")]
    OpenFile { name: String, error: ReadError },
    #[error("{} is there already, and is left as it is", .0.display())]
    AlreadyThere(PathBuf),
    #[error("No draft is being kept: {0}")]
    KeepDraft(io::Error),
    #[error(transparent)]
    Acknowledge(AcknowledgeError),
    #[error("Not accepted: {0}")]
    Accept(HistoryError),
    #[error("The text of that version is not in the history, which was damaged or at its cap")]
    VersionLost,
}
