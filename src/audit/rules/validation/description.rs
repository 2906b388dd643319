//! Rules about `description` and `compatibility`, the two fields that describe a skill in words.

use std::ops::Range;

use super::messages::with_host_reactions;
use super::required_key::MissingKey;
use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::skill::spec::{MAX_COMPATIBILITY_CHARS, MAX_DESCRIPTION_CHARS};
use crate::skill::{Defect, Frontmatter};
use crate::text;

pub fn check(checker: &mut Checker) {
    description_missing(checker);
    description_too_long(checker);
    compatibility_too_long(checker);
}

/// `description-missing`: the key is absent, misspelt or empty.
fn description_missing(checker: &mut Checker) {
    let Some(missing) = MissingKey::find(checker.skill, "description") else {
        return;
    };
    let reported = checker.findings.report_at(
        Rule::DescriptionMissing,
        checker.main_source(),
        missing.range,
        with_host_reactions(&missing.message, Defect::NoDescription),
        "Say what the skill does and when to use it.",
    );
    reported.with_fix(missing.rename);
}

/// `description-too-long`: it is over the specification's limit.
fn description_too_long(checker: &mut Checker) {
    let frontmatter = checker.frontmatter();
    let Some(field) = LongField::find(frontmatter, "description", MAX_DESCRIPTION_CHARS) else {
        return;
    };
    let message = format!(
        "the description is {} characters; the specification's limit is {}",
        field.chars,
        text::with_commas(MAX_DESCRIPTION_CHARS)
    );
    let excess = field.chars - MAX_DESCRIPTION_CHARS;
    checker.findings.report_at(
        Rule::DescriptionTooLong,
        checker.main_source(),
        field.key_range,
        with_host_reactions(&message, Defect::LongDescription),
        format!("Cut {excess} characters, keeping the triggers."),
    );
}

/// `compatibility-too-long`: it is over the specification's limit.
fn compatibility_too_long(checker: &mut Checker) {
    let frontmatter = checker.frontmatter();
    let Some(field) = LongField::find(frontmatter, "compatibility", MAX_COMPATIBILITY_CHARS) else {
        return;
    };
    let message = format!(
        "`compatibility` is {} characters; the specification's limit is {}. \
         No host is known to refuse it",
        field.chars,
        text::with_commas(MAX_COMPATIBILITY_CHARS)
    );
    checker.findings.report_at(
        Rule::CompatibilityTooLong,
        checker.main_source(),
        field.key_range,
        message,
        "Move the details into the body.",
    );
}

/// A field whose text is over its limit.
struct LongField {
    key_range: Range<usize>,
    /// The length of the text, where a letter and its accent count as one.
    chars: usize,
}

impl LongField {
    fn find(frontmatter: &Frontmatter, key: &str, most_chars: usize) -> Option<Self> {
        let chars = text::composed(frontmatter.text(key)?).chars().count();
        if chars <= most_chars {
            return None;
        }
        let key_range = frontmatter.field(key)?.key_range.clone();
        Some(Self { key_range, chars })
    }
}
