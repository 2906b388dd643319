//! What the prompts are written from.

use crate::audit::Audit;
use crate::catalog::Entry;
use crate::skill::Skill;

/// The skill under review, and what is already known about it.
pub struct ReviewSubject<'a> {
    pub skill: &'a Skill,
    /// The audit by the built-in rules.
    pub audit: &'a Audit,
    /// The other skills of its library, with the most similar first.
    pub siblings: &'a [&'a Entry],
    /// The hash of the skill's text.
    pub fingerprint: &'a str,
}
