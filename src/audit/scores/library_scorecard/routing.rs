//! Q1: whether the description gives a model enough phrases to recognise a request by.

use crate::audit::instructions::Instructions;
use crate::audit::language::is_english;
use crate::audit::quotes::quoted_phrases;
use crate::audit::scores::assessment::{Assessment, Mark};
use crate::audit::triggers::{DESCRIPTION_CHARS_READ, WHEN_CUE};
use crate::skill::spec::MAX_DESCRIPTION_CHARS;
use crate::text;

const TRIGGERS_FOR_MET: usize = 6;
const TRIGGERS_FOR_PARTIAL: usize = 3;

/// A single word is no phrase.
const MIN_WORDS_IN_CLAUSE: usize = 2;

/// Counts the quoted phrases, and the clauses that follow a cue such as "Use when".
pub fn assess(instructions: &Instructions) -> Assessment {
    let description = text::first_chars(instructions.description, DESCRIPTION_CHARS_READ);
    let triggers = quoted_phrases(description).len() + count_trigger_clauses(description);
    let is_within_limit = description.chars().count() <= MAX_DESCRIPTION_CHARS;

    let mark = if triggers >= TRIGGERS_FOR_MET && is_within_limit {
        Mark::Met
    } else if !is_english(description) {
        return Assessment::not_english();
    } else if triggers >= TRIGGERS_FOR_PARTIAL {
        Mark::Partial
    } else {
        Mark::Missing
    };
    Assessment::new(mark, text::count(triggers, "trigger phrase"))
        .at_line(instructions.key_line("description"))
}

fn count_trigger_clauses(description: &str) -> usize {
    let mut count = 0;
    for sentence in description.split(". ") {
        let Some(cue) = WHEN_CUE.find(sentence) else {
            continue;
        };
        count += sentence[cue.end..]
            .split([',', ';'])
            .flat_map(|part| part.split(" or "))
            .filter(|clause| is_unquoted_phrase(clause))
            .count();
    }
    count
}

/// A clause with a quotation is left out, because the quotation has been counted already.
fn is_unquoted_phrase(clause: &str) -> bool {
    let has_quotation = clause.contains(['"', '“']) || clause.trim_start().starts_with('\'');
    !has_quotation && clause.split_whitespace().count() >= MIN_WORDS_IN_CLAUSE
}
