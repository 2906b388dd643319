//! Opens and saves a file for the editor, and audits its unsaved text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::audit::AuditInput;
use crate::audit::Audit;
use crate::catalog::{Catalog, Entry, EntryData};
use crate::edit::{
    Draft, DraftError, DraftListing, DraftSlot, DraftStore, EditBuffer, SaveError, SaveTarget,
    StoredDraft, TextFile,
};
use crate::finding::Finding;
use crate::history::ContentHash;
use crate::search::triggers::{Listings, SkillTrial};
use crate::skill::{self, Skill};
use crate::text::{Decoded, Position, ReadError};

/// A place in one of an entry's files.
#[derive(Clone, Debug)]
pub struct FilePlace {
    /// The file's path from the entry's folder.
    pub name: String,
    pub position: Position,
}

impl FilePlace {
    /// The start of a line, which is counted from 1.
    pub fn at_line(name: String, line: usize) -> Self {
        let position = Position { line, column: 1 };
        Self { name, position }
    }

    /// Where a finding begins. One about a whole file is at that file's top.
    pub fn of_finding(finding: &Finding) -> Self {
        let name = finding.file.clone();
        match finding.span {
            Some(span) => Self {
                name,
                position: span.start,
            },
            None => Self::at_line(name, 1),
        }
    }
}

/// Which editor a file is opened in, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditMode {
    BuiltIn,
    /// The built-in editor, which shows the quick fixes as soon as it has audited the file.
    BuiltInWithFixes,
    /// The built-in editor. If only another of the entry's files has a draft, that is offered first.
    BuiltInAfterDrafts,
    /// The built-in editor, which has come to the finding with this index from another file.
    BuiltInAtFinding(usize),
    /// The built-in editor, with a skeleton for a file that is not there yet.
    NewSkill,
    /// The built-in editor, with this text from the history in place of the file's.
    OldVersion {
        hash: ContentHash,
        /// How many more of that version's files differ from today's.
        other_files: usize,
    },
    /// `$VISUAL` or `$EDITOR`.
    Outside,
}

/// The user's wish to edit a file.
#[derive(Clone, Debug)]
pub struct FileToEdit {
    pub entry: Entry,
    pub place: FilePlace,
    pub mode: EditMode,
}

impl FileToEdit {
    /// The request for `file`, which may be gone or outside the catalog.
    pub fn of_file(file: &Path, catalog: &Catalog) -> Self {
        let owners = catalog.entries.iter();
        let innermost = owners
            .filter_map(|entry| Some((entry, name_within(entry, file)?)))
            .min_by_key(|(_, name)| name.len());
        if let Some((entry, name)) = innermost {
            return Self::at_top(entry.clone(), name);
        }
        let name = skill::file_name(file);
        let mut entry = Entry::unsaved(file);
        if !skill::is_skill_file(name.as_ref()) {
            // Like a command's file, it stands alone and is not audited as a skill.
            entry.data = EntryData::Command;
        }
        Self::at_top(entry, name)
    }

    /// The request for a new skill in `folder`.
    pub fn of_new_skill(folder: &Path) -> Self {
        let entry = Entry::unsaved(&folder.join(skill::SKILL_FILE));
        Self {
            mode: EditMode::NewSkill,
            ..Self::at_top(entry, skill::SKILL_FILE.to_owned())
        }
    }

    fn at_top(entry: Entry, name: String) -> Self {
        Self {
            entry,
            place: FilePlace::at_line(name, 1),
            mode: EditMode::BuiltIn,
        }
    }

    /// Reads the file. One that is gone opens empty if it has a draft.
    fn read(&self, drafts: &DraftListing) -> Result<TextFile, ReadError> {
        let path = self.entry.file_path(&self.place.name);
        let may_be_absent = matches!(self.mode, EditMode::NewSkill | EditMode::OldVersion { .. })
            || drafts.files().contains(&path);
        let mut file = match TextFile::open(&path) {
            Err(ReadError::NotFound) if may_be_absent => return Ok(TextFile::absent(&path)),
            outcome => outcome?,
        };
        if let Some(route) = self.entry.routes.first() {
            if path == *self.entry.path {
                file.set_route(&route.path);
            } else {
                file.set_route(&route.path.with_file_name(&self.place.name));
            }
        }
        Ok(file)
    }
}

/// The path of `file` from the folder of `entry`, if it is one of that entry's files.
pub fn name_within(entry: &Entry, file: &Path) -> Option<String> {
    // A skill owns its folder, but a command or an agent shares one with others.
    let is_own_file = entry.has_source() && *file == *entry.path;
    if !is_own_file && !entry.has_skill_file() {
        return None;
    }
    let relative = file.strip_prefix(entry.folder()).ok()?;
    let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}

