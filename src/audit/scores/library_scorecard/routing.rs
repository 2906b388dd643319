//! Q1: whether the description gives a model enough phrases to recognise a request by.

use crate::audit::instructions::Instructions;
use crate::audit::scores::assessment::{Assessment, Mark};
use crate::audit::scores::description::Occasions;
use crate::skill::spec::MAX_DESCRIPTION_CHARS;
use crate::text;

const TRIGGERS_FOR_MET: usize = 5;
const TRIGGERS_FOR_PARTIAL: usize = 2;

/// A description that enumerates this many things gives words to match, even without a cue.
const PARTS_FOR_PARTIAL: usize = 6;

/// Counts the quoted phrases, and the clauses that come with a cue such as "Use when".
pub fn assess(instructions: &Instructions, occasions: &Occasions) -> Assessment {
    let description = instructions.description;
    let triggers = occasions.quoted + occasions.listed;
    let is_within_limit = description.chars().count() <= MAX_DESCRIPTION_CHARS;

    let mark = if triggers >= TRIGGERS_FOR_MET && is_within_limit {
        Mark::Met
    } else if triggers >= TRIGGERS_FOR_PARTIAL || occasions.parts >= PARTS_FOR_PARTIAL {
        Mark::Partial
    } else {
        Mark::Missing
    };
    Assessment::new(mark, text::count(triggers, "trigger phrase"))
        .at_line(instructions.key_line("description"))
}
