//! A file that is open in the editor, and the skill that it belongs to.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use lsp_types::TextDocumentContentChangeEvent;

use super::catalogs::CatalogId;
use super::columns::ColumnUnit;
use super::uri::DocumentUri;
use crate::config::real_path;
use crate::skill::{folder_holding, is_skill_file, is_skipped_folder};
use crate::text::{self, Source};

/// One of a skill's files, with the text that the editor holds for it.
pub struct OpenDocument {
    pub uri: DocumentUri,
    pub version: Option<i64>,
    pub text: String,
    /// The real folder of its skill.
    pub skill_folder: PathBuf,
    /// Its path from that folder, with `/` between the parts.
    pub name: String,
    pub catalog: CatalogId,
}

impl OpenDocument {
    pub fn is_skill_file(&self) -> bool {
        is_skill_file(self.name.as_ref())
    }

    /// The server asks for whole texts, but a change to a range is understood as well.
    pub fn apply_change(&mut self, change: TextDocumentContentChangeEvent, unit: ColumnUnit) {
        let Some(range) = change.range else {
            self.text = change.text;
            return;
        };
        let source = Source::new(&self.name, self.text.clone());
        let start = unit.offset(&source, range.start);
        let end = unit.offset(&source, range.end.max(range.start));
        self.text.replace_range(start..end, &change.text);
    }
}

/// Where a file lies within a skill.
pub struct PlaceInSkill {
    pub skill_folder: PathBuf,
    /// The file's path from that folder, with `/` between the parts.
    pub name: String,
}

impl PlaceInSkill {
    /// The result is `None` for a file that is no part of a skill.
    pub fn of(uri: &DocumentUri) -> Option<Self> {
        let path = resolve_links(&uri.to_path()?)?;
        // A new SKILL.md makes its folder a skill even before it is on the disk.
        let skill_folder = if path.file_name().is_some_and(is_skill_file) {
            path.parent()?
        } else {
            folder_holding(&path)?
        };
        let relative = path.strip_prefix(skill_folder).ok()?;
        if relative.iter().any(is_skipped_folder) {
            return None;
        }
        Some(Self {
            skill_folder: skill_folder.to_owned(),
            name: text::composed(&relative.to_string_lossy()).replace(MAIN_SEPARATOR, "/"),
        })
    }
}

/// The real path of a file that may not have been saved yet.
fn resolve_links(file: &Path) -> Option<PathBuf> {
    if let Ok(real) = real_path(file) {
        return Some(real);
    }
    let folder = real_path(file.parent()?).ok()?;
    Some(folder.join(file.file_name()?))
}
