//! Rules about the words of the name and the description.

use crate::audit::language::is_english;
use crate::audit::quotes::is_in_quotes;
use crate::audit::rules::checker::Checker;
use crate::audit::triggers::WHEN_CUE;
use crate::finding::Rule;
use crate::skill::Frontmatter;
use crate::skill::yaml::YamlField;
use crate::text::{Pattern, WordList, words};

/// How many personal phrases of one description are looked at.
const MAX_PHRASES: usize = 20;

/// A description of this many characters is taken to say when it applies, in words of its own.
const DETAILED_DESCRIPTION_CHARS: usize = 300;

pub fn check(checker: &mut Checker) {
    reserved_name(checker);
    if let Some(field) = checker.frontmatter().field("description")
        && !checker.instructions.description.is_empty()
    {
        description_person(checker, field);
        description_no_trigger(checker, field);
        description_markup(checker, field);
    }
}

/// `reserved-name`: Anthropic's platform refuses a name that holds one of its own.
fn reserved_name(checker: &mut Checker) {
    static RESERVED: WordList = WordList::anywhere(words!("rules/reserved-names"));
    let frontmatter = checker.frontmatter();
    let (Some(field), Some(name)) = (frontmatter.field("name"), frontmatter.text("name")) else {
        return;
    };
    let name = name.to_lowercase();
    for word in RESERVED.entries().filter(|word| name.contains(word)) {
        checker.findings.report_at(
            Rule::ReservedName,
            checker.main_source(),
            field.node.range.clone(),
            format!(
                "the name holds the reserved word \"{word}\", \
                 which blocks an upload to Anthropic's platform"
            ),
            "Rename it, if you mean to upload it.",
        );
    }
}

/// `description-person`: the description speaks as "I" or to "you".
fn description_person(checker: &mut Checker, field: &YamlField) {
    let Some(phrase) = personal_phrase(checker.instructions.description) else {
        return;
    };
    checker.findings.report_at(
        Rule::DescriptionPerson,
        checker.main_source(),
        field.key_range.clone(),
        format!("the description says \"{phrase}\", but it is read as part of the system prompt"),
        "Write it in the third person: \"Fills forms. Use when …\".",
    );
}

/// The first phrase in the first or second person. One in quotes is what a user might say.
fn personal_phrase(description: &str) -> Option<&str> {
    static PERSONAL: WordList = WordList::whole(words!("rules/personal-phrases"));
    let (range, _) = PERSONAL
        .find_all(description)
        .take(MAX_PHRASES)
        .find(|(range, _)| !is_in_quotes(&description[..range.start]))?;
    Some(&description[range])
}

/// `description-markup`: the description holds something that looks like an XML tag.
fn description_markup(checker: &mut Checker, field: &YamlField) {
    static TAG: Pattern = Pattern::new(r"</?[A-Za-z][\w:. -]{0,40}/?>");
    let description = checker.instructions.description;
    if let Some(tag) = TAG.find(description) {
        checker.findings.report_at(
            Rule::DescriptionMarkup,
            checker.main_source(),
            field.key_range.clone(),
            format!(
                "the description holds `{}`, and Anthropic's platform refuses one with an XML tag",
                &description[tag]
            ),
            "Write it without angle brackets, if you mean to upload the skill.",
        );
    }
}

/// `description-no-trigger`: nothing tells the model when to pick the skill.
fn description_no_trigger(checker: &mut Checker, field: &YamlField) {
    let description = checker.instructions.description;
    if is_picked_by_description(checker.frontmatter()) && surely_lacks_trigger(description) {
        checker.findings.report_at(
            Rule::DescriptionNoTrigger,
            checker.main_source(),
            field.key_range.clone(),
            "the description does not say when to use the skill",
            "Add a sentence that begins \"Use when\", with the words that a user would type.",
        );
    }
}

/// Whether the model may pick the skill, and has only the description to go by.
fn is_picked_by_description(frontmatter: &Frontmatter) -> bool {
    let is_for_user_only = frontmatter.flag("disable-model-invocation") == Some(true);
    !is_for_user_only && frontmatter.text("when_to_use").is_none()
}

/// Whether the description is short, is in English, and has no word that speaks of an occasion.
fn surely_lacks_trigger(description: &str) -> bool {
    static OCCASION: WordList = WordList::whole(words!("rules/occasion-words"));
    let is_short = description.chars().count() < DETAILED_DESCRIPTION_CHARS;
    if !is_short || !is_english(description) {
        return false;
    }
    !WHEN_CUE.is_match(description) && !OCCASION.is_match(description)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_user_might_say_is_not_the_description_speaking() {
        assert_eq!(personal_phrase("You can sort files."), Some("You can"));
        assert_eq!(personal_phrase("Use on \"I will be late\"."), None);
    }
}
