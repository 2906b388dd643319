//! A fix that is waiting to be checked, and what several of them make of a file.

use std::ops::Range;

use crate::finding::{Edit, Finding, Rule, Severity};
use crate::text::Source;

/// A finding's fix, with its places as byte offsets.
pub struct Candidate<'a> {
    /// The finding's position in the skill's list.
    pub index: usize,
    pub rule: Rule,
    /// Whether the finding is an error.
    pub is_error: bool,
    pub source: &'a Source,
    /// The text from the start of the finding or its first edit to the end of either.
    pub place: Range<usize>,
    edits: Vec<(Range<usize>, &'a str)>,
}

impl<'a> Candidate<'a> {
    /// Returns `None` if there is no edit.
    pub fn new(
        index: usize,
        finding: &Finding,
        edits: &'a [Edit],
        source: &'a Source,
    ) -> Option<Self> {
        let edits: Vec<_> = edits
            .iter()
            .map(|edit| (source.range(edit.span), edit.text.as_str()))
            .collect();
        let mut place = edits.first()?.0.start..edits.last()?.0.end;
        if let Some(span) = finding.span {
            let found = source.range(span);
            place = place.start.min(found.start)..place.end.max(found.end);
        }
        Some(Self {
            index,
            rule: finding.rule,
            is_error: finding.severity == Severity::Error,
            source,
            place,
            edits,
        })
    }

    /// Whether this can be tried together with `earlier`, which comes before it in a sorted list.
    pub fn is_apart_from(&self, earlier: &Self) -> bool {
        self.source.name != earlier.source.name || earlier.place.end < self.place.start
    }
}

/// One file after some fixes.
pub struct FixedText {
    pub text: String,
    /// What was replaced, as ranges of the old text.
    pub edited: Vec<Range<usize>>,
    /// Where the place of each fix is in the new text.
    pub places: Vec<Range<usize>>,
}

impl FixedText {
    /// Applies `fixes`, which are in the order of `old` and apart from each other.
    pub fn new(old: &str, fixes: &[&Candidate]) -> Self {
        let mut text = String::with_capacity(old.len());
        let mut edited = Vec::new();
        let mut places = Vec::new();
        let mut copied_to = 0;
        for fix in fixes {
            let start = text.len() + fix.place.start - copied_to;
            for (range, replacement) in &fix.edits {
                text.push_str(&old[copied_to..range.start]);
                text.push_str(replacement);
                copied_to = range.end;
                edited.push(range.clone());
            }
            places.push(start..text.len() + fix.place.end - copied_to);
        }
        text.push_str(&old[copied_to..]);
        Self {
            text,
            edited,
            places,
        }
    }
}
