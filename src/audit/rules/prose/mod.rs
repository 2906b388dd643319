//! The Prose family: matters of taste in the wording of every Markdown file.

mod dated_wording;
pub mod generated;
mod polish;
mod repetition;
mod shouting;

use super::checker::Checker;
use crate::finding::Rule;
use generated::is_generated;
use repetition::SeenParagraphs;

pub use shouting::shouting_rate;

/// What the rules count in the prose of all the files, for the skill's metrics.
#[derive(Clone, Copy, Default)]
pub struct ProseCounts {
    pub shouted_words: usize,
    pub polish_lines: usize,
}

pub fn check(checker: &mut Checker) -> ProseCounts {
    let mut counts = ProseCounts::default();
    let mut seen = SeenParagraphs::default();
    for document in checker.skill.markdown() {
        if is_generated(document) {
            continue;
        }
        counts.shouted_words += shouting::check(checker, document);
        counts.polish_lines += polish::check(checker, document);
        if !checker.idle_rules.contains(Rule::DatedWording) {
            dated_wording::check(checker, document);
        }
        if !checker.idle_rules.contains(Rule::RepeatedParagraph) {
            repetition::check(checker, document, &mut seen);
        }
    }
    counts
}
