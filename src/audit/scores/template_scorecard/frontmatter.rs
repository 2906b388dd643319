//! T02 and T11: what the frontmatter tells a model and a user about invoking the skill.

use crate::audit::instructions::Instructions;
use crate::audit::language::length_in_words;
use crate::audit::scores::assessment::Assessment;
use crate::audit::scores::description::Occasions;
use crate::text::{self, Pattern, WordList, words};

/// A shorter description cannot say both what the skill does and when.
const MIN_DESCRIPTION_WORDS: usize = 6;

/// A description that opens with "Helps with" needs this many words to say more than that.
const MIN_WORDS_AFTER_VAGUE_OPENING: usize = 30;

/// How many characters of a field are taken for evidence.
const QUOTED_CHARS: usize = 80;

/// How many columns a quotation from the description may fill.
const QUOTED_WIDTH: usize = 60;

/// T02: the description says when to use the skill.
pub fn description(instructions: &Instructions, occasions: &Occasions) -> Assessment {
    static VAGUE: Pattern = Pattern::new(
        r"(?i)^(?:this skill )?(?:helps?|assists?) (?:you |users? )?with|\b(?:various|stuff|things)\b",
    );

    let description = instructions.description;
    let line = instructions.key_line("description");
    let words = length_in_words(description);
    let is_vague = VAGUE.is_match(description);

    let assessment = if words < MIN_DESCRIPTION_WORDS {
        Assessment::missing(format!("only {}", text::count(words, "word")))
    } else if is_vague && occasions.cue.is_none() {
        Assessment::missing("vague, and does not say when to use it")
    } else if is_vague && words < MIN_WORDS_AFTER_VAGUE_OPENING {
        Assessment::partial("does not say what the skill produces")
    } else if let Some(cue) = occasions.cue {
        Assessment::met(format!("says when: \"{}\"", quote_from(description, cue)))
    } else if occasions.quoted > 1 {
        Assessment::met(format!("quotes {} requests", occasions.quoted))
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
