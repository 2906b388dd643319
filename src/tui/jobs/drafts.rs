//! Writes, deletes and lists drafts.

use std::io;
use std::path::PathBuf;

use crate::edit::{Draft, DraftSlot, DraftStore, StoredDraft};

/// Work on the store of drafts.
pub enum DraftJob {
    /// Writes an editor's unsaved text.
    Keep(DraftSlot, Draft),
    /// Deletes an editor's own draft.
    Clear(DraftSlot),
    /// Makes a waiting draft an editor's own.
    TakeOver {
        slot: DraftSlot,
        draft: Draft,
        restored: Box<StoredDraft>,
    },
    /// Writes an editor's unsaved text, and leaves it waiting.
    SetAside(DraftSlot, Draft),
    Discard(Box<StoredDraft>),
    /// Finds the waiting drafts, for the user to pick from.
    List,
    /// Finds the waiting drafts again, since their files may have moved.
    Relocate,
}

/// The file of each draft that is waiting after a job.
pub struct WaitingDrafts {
    pub files: Vec<PathBuf>,
    pub occasion: DraftOccasion,
}

/// Why the waiting drafts were looked for.
pub enum DraftOccasion {
    OneWasRemoved,
    /// The editor's text is safe among them, so the editor can close.
    OneWasSetAside,
    UserAsked,
    DiskChanged,
}

impl DraftJob {
    pub fn run(self, store: &DraftStore) -> io::Result<Option<WaitingDrafts>> {
        let occasion = match self {
            Self::Keep(slot, draft) => {
                store.keep(&slot, &draft)?;
                return Ok(None);
            }
            Self::Clear(slot) => {
                slot.clear();
                return Ok(None);
            }
            Self::TakeOver {
                slot,
                draft,
                restored,
            } => {
                store.keep(&slot, &draft)?;
                restored.discard();
                DraftOccasion::OneWasRemoved
            }
            Self::SetAside(slot, draft) => {
                store.keep(&slot, &draft)?;
                slot.release();
                DraftOccasion::OneWasSetAside
            }
            Self::Discard(stored) => {
                stored.discard();
                DraftOccasion::OneWasRemoved
            }
            Self::List => DraftOccasion::UserAsked,
            Self::Relocate => DraftOccasion::DiskChanged,
        };
        let files = store.files();
        Ok(Some(WaitingDrafts { files, occasion }))
    }
}
