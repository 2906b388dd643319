//! T02 and T11: what the frontmatter tells a model and a user about invoking the skill.

use crate::audit::instructions::Instructions;
use crate::audit::language::is_english;
use crate::audit::scores::assessment::Assessment;
use crate::audit::triggers::WHEN_CUE;
use crate::text::{self, Pattern, WordList, words};

/// A shorter description cannot say both what the skill does and when.
const MIN_DESCRIPTION_WORDS: usize = 6;

/// How many characters of a field are taken for evidence.
const QUOTED_CHARS: usize = 80;

/// How many columns a quotation from the description may fill.
const QUOTED_WIDTH: usize = 60;

/// T02: the description says when to use the skill.
pub fn description(instructions: &Instructions) -> Assessment {
    static VAGUE: Pattern =
        Pattern::new(r"(?i)^(?:helps?|assists?) with|\b(?:various|stuff|things)\b");

    let description = instructions.description;
    let line = instructions.key_line("description");
    let words = description.split_whitespace().count();
    let is_long_enough = words >= MIN_DESCRIPTION_WORDS;

    if is_long_enough && let Some(cue) = WHEN_CUE.find(description) {
        let quotation = quote_from(description, cue.start);
        return Assessment::met(format!("says when: \"{quotation}\"")).at_line(line);
    }
    if !is_english(description) {
        return Assessment::not_english();
    }
    let assessment = if !is_long_enough {
        Assessment::missing(format!("only {}", text::count(words, "word")))
    } else if VAGUE.is_match(description) {
        Assessment::missing("vague, and does not say when to use it")
    } else {
        Assessment::partial(format!("{words} words, but none say when to use it"))
    };
    assessment.at_line(line)
}

/// A short quotation that begins at `offset`.
fn quote_from(description: &str, offset: usize) -> String {
    // Masking comes first, because a secret that has been cut would no longer be recognised.
    let masked = text::mask(description);
    let opening = text::one_line(text::first_chars(&masked[offset..], QUOTED_CHARS));
    text::truncate(&opening, QUOTED_WIDTH).into_owned()
}

/// T11: a skill that takes arguments says which.
pub fn argument_hint(instructions: &Instructions) -> Assessment {
    static VAGUE_HINTS: WordList = WordList::whole(words!("scores/vague-argument-hints"));

    let skill = instructions.skill;
    let Some(hint) = skill
        .frontmatter
        .as_written("argument-hint", skill.main.text())
    else {
        return if skill.body().contains("$ARGUMENTS") {
            Assessment::missing("the body reads $ARGUMENTS, but there is no hint")
        } else {
            Assessment::not_applicable("takes no arguments")
        };
    };
    let quotation = text::masked_start(hint, QUOTED_CHARS);
    let assessment = if VAGUE_HINTS.contains(hint) {
        Assessment::partial(format!("{hint} does not say what to pass"))
    } else if hint.starts_with('[') && hint.ends_with(']') {
        Assessment::met(quotation)
    } else {
        Assessment::partial(format!("not in brackets: {quotation}"))
    };
    assessment.at_line(instructions.key_line("argument-hint"))
}
