//! T01 and T03: whether a skill is long enough to hold its whole method.

use std::ops::Range;

use crate::audit::instructions::Instructions;
use crate::audit::scores::assessment::{Advice, Assessment};
use crate::markdown::{Document, LineKind};
use crate::skill::spec::ADVISED_BODY_LINES;
use crate::text::{self, Pattern};

/// A skill with fewer lines is a stub, whatever its score.
pub const STUB_LINES: usize = 50;

/// A skill with fewer lines is short.
const FULL_LINES: usize = 100;

/// A body with fewer words holds no method at all.
const MIN_WORDS: usize = 75;

/// A body with fewer words holds only part of one.
const FULL_WORDS: usize = 150;

/// The number of lines in SKILL.md, without HTML comments.
pub fn counted_lines(instructions: &Instructions) -> usize {
    let main = instructions.main;
    (0..main.source.line_count())
        .filter(|line| main.outline().kind(*line) != LineKind::Comment)
        .count()
}

/// T01: the skill is neither short nor long.
pub fn line_count(lines: usize) -> Assessment {
    let length = text::count(lines, "line");
    match lines {
        0..STUB_LINES => Assessment::missing(format!("{length}: a stub")),
        STUB_LINES..FULL_LINES => Assessment::partial(format!("{length}: short")),
        FULL_LINES..=ADVISED_BODY_LINES => Assessment::met(length),
        _ => Assessment::partial(format!("{length}: long, split it")).with_advice(Advice::Split),
    }
}

/// T03: the skill holds its own method, and does not leave it to an agent's definition.
pub fn self_contained(instructions: &Instructions, words: usize) -> Assessment {
    if words < FULL_WORDS {
        let evidence = format!("the body has only {}", text::count(words, "word"));
        return if words < MIN_WORDS {
            Assessment::missing(evidence)
        } else {
            Assessment::partial(evidence)
        };
    }
    let main = instructions.main;
    if let Some(deferral) = first_deferral(main) {
        let line = main.source.line_at(deferral.start);
        let quotation = &main.text()[deferral];
        return Assessment::partial(format!("defers: \"{quotation}\"")).at_line(line);
    }
    Assessment::met(format!("{words} words of its own"))
}

/// The first words in prose that send the reader to an agent for the method.
fn first_deferral(main: &Document) -> Option<Range<usize>> {
    static AGENT: Pattern = Pattern::new(r"[Aa]gent");
    static DEFERRAL: Pattern = Pattern::new(concat!(
        // A verb, and a few words later the agent. A title such as "the Agent SDK" is not meant.
        r"\b(?i:follow|see|refer to|per)\b[^\n]{0,40}",
        r"(?:(?i:parent|in the) agent|[Aa]gent definition|[Aa]gent's process)",
    ));
    // The pattern starts with common words, so it is run only on lines that speak of an agent.
    let prose = &main.outline().bare;
    let mut searched_to = 0;
    for mention in AGENT.find_all(prose) {
        if mention.start < searched_to {
            continue;
        }
        let line = main.source.line_around(mention.start);
        if let Some(found) = DEFERRAL.find(&prose[line.clone()]) {
            return Some(line.start + found.start..line.start + found.end);
        }
        searched_to = line.end;
    }
    None
}
