//! What comes into the browser, and what it asks to have done.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::state::{Detail, Draftable, Opening, Preview, Reading};
use crate::audit::{Auditor, Baseline};
use crate::catalog::{Catalog, Entry, EntryId};
use crate::edit::{Buffer, Draft, SaveError, TextFile};
use crate::finding::Finding;
use crate::inspect::{Diagnosis, Usage};
use crate::review::{Cancel, Plan, Probe, Progress, Review};
use crate::skill::Skill;
use crate::watch::Update;

pub enum Message {
    Input(crossterm::event::Event),
    Live(Update),
    Usage(Arc<Usage>),
    /// Files with unsaved text from an earlier run.
    Drafts(Vec<PathBuf>),
    Detail(Box<Detail>),
    CommitDate(EntryId, jiff::civil::Date),
    Preview(Preview),
    Diagnosis(Box<Diagnosis>),
    /// A title and a unified diff.
    Diff(String, String),
    Opened(Opening, Box<Draftable>),
    /// The file under the editor, as it is on the disk now.
    Reread(Box<TextFile>),
    BufferAudited(u64, Box<Reading>),
    Saved(Buffer, Result<Box<TextFile>, SaveError>),
    Acknowledged(Arc<Baseline>),
    Planned(EntryId, Result<(Arc<Plan>, (usize, usize)), String>),
    ReviewProgress(EntryId, Probe, Progress),
    Reviewed(EntryId, Arc<Review>),
    Failed(String),
    /// A deadline of the state's has passed.
    Tick,
}

/// All that a worker needs to read and audit one entry.
#[derive(Clone)]
pub struct Subject {
    pub catalog: Arc<Catalog>,
    pub entry: Entry,
    pub auditor: Option<Auditor>,
    pub review: Option<Arc<Review>>,
}

pub enum Effect {
    Job(Box<Job>),
    Focus(Vec<Arc<Path>>),
    Rescan,
    Touch(PathBuf),
    SetAcknowledged(Arc<Baseline>),
    Copy(String),
    EditOutside(PathBuf, usize),
    Suspend,
    Quit,
}

/// Work that touches the disk or the network, or takes long.
pub enum Job {
    Detail(Subject),
    Preview(EntryId, Skill, String),
    Diagnosis(Arc<Catalog>, crate::audit::Policy),
    Compare(Arc<Catalog>, Arc<Path>, Vec<PathBuf>),
    Open(Opening),
    Reread(PathBuf),
    /// The skill is `None` if its files must be read again.
    AuditBuffer {
        revision: u64,
        subject: Subject,
        skill: Option<Skill>,
        name: String,
        text: crate::text::Decoded,
    },
    Save(TextFile, Buffer),
    /// `None` discards it.
    Draft(PathBuf, Option<Draft>),
    Acknowledge(String, Finding),
    Plan(Subject, Option<Arc<Catalog>>, Skill),
    Review(EntryId, Arc<Plan>, Cancel),
}
