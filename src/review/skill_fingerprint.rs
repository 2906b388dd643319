//! Identifies the exact text that a review is about.

use crate::skill::Skill;
use crate::text;

/// A hash that changes whenever the name or the text of any of the skill's documents does.
pub fn skill_fingerprint(skill: &Skill) -> String {
    let names_and_texts = skill
        .documents()
        .flat_map(|document| [document.name(), document.text()]);
    text::fingerprint(names_and_texts)
}
