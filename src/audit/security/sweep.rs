//! Runs every security check over a skill.

use super::line_scan::LineScanner;
use super::{encoded, files, keys, manifests, markup, sizes, unicode};
use crate::catalog::Entry;
use crate::finding::FindingCollector;
use crate::skill::Skill;

/// Reports the security findings of `skill`, which was loaded from `entry`.
pub fn sweep(entry: &Entry, skill: &Skill, collector: &mut FindingCollector) {
    files::check(entry, skill, collector);
    for document in skill.documents() {
        manifests::check(skill, document, collector);
        sizes::check_document(document, collector);
    }
    sizes::check_bundle(skill, collector);

    let mut line_scanner = LineScanner::new(skill);
    for document in skill.documents() {
        let suspect_lines = unicode::suspect_lines(document);
        unicode::check(document, &suspect_lines, collector);
        line_scanner.scan(document, &suspect_lines, collector);
        keys::check(document, collector);
        encoded::check(document, collector);
        markup::check(document, collector);
    }
}
