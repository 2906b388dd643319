//! The rule about links to a heading that the linked file does not have.

use rustc_hash::FxHashMap;

use super::anchors::{Anchors, intended_anchor};
use crate::audit::purpose::FilePurpose;
use crate::audit::rules::checker::Checker;
use crate::finding::{Finding, Fix, Rule, Severity};
use crate::markdown::{Document, Link};

/// A reference with more dead anchors than this was pasted together from the pages of a site.
/// Nobody will mend them, so they are only notes.
const MAX_IN_OWN_WRITING: usize = 10;

/// The anchors of each file that has been linked to, so that no file is read twice for them.
#[derive(Default)]
pub struct AnchorCache<'a>(FxHashMap<&'a str, Anchors>);

impl<'a> AnchorCache<'a> {
    pub fn anchors_of(&mut self, document: &'a Document) -> &Anchors {
        self.0
            .entry(document.name())
            .or_insert_with(|| Anchors::of(document))
    }
}

/// A link to a file that exists, with a fragment that does not.
pub struct DeadAnchor<'a> {
    pub link: &'a Link,
    pub linked: &'a Document,
    pub fragment: String,
}

/// `dead-anchor`: reports all those of one document.
pub fn dead_anchors(checker: &mut Checker, document: &Document, anchors: &[DeadAnchor]) {
    let is_main = checker.is_main(document);
    let is_pasted = checker.purposes.of_document(document) == FilePurpose::CopiedPage
        || anchors.len() > MAX_IN_OWN_WRITING;
    let is_in_minor_reference =
        !is_main && (is_pasted || checker.purposes.is_second_hand(document));
    for anchor in anchors {
        let linked = anchor.linked.name();
        let mut finding = Finding::new(
            Rule::DeadAnchor,
            document.name(),
            format!("{linked} has no heading for #{}", anchor.fragment),
            "Link to a heading that exists, or drop the link.",
        );
        if is_in_minor_reference || (!is_main && is_nearly_right(document, anchor)) {
            finding.severity = Severity::Note;
        }
        checker
            .findings
            .report_finding_at(finding, &document.source, anchor.link.target_range.clone())
            .with_lazy_fix(|| link_to_intended_heading(document, anchor));
    }
}

/// Whether the reader still comes to the right file, or can tell which heading was meant.
fn is_nearly_right(document: &Document, anchor: &DeadAnchor) -> bool {
    let leads_to_other_file = anchor.linked.name() != document.name();
    leads_to_other_file || intended_anchor(anchor.linked, &anchor.fragment).is_some()
}

fn link_to_intended_heading(document: &Document, anchor: &DeadAnchor) -> Option<Fix> {
    let target = &anchor.link.target_range;
    let written = &document.text()[target.clone()];
    // A target with escapes in it is left for the author to edit.
    if written != anchor.link.target {
        return None;
    }
    let fragment_start = target.start + written.find('#')? + 1;
    let intended = intended_anchor(anchor.linked, &anchor.fragment)?;
    Some(Fix::replace(
        format!("Link to #{intended}"),
        &document.source,
        fragment_start..target.end,
        intended,
    ))
}
