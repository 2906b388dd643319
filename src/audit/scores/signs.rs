//! What the prose of a skill does, line by line and under whatever heading: it forbids, it warns of
//! a trap, or it speaks of the output. Both scorecards go by these counts.

use super::description::Occasions;
use crate::audit::instructions::Instructions;
use crate::audit::language::length_in_words;
use crate::markdown::Document;
use crate::text::{WordList, words};

/// Each list holds the indices of lines, in order.
#[derive(Debug)]
pub struct Signs {
    /// The length of the body.
    pub words: usize,
    /// What the description says about when the skill applies.
    pub occasions: Occasions,
    pub prohibitions: Vec<usize>,
    pub traps: Vec<usize>,
    pub output_mentions: Vec<usize>,
}

impl Signs {
    pub fn of(instructions: &Instructions) -> Self {
        static PROHIBITIONS: WordList = WordList::whole(words!("scores/prohibitions"));
        static TRAP_WORDS: WordList = WordList::whole(words!("scores/trap-words"));
        // One search for all three lists takes a third of the time.
        static ALL: WordList = WordList::whole(concat!(
            words!("scores/prohibitions"),
            words!("scores/trap-words"),
            words!("scores/output-words"),
        ));
        let main = instructions.main;
        let mut signs = Self {
            words: length_in_words(instructions.skill.body()),
            occasions: Occasions::in_description(instructions.description),
            prohibitions: Vec::new(),
            traps: Vec::new(),
            output_mentions: Vec::new(),
        };
        let prose = main.prose(instructions.skill.body_lines());
        for (line, _) in prose.filter(|(_, text)| !text.is_empty()) {
            for (_, word) in ALL.find_all(main.bare_line(line)) {
                let lines = if PROHIBITIONS.contains(word) {
                    &mut signs.prohibitions
                } else if TRAP_WORDS.contains(word) {
                    &mut signs.traps
                } else {
                    &mut signs.output_mentions
                };
                if lines.last() != Some(&line) {
                    lines.push(line);
                }
            }
        }
        signs
    }
}

/// Whether a line names something in code, which is what sets a fact apart from general advice.
pub fn names_code(main: &Document, line: usize) -> bool {
    main.source.line(line).contains('`')
}
