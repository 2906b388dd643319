//! Rules about `description` and `compatibility`, the two fields that describe a skill in words.

use std::ops::Range;
use std::sync::Arc;

use super::messages::with_host_reactions;
use super::required_key::MissingKey;
use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::hosts::{HostReadings, hosts};
use crate::skill::spec::{MAX_COMPATIBILITY_CHARS, MAX_DESCRIPTION_CHARS};
use crate::skill::{Defect, FileHead, Frontmatter};
use crate::text;

pub fn check(checker: &mut Checker) {
    description_missing(checker);
    description_too_long(checker);
    description_misread(checker);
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

/// `description-misread`: the frontmatter is valid YAML, and yet a host takes other words from it.
/// Where it is not valid, the finding about that says so.
fn description_misread(checker: &mut Checker) {
    let frontmatter = &checker.skill.frontmatter;
    let (Some(field), Some(written)) = (
        frontmatter.field("description"),
        frontmatter.text("description"),
    ) else {
        return;
    };
    if !frontmatter.flaws.is_empty()
        || FileHead::is_ordinary(checker.skill.main.text(), frontmatter)
    {
        return;
    }
    let head = FileHead::of_text(checker.skill.main.text(), Arc::clone(frontmatter));
    let readings = HostReadings::default();
    let written = text::mask(&text::composed(written)).into_owned();
    for host in hosts() {
        if let Some(Ok(reading)) = readings.get(host.id, &head, None)
            && reading.differs_from(&written)
        {
            checker.findings.report_at(
                Rule::DescriptionMisread,
                checker.main_source(),
                field.key_range.clone(),
                format!("in {}, {}", host.name, reading.describe_misreading()),
                "Take any `---` out of the frontmatter, put the description in quotes, and indent every line that goes on with a value.",
            );
            return;
        }
    }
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
