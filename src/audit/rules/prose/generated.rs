//! Recognises a file that a program wrote. Advice on its wording or layout would help nobody.

use crate::markdown::Document;
use crate::text::{self, WordList, words};

/// How many characters at the top of a file are searched for a generator's stamp.
const OPENING_CHARS: usize = 600;

/// Whether the file says at its top that it is generated.
pub fn is_generated(document: &Document) -> bool {
    static STAMPS: WordList = WordList::anywhere(words!("rules/generator-stamps"));
    STAMPS.is_match(text::first_chars(document.text(), OPENING_CHARS))
}
