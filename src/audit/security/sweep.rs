//! Runs every security check over a skill.

use rustc_hash::FxHashSet;

use super::line_scan::LineScanner;
use super::runnable::Runnables;
use super::{encoded, encodings, files, keys, manifests, markup, sizes, unicode};
use crate::audit::purpose::FilePurposes;
use crate::catalog::Entry;
use crate::finding::FindingCollector;
use crate::markdown::Document;
use crate::skill::Skill;

/// Reports the security findings of `skill`, which was loaded from `entry`.
pub fn sweep(
    entry: &Entry,
    skill: &Skill,
    purposes: &FilePurposes,
    collector: &mut FindingCollector,
) {
    let runnables = Runnables::new(skill);
    files::check(entry, skill, &runnables, collector);
    encodings::check(skill, &runnables, collector);
    for document in skill.documents() {
        manifests::check(skill, document, collector);
        sizes::check_document(document, collector);
    }
    sizes::check_bundle(skill, collector);

    let has_raw: FxHashSet<&str> = skill.raw_documents().map(Document::name).collect();
    let mut line_scanner = LineScanner::new(skill, purposes);
    for document in skill.documents() {
        let suspect_lines = unicode::suspect_lines(document);
        // Plain text that is read as UTF-16 spells direction overrides by chance.
        if !has_raw.contains(document.name()) {
            unicode::check(document, &suspect_lines, collector);
        }
        line_scanner.scan(document, &suspect_lines, collector);
        keys::check(skill, document, purposes, collector);
        encoded::check(document, collector);
        markup::check(document, collector);
    }
    for document in skill.raw_documents() {
        let suspect_lines = unicode::suspect_lines(document);
        // Binary data also spells direction overrides by chance, but no commands or keys.
        let is_text_file = skill.document(document.name()).is_some();
        if is_text_file {
            unicode::check(document, &suspect_lines, collector);
        }
        line_scanner.scan(document, &suspect_lines, collector);
        keys::check(skill, document, purposes, collector);
    }
}
