//! Brings a stored version back into memory, where it can be audited like any skill.

use std::path::Path;
use std::sync::Arc;

use super::store::Store;
use super::subject::SubjectKind;
use super::version::{FileKind, FileRecord, Version};
use crate::audit::{self, Auditor};
use crate::catalog::Entry;
use crate::finding::{Finding, Severity};
use crate::hosts::Package;
use crate::markdown::Document;
use crate::powers::Powers;
use crate::skill::{self, Bundle, BundleFile, FileContent, Signature, Skill, Summary, TEXT_LIMIT};
use crate::text::{self, ReadError};

/// What matters about a version, besides its text.
#[derive(Default)]
pub struct VersionFacts {
    pub description: Option<String>,
    pub powers: Powers,
    /// The errors, and the security findings that ask for a review.
    pub errors: Vec<Finding>,
}

impl VersionFacts {
    /// The version is taken to lie where `entry` does, so that all versions have one surrounding.
    pub fn of(version: &Version, store: &Store, entry: &Entry, auditor: &Auditor) -> Self {
        let folder = entry.folder();
        let mut main = None;
        let mut files = Vec::new();
        for (name, record) in &version.files {
            if version.subject.kind == SubjectKind::Skill && skill::is_skill_file(name.as_ref()) {
                main = store.content(record.hash).map(|bytes| text::decode(&bytes));
            } else {
                files.push(bundle_file(name, record, folder, store));
            }
        }
        let bundle = Bundle {
            files: Arc::new(files),
            ..Bundle::default()
        };
        let mut facts = Self::default();
        if version.subject.kind == SubjectKind::Plugin {
            let package = Package::Plugin(folder.to_owned());
            facts.powers = Powers::of_package_alone(&package, &bundle);
            facts.errors = audit::sweep_package(&package, &bundle);
        } else if let Some(main) = main {
            facts.description = Some(Summary::of(&main).description.to_string());
            let skill = Skill::with_bundle(&entry.path, main, bundle);
            facts.powers = Powers::of_skill(&skill);
            facts.errors = auditor.audit_loaded(entry, &skill).findings;
        }
        facts.errors.retain(|finding| {
            finding.asks_for_review()
                || (finding.needs_attention() && finding.severity == Severity::Error)
        });
        facts
    }
}

fn bundle_file(name: &str, record: &FileRecord, folder: &Path, store: &Store) -> BundleFile {
    let text = record
        .kind
        .is_kept()
        .then(|| store.content(record.hash))
        .flatten()
        .map(|bytes| text::decode(&bytes).text);
    let path = folder.join(name);
    let content = match (record.kind, text) {
        (FileKind::Link, Some(target)) => FileContent::Link {
            real: crate::config::real_path(&path.with_file_name(&target)).ok(),
            target: target.into(),
        },
        (_, Some(text)) => FileContent::Text(Arc::new(Document::new(name, text))),
        (FileKind::Program, None) => FileContent::Binary(Signature::Program),
        (FileKind::Binary, None) => FileContent::Binary(Signature::Data),
        (FileKind::Huge, None) => FileContent::Unread(ReadError::TooLarge {
            size: record.size,
            limit: TEXT_LIMIT,
        }),
        (FileKind::Unreadable, None) => {
            FileContent::Unread(ReadError::Failed("it could not be opened".to_owned()))
        }
        (FileKind::Credentials | FileKind::Text | FileKind::Link, None) => FileContent::Skipped,
    };
    BundleFile {
        size: record.size,
        is_executable: record.is_executable,
        ..BundleFile::new(name.to_owned(), path, content)
    }
}
