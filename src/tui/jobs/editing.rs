//! Opens a file for the editor, and audits its unsaved text.

use super::audit::AuditInput;
use crate::audit::Audit;
use crate::catalog::Entry;
use crate::edit::{Draft, DraftError, DraftStore, TextFile};
use crate::finding::Finding;
use crate::skill::Skill;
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

/// A file that has been read for the built-in editor.
pub struct OpenedFile {
    pub request: FileToEdit,
    pub file: TextFile,
    /// The unsaved text that an earlier run left for this file.
    pub draft: Result<Option<Draft>, DraftError>,
    /// Whether the file's permissions forbid writing it.
    pub is_write_protected: bool,
}

impl OpenedFile {
    pub fn open(request: FileToEdit, drafts: &DraftStore) -> Result<Self, ReadError> {
        let file = TextFile::open(&request.entry.file_path(&request.place.name))?;
        let metadata = file.path.metadata();
        Ok(Self {
            draft: drafts.load(&file.path),
            is_write_protected: metadata.is_ok_and(|metadata| metadata.permissions().readonly()),
            request,
            file,
        })
    }
}

/// The editor's text, to be audited in place of the file that it came from.
pub struct BufferToAudit {
    /// Which version of the text this is.
    pub revision: u64,
    pub input: AuditInput,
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
}

impl BufferToAudit {
    pub fn audit(self) -> BufferAudit {
        let path = &self.input.entry.path;
        let on_disk = match self.on_disk {
            Some(skill) => skill,
            // If the skill has been deleted meanwhile, the text is all there is of it.
            None => Skill::load(path).unwrap_or_else(|_| Skill::with_text(path, self.text.clone())),
        };
        let edited = on_disk.edited(&self.name, self.text);
        BufferAudit {
            revision: self.revision,
            audit: self.input.audit_unsaved(&edited),
            on_disk,
        }
    }
}
