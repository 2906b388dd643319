//! Finds API keys and tokens that were left in a skill.

use rustc_hash::FxHashSet;

use super::threat::Threat;
use crate::audit::purpose::{FilePurpose, FilePurposes, is_about_attacks};
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::Document;
use crate::skill::Skill;
use crate::text::{self, WordList, words};

/// How much of a key is searched for signs that it is a placeholder.
const SEARCHED_KEY_CHARS: usize = 120;
/// How far before a key the label `Example: ` may start, in bytes.
const LABEL_REACH: usize = 12;

static PLACEHOLDERS: WordList = WordList::anywhere(words!("security/placeholder-keys"));

/// Reports each thing in the document that is shaped like a real key, once.
pub fn check(
    skill: &Skill,
    document: &Document,
    purposes: &FilePurposes,
    collector: &mut FindingCollector,
) {
    let mut seen = FxHashSet::default();
    for range in text::find_keys(document.text()) {
        let key = &document.text()[range.clone()];
        if PLACEHOLDERS.is_match(text::first_chars(key, SEARCHED_KEY_CHARS)) {
            continue;
        }
        let (before, _) = document.source.context(&range, LABEL_REACH);
        let is_labelled_example = document.is_markdown() && before.contains("Example: ");
        let risk = if is_labelled_example {
            Risk::Low
        } else {
            Risk::High
        };
        if !seen.insert((key, is_labelled_example)) {
            continue;
        }
        let mut threat = Threat::new(Rule::Secret, risk, "this is shaped like a real key");
        // Tests of a scanner and guides to attacks are full of keys that were made up to look real.
        threat.is_in_doubt = purposes.of_document(document) == FilePurpose::Test
            || (document.is_markdown() && is_about_attacks(skill));
        threat.report_random_text_at(document, range, collector);
    }
}
