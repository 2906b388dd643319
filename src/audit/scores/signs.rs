//! What the prose of a skill does, line by line and under whatever heading: it forbids, it warns of
//! a trap, or it speaks of the output. Both scorecards go by these counts.

use crate::audit::instructions::Instructions;
use crate::audit::language::length_in_words;
use crate::markdown::Document;
use crate::text::{WordList, words};

/// Each list holds the indices of lines, in order.
#[derive(Debug)]
pub struct Signs {
    /// The length of the body.
    pub words: usize,
    pub prohibitions: Vec<usize>,
    pub traps: Vec<usize>,
    pub output_mentions: Vec<usize>,
}

impl Signs {
    pub fn of(instructions: &Instructions) -> Self {
        static PROHIBITIONS: WordList = WordList::whole(words!("scores/prohibitions"));
        static TRAP_WORDS: WordList = WordList::whole(words!("scores/trap-words"));
        static OUTPUT_WORDS: WordList = WordList::whole(words!("scores/output-words"));
        let main = instructions.main;
        Self {
            words: length_in_words(instructions.skill.body()),
            prohibitions: lines_with(&PROHIBITIONS, main),
            traps: lines_with(&TRAP_WORDS, main),
            output_mentions: lines_with(&OUTPUT_WORDS, main),
        }
    }
}

fn lines_with(words: &WordList, main: &Document) -> Vec<usize> {
    let found = words.find_all(&main.outline.bare);
    let mut lines: Vec<_> = found
        .map(|(range, _)| main.source.line_at(range.start))
        .collect();
    lines.dedup();
    lines
}

/// Whether a line names something in code, which is what sets a fact apart from general advice.
pub fn names_code(main: &Document, line: usize) -> bool {
    main.source.line(line).contains('`')
}
