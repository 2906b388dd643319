//! The open documents, and the audit of a skill with their text in place of its files.

use std::collections::BTreeMap;
use std::path::Path;

use super::audited_file::SkillUnderEdit;
use super::catalogs::{CatalogId, OpenCatalogs};
use super::document::{OpenDocument, PlaceInSkill};
use super::parameters::DocumentWithText;
use super::uri::{DocumentUri, UriKey};
use crate::catalog::{Catalog, Entry};
use crate::skill::{Skill, TEXT_LIMIT};
use crate::text::{self, Decoded};
use crate::watch::ScanUpdate;

/// The files of skills that are open in the editor, and a catalog around each of those skills.
pub struct Workspace {
    documents: BTreeMap<UriKey, OpenDocument>,
    catalogs: OpenCatalogs,
}

impl Workspace {
    pub fn new(catalogs: OpenCatalogs) -> Self {
        Self {
            documents: BTreeMap::new(),
            catalogs,
        }
    }

    /// A file that is no part of a skill is not kept, so nothing is ever said about it.
    /// Opening a file that is open already replaces all that was known of it.
    pub fn open(&mut self, item: DocumentWithText) -> Option<&OpenDocument> {
        let PlaceInSkill { skill_folder, name } = PlaceInSkill::of(&item.uri)?;
        let catalog = self.catalogs.find_or_start(&skill_folder);
        let slot = self.documents.entry(item.uri.key());
        let document = OpenDocument {
            uri: item.uri,
            version: item.version,
            text: item.text,
            skill_folder,
            name,
            catalog,
        };
        Some(slot.insert_entry(document).into_mut())
    }

    /// Forgets a document, and stops its catalog unless another document needs it.
    pub fn close(&mut self, uri: &DocumentUri) -> Option<OpenDocument> {
        let closed = self.documents.remove(&uri.key());
        self.catalogs
            .keep_only(|id| self.documents.values().any(|open| open.catalog == id));
        closed
    }

    pub fn document(&self, uri: &DocumentUri) -> Option<&OpenDocument> {
        self.documents.get(&uri.key())
    }

    pub fn document_mut(&mut self, uri: &DocumentUri) -> Option<&mut OpenDocument> {
        self.documents.get_mut(&uri.key())
    }

    pub fn documents(&self) -> impl Iterator<Item = &OpenDocument> {
        self.documents.values()
    }

    /// The open files of the skill in `skill_folder`.
    pub fn documents_in(&self, skill_folder: &Path) -> Vec<&OpenDocument> {
        self.documents()
            .filter(|document| document.skill_folder == skill_folder)
            .collect()
    }

    pub fn apply_catalog_update(&mut self, id: CatalogId, update: ScanUpdate) {
        self.catalogs.apply_update(id, update);
    }

    /// Audits the skill of `document` as it would be if its open files were saved, this one last.
    pub fn audit(&self, document: &OpenDocument) -> Option<SkillUnderEdit> {
        let skill_folder = &document.skill_folder;
        let mut documents = self.documents_in(skill_folder);
        documents.retain(|other| other.name != document.name);
        documents.push(document);
        let open = self.catalogs.get(document.catalog)?;
        let entry = entry_for(&open.catalog, skill_folder, &documents)?;
        let skill = load_with_edits(&entry, &documents);
        let audit = open.auditor.audit_loaded(&entry, &skill);
        Some(SkillUnderEdit { skill, audit })
    }
}

/// The skill's entry in the catalog, or else one for a SKILL.md that is only in the editor so far.
fn entry_for(catalog: &Catalog, skill_folder: &Path, documents: &[&OpenDocument]) -> Option<Entry> {
    let mut entries = catalog.entries.iter();
    let known = entries.find(|entry| entry.has_skill_file() && entry.folder() == skill_folder);
    if let Some(entry) = known {
        return Some(entry.clone());
    }
    let skill_file = documents.iter().find(|document| document.is_skill_file())?;
    Some(Entry::unsaved(&skill_folder.join(&skill_file.name)))
}

fn load_with_edits(entry: &Entry, documents: &[&OpenDocument]) -> Skill {
    let mut skill = match entry.load() {
        Ok(on_disk) => on_disk,
        Err(_) => Skill::with_text(&entry.path, Decoded::default()),
    };
    // An editor hands over decoded text. How the file is stored shows only on the disk.
    let stored = skill.storage;
    for document in documents {
        if document.text.len() as u64 > TEXT_LIMIT {
            continue;
        }
        let mut decoded = text::decode(document.text.as_bytes());
        decoded.encoding = stored.encoding;
        decoded.has_bom |= stored.has_bom;
        skill = skill.edited(&document.name, decoded);
    }
    skill
}