/// A file that has been read for the built-in editor.
pub struct OpenedFile {
    pub request: FileToEdit,
    pub file: TextFile,
    /// The text from the history that was asked for.
    pub old_bytes: Option<Vec<u8>>,
    /// The waiting drafts of this file, with the newest first.
    pub drafts: Vec<StoredDraft>,
    pub draft_error: Option<DraftError>,
    /// Whether another window has unsaved changes to this file.
    pub is_edited_elsewhere: bool,
    /// What the user asked to edit, if this file was opened first for the sake of its draft.
    pub postponed: Option<FileToEdit>,
    /// The file of each draft that is waiting, whichever file that is.
    pub files_with_drafts: Vec<PathBuf>,
}

impl OpenedFile {
    pub fn open(request: FileToEdit, store: &DraftStore) -> Result<Self, ReadError> {
        let mut listing = store.list();
        let mut opened = Self::read(request, &mut listing)?;
        if opened.request.mode == EditMode::BuiltInAfterDrafts
            && opened.drafts.is_empty()
            && let Some(other) = Self::other_file_with_draft(&opened.request.entry, &mut listing)
        {
            let asked_for = std::mem::replace(&mut opened, other).request;
            opened.postponed = Some(FileToEdit {
                mode: EditMode::BuiltIn,
                ..asked_for
            });
        }
        opened.files_with_drafts = listing.files();
        opened.draft_error = listing.into_error_for(opened.file.path());
        Ok(opened)
    }

    fn read(request: FileToEdit, listing: &mut DraftListing) -> Result<Self, ReadError> {
        let file = request.read(listing)?;
        Ok(Self {
            drafts: listing.drafts_of(&file),
            is_edited_elsewhere: listing.is_being_edited(file.path()),
            old_bytes: None,
            draft_error: None,
            postponed: None,
            files_with_drafts: Vec::new(),
            request,
            file,
        })
    }

    fn other_file_with_draft(entry: &Entry, listing: &mut DraftListing) -> Option<Self> {
        for file in listing.files() {
            if let Some(name) = name_within(entry, &file)
                && let Ok(opened) = Self::read(FileToEdit::at_top(entry.clone(), name), listing)
                && !opened.drafts.is_empty()
            {
                return Some(opened);
            }
        }
        None
    }
}

/// The editor's text, on its way to the disk.
pub struct BufferToSave {
    pub file: TextFile,
    pub buffer: EditBuffer,
    pub target: SaveTarget,
    pub draft_slot: DraftSlot,
}

impl BufferToSave {
    pub fn save(self, store: &DraftStore) -> Result<TextFile, SaveError> {
        // A file with hard links is written in place, so the text must be safe before that begins.
        // Having no room for a draft is no reason to refuse the save.
        store
            .keep(&self.draft_slot, &Draft::of(&self.file, &self.buffer))
            .ok();
        let saved = self.file.save_buffer(&self.buffer, &self.target)?;
        self.draft_slot.clear();
        Ok(saved)
    }
}

/// The editor's text, to be audited in place of the file that it came from.
pub struct BufferToAudit {
    /// Which version of the text this is.
    pub revision: u64,
    pub input: AuditInput,
    pub listings: Arc<Listings>,
    /// The skill's files as they were last read, or `None` if they must be read again.
    pub on_disk: Option<Skill>,
    pub name: String,
    pub text: Decoded,
}

/// The audit of the editor's text.
pub struct BufferAudit {
    pub revision: u64,
    /// The skill's files as they were read for this audit, which the next one can use again.
    pub on_disk: Skill,
    pub audit: Option<Audit>,
    /// How the unsaved description fares with the skill's own examples.
    pub trial: Option<SkillTrial>,
}

impl BufferToAudit {
    pub fn audit(self) -> BufferAudit {
        let path = &self.input.entry.path;
        let on_disk = match self.on_disk {
            Some(skill) => skill,
            // If the skill has been deleted meanwhile, the text is all there is of it.
            None => self
                .input
                .entry
                .load()
                .unwrap_or_else(|_| Skill::with_text(path, self.text.clone())),
        };
        let edited = on_disk.edited(&self.name, self.text);
        let (entry, listings) = (&self.input.entry, &self.listings);
        let mut trial = None;
        if entry.has_skill_file()
            && let Some(host) = listings.host_for(Some(entry))
            && let Some(listing) = listings.of(host)
        {
            trial = Some(SkillTrial::of_unsaved(
                listing,
                &listings.catalog,
                entry,
                &edited,
            ));
        }
        BufferAudit {
            trial,
            revision: self.revision,
            audit: self.input.audit_unsaved(&edited),
            on_disk,
        }
    }
}
