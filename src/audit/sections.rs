//! Finds the sections of a document by their titles.

use crate::markdown::{Document, Heading};

/// The headings of level 2 and deeper whose title is wanted. One that lies in the section of
/// another is left out, so that no line is in two of the results.
pub fn outermost(document: &Document, is_wanted: impl Fn(&str) -> bool) -> Vec<&Heading> {
    let mut found = Vec::new();
    let mut covered_until = 0;
    for heading in &document.outline().headings {
        let is_document_title = heading.level == 1;
        let is_covered = heading.line < covered_until;
        if !is_document_title && !is_covered && is_wanted(&heading.title) {
            found.push(heading);
            covered_until = heading.section.end;
        }
    }
    found
}
