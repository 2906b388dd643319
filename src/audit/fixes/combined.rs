//! Joins several fixes of one text into one change.

use crate::finding::{Change, Edit, Fix};
use crate::skill::Frontmatter;
use crate::text::{Source, Span};

/// The fixes that can be applied together, out of those that the user picked.
///
/// Each was checked against the text as it is, and a model's edit may be among them. So a fix is
/// left out if it touches what an earlier one changes, or if the two would damage the frontmatter.
pub struct CombinedFixes<'a> {
    source: &'a Source,
    edits: Vec<Edit>,
    /// For each fix that was taken, the text from its first edit to its last.
    extents: Vec<Span>,
    /// How many flaws the frontmatter has once the fixes so far are applied.
    flaws: usize,
    /// The text after the fixes.
    pub text: String,
    /// Whether one of them asks for the file to be saved as plain UTF-8.
    pub is_plain_utf8: bool,
    /// How many fixes were taken.
    pub count: usize,
}

impl<'a> CombinedFixes<'a> {
    /// Takes as many of `fixes` as it can, in their order. They must have been made for `source`.
    pub fn new(source: &'a Source, fixes: &[Fix]) -> Self {
        let mut combined = Self {
            source,
            edits: Vec::new(),
            extents: Vec::new(),
            flaws: 0,
            text: source.text.clone(),
            is_plain_utf8: false,
            count: 0,
        };
        for fix in fixes {
            match &fix.change {
                Change::Edits(edits) => combined.add(edits),
                Change::PlainUtf8 => {
                    combined.is_plain_utf8 = true;
                    combined.count += 1;
                }
            }
        }
        combined
    }

    fn add(&mut self, added: &[Edit]) {
        let (Some(first), Some(last)) = (added.first(), added.last()) else {
            return;
        };
        let (start, end) = (first.span.start, last.span.end);
        let is_apart = |taken: &Span| taken.end < start || end < taken.start;
        if !self.extents.iter().all(is_apart) {
            return;
        }

        let mut edits = [&self.edits, added].concat();
        edits.sort_by_key(|edit| edit.span);
        let text = Edit::apply_all(&edits, self.source);
        let flaws = Frontmatter::parse(&text).flaws.len();
        if !self.edits.is_empty() && flaws > self.flaws {
            return;
        }
        self.edits = edits;
        self.extents.push(Span { start, end });
        self.flaws = flaws;
        self.text = text;
        self.count += 1;
    }
}
