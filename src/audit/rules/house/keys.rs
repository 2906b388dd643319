//! House rules about which keys the frontmatter has, and in what order.

use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::skill::ConventionSigns;

pub fn check(checker: &mut Checker) {
    category_missing(checker);
    extra_key(checker);
    key_order(checker);
}

/// `category-missing`: `metadata.category` is not one of the library's three.
fn category_missing(checker: &mut Checker) {
    let message = match checker.frontmatter().metadata("category") {
        Some("meta" | "project-specific" | "domain") => return,
        Some(other) => format!("the category `{other}` is not one that this library uses"),
        None => "`metadata.category` is not set".to_owned(),
    };
    checker.findings.report_file(
        Rule::CategoryMissing,
        checker.skill.main.name(),
        message,
        "Set it to meta, project-specific or domain.",
    );
}

/// `extra-key`: the first key that the library does not use.
fn extra_key(checker: &mut Checker) {
    let fields = checker.frontmatter().fields();
    if let Some(extra) = fields.iter().find(|field| !is_house_key(&field.key)) {
        checker.findings.report_at(
            Rule::ExtraKey,
            checker.main_source(),
            extra.key_range.clone(),
            format!("`{}` is not one of this library's keys", extra.key),
            "Keep to name, description, allowed-tools and argument-hint.",
        );
    }
}

/// `key-order`: the first of the library's keys that stands after one which it should precede.
fn key_order(checker: &mut Checker) {
    let mut previous_place = 0;
    for field in checker.frontmatter().fields() {
        let Some(place) = place_in_order(&field.key) else {
            continue;
        };
        if place < previous_place {
            checker.findings.report_at(
                Rule::KeyOrder,
                checker.main_source(),
                field.key_range.clone(),
                format!("`{}` is out of order", field.key),
                "Order the keys: name, description, allowed-tools, argument-hint.",
            );
            return;
        }
        previous_place = place;
    }
}

/// The library allows `user-invocable` as well as its ordered keys, and in any place.
fn is_house_key(key: &str) -> bool {
    place_in_order(key).is_some() || key == "user-invocable"
}

fn place_in_order(key: &str) -> Option<usize> {
    ConventionSigns::ORDERED_KEYS
        .iter()
        .position(|ordered| *ordered == key)
}
