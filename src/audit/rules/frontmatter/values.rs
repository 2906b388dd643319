//! Rules about frontmatter values that a host reads otherwise than their author meant.

use super::quoting::{is_meant_as_comment, quote_value};
use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::skill::yaml::{YamlField, YamlValue};
use crate::skill::{Frontmatter, KnownKey, known_key};
use crate::text;

/// How many characters of a value a message shows.
const MAX_SHOWN_VALUE_LENGTH: usize = 40;

pub fn check(checker: &mut Checker) {
    for field in checker.frontmatter().fields() {
        description_cut(checker, field);
        field_value(checker, field);
        if field.key == "metadata" {
            nested_metadata(checker, field);
        }
    }
}

/// `description-cut`: a ` #` in an unquoted description starts a YAML comment.
fn description_cut(checker: &mut Checker, field: &YamlField) {
    let key = field.key.as_str();
    if !matches!(key, "description" | "when_to_use") {
        return;
    }
    let YamlValue::Plain(kept) = &field.node.value else {
        return;
    };
    let source = checker.main_source();
    let value = &field.node.range;
    let rest_of_line = source.text[value.end..source.line_around(value.end).end].trim_end();
    let comment = rest_of_line.trim_start();
    if kept.is_empty() || !comment.starts_with('#') || is_meant_as_comment(kept, comment) {
        return;
    }
    let end = value.end + rest_of_line.len();
    let lost = comment.chars().count();
    let reported = checker.findings.report_at(
        Rule::DescriptionCut,
        source,
        end - comment.len()..end,
        format!(
            "YAML reads the last {lost} characters of `{key}` as a comment, \
             so the model never sees them"
        ),
        "Put the value in quotes.",
    );
    reported.with_fix(Some(quote_value(source, &(value.start..end))));
}

/// `field-value`: a key that takes one of a few values has another.
fn field_value(checker: &mut Checker, field: &YamlField) {
    let frontmatter = checker.frontmatter();
    let Some(key) = known_key(&field.key) else {
        return;
    };
    let Some(value) = frontmatter.text(&field.key) else {
        return;
    };
    if is_accepted(key, value, frontmatter) {
        return;
    }
    let name = &key.name;
    let shown = text::masked_start(value, MAX_SHOWN_VALUE_LENGTH);
    checker.findings.report_at(
        Rule::FieldValue,
        checker.main_source(),
        field.node.range.clone(),
        format!("`{name}` is `{shown}`, which Claude Code does not accept"),
        format!("Use one of: {}.", key.values.join(", ")),
    );
}

fn is_accepted(key: &KnownKey, value: &str, frontmatter: &Frontmatter) -> bool {
    let takes_any_value = key.values.is_empty();
    let is_number = value.parse::<u32>().is_ok();
    if takes_any_value || is_number {
        return true;
    }
    if key.is_flag() {
        return frontmatter.flag(&key.name).is_some();
    }
    key.values
        .iter()
        .any(|accepted| accepted.eq_ignore_ascii_case(value))
}

/// `nested-metadata`: a value under `metadata` is a list or a map.
fn nested_metadata(checker: &mut Checker, metadata: &YamlField) {
    let mut fields = metadata.node.fields().iter();
    let nested =
        fields.find(|field| matches!(field.node.value, YamlValue::List(_) | YamlValue::Map(_)));
    if let Some(field) = nested {
        let key = text::masked_start(&field.key, MAX_SHOWN_VALUE_LENGTH);
        checker.findings.report_at(
            Rule::NestedMetadata,
            checker.main_source(),
            field.key_range.clone(),
            format!(
                "`metadata.{key}` is not text, as the specification wants every value there to be"
            ),
            "Write it as text, unless the tool that reads it needs this shape.",
        );
    }
}
