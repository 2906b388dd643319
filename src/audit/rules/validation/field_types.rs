//! The rule that each field of the specification has the type that it prescribes.

use crate::audit::rules::checker::Checker;
use crate::audit::rules::frontmatter::quoting::quote_value;
use crate::finding::Rule;
use crate::skill::yaml::{YamlField, YamlValue};
use crate::skill::{Frontmatter, FrontmatterFlaw};

pub fn check(checker: &mut Checker) {
    for field in checker.frontmatter().fields() {
        match field.key.as_str() {
            "name" | "description" | "compatibility" => field_is_not_text(checker, field),
            "metadata" => field_is_not_a_map(checker, field),
            _ => {}
        }
    }
}

/// `field-type`, for a list or a map where text belongs.
fn field_is_not_text(checker: &mut Checker, field: &YamlField) {
    if field.node.text().is_some() {
        return;
    }
    let source = checker.main_source();
    let value = &field.node.range;
    // `[Beta]` or `{name}` was meant as text, and only lacks quotes.
    let is_flow_style = checker.frontmatter().flow_ranges().contains(value);
    // `{en: Boils, fr: Bout}` was meant as a map.
    let mut pairs = field.node.fields().iter();
    let has_pairs = pairs.any(|pair| !pair.node.is_null());
    let reported = checker.findings.report_at(
        Rule::FieldType,
        source,
        value.clone(),
        wrong_type_message(field, "text"),
        "Write it as one piece of text, in quotes.",
    );
    if is_flow_style && !has_pairs {
        reported.with_fix(Some(quote_value(source, value)));
    }
}

/// `field-type`, for text or a list where a map belongs.
fn field_is_not_a_map(checker: &mut Checker, field: &YamlField) {
    let is_map_or_empty = matches!(field.node.value, YamlValue::Map(_)) || field.node.is_null();
    if is_map_or_empty || may_be_misread(checker.frontmatter(), field) {
        return;
    }
    checker.findings.report_at(
        Rule::FieldType,
        checker.main_source(),
        field.node.range.clone(),
        wrong_type_message(field, "a map"),
        "Write `key: value` lines under it.",
    );
}

/// Whether a YAML error, which has its own finding, may have left the field as raw text.
fn may_be_misread(frontmatter: &Frontmatter, field: &YamlField) -> bool {
    let lacks_quotes = frontmatter
        .flaws
        .iter()
        .any(|flaw| matches!(flaw, FrontmatterFlaw::Unquoted { key, .. } if *key == field.key));
    lacks_quotes || !frontmatter.is_complete()
}

fn wrong_type_message(field: &YamlField, wanted: &str) -> String {
    let found = match field.node.value {
        YamlValue::List(_) => "a list",
        YamlValue::Map(_) => "a map",
        _ => "text",
    };
    let key = &field.key;
    format!("`{key}` is {found}, but the specification wants {wanted}")
}
