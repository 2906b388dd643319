//! The word lists that both scorecards use.

use crate::text::{WordList, words};

/// Verbs such as "write" and "verify", which leave a result that can be checked.
pub static OUTPUT_VERBS: WordList = WordList::whole_or_plural(words!("scores/output-verbs"));

/// Words such as "never" and "must", which make a sentence a rule.
pub static RULE_WORDS: WordList = WordList::whole(words!("scores/rule-words"));
