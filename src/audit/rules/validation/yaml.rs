//! Rules about a frontmatter that is absent, or is not valid YAML.

use std::ops::Range;

use super::messages::with_host_reactions;
use super::opening;
use crate::audit::rules::checker::Checker;
use crate::audit::rules::frontmatter::unquoted;
use crate::finding::Rule;
use crate::skill::Frontmatter;
use crate::skill::yaml::YamlError;
use crate::skill::{Defect, FrontmatterFlaw};
use crate::text;

/// The line that opens and closes a frontmatter.
const DELIMITER: &str = "---";

pub fn check(checker: &mut Checker) {
    for flaw in &checker.frontmatter().flaws {
        match flaw {
            FrontmatterFlaw::Missing => frontmatter_missing(checker),
            FrontmatterFlaw::Displaced(space) => frontmatter_displaced(checker, space),
            FrontmatterFlaw::Unclosed => frontmatter_unclosed(checker),
            FrontmatterFlaw::TooLarge => frontmatter_too_large(checker),
            FrontmatterFlaw::NotAMap => not_a_map(checker),
            FrontmatterFlaw::DuplicateKey(key) => duplicate_key(checker, key),
            // The milder rule `unquoted-hint` reports this one.
            FrontmatterFlaw::Unquoted { key, .. } if key == "argument-hint" => {}
            FrontmatterFlaw::Unquoted { key, value } => unquoted_value(checker, key, value),
            FrontmatterFlaw::Invalid(error) => syntax_error(checker, error),
        }
    }
}

/// `frontmatter-missing`, for a file that has none at all.
fn frontmatter_missing(checker: &mut Checker) {
    let source = checker.main_source();
    let message = if source.text.trim().is_empty() {
        "the file is empty"
    } else {
        "the file has no frontmatter"
    };
    let fix = opening::supply_frontmatter(checker);
    let reported = checker.findings.report_at(
        Rule::FrontmatterMissing,
        source,
        source.line_range(0),
        with_host_reactions(message, Defect::NoFrontmatter),
        "Begin it with `---`, a name, a description and `---`.",
    );
    reported.with_fix(fix);
}

/// `frontmatter-missing`, for one that hosts overlook because `space` comes before it.
fn frontmatter_displaced(checker: &mut Checker, space: &Range<usize>) {
    let source = checker.main_source();
    let message = "blank space comes before `---`, so the frontmatter is read as body text";
    let reported = checker.findings.report_at(
        Rule::FrontmatterMissing,
        source,
        space.end..space.end + DELIMITER.len(),
        with_host_reactions(message, Defect::NoFrontmatter),
        "Put `---` at the very start.",
    );
    reported.with_fix(Some(opening::remove_space(source, space)));
}

/// `yaml-invalid`, for a frontmatter without its closing line.
fn frontmatter_unclosed(checker: &mut Checker) {
    let source = checker.main_source();
    checker.findings.report_at(
        Rule::YamlInvalid,
        source,
        source.line_range(0),
        with_host_reactions("the frontmatter is never closed", Defect::NoFrontmatter),
        "Add a line that holds only `---` after the last key.",
    );
}

/// `file-too-large`, for a frontmatter of which only the start was read.
fn frontmatter_too_large(checker: &mut Checker) {
    let source = checker.main_source();
    let size = text::format_size(checker.frontmatter().range.len() as u64);
    let limit = Frontmatter::MAX_BYTES / 1024;
    checker.findings.report_at(
        Rule::FileTooLarge,
        source,
        source.line_range(0),
        format!("the frontmatter is {size}, over the limit of {limit} KiB"),
        "Move the long values into the body or a bundled file.",
    );
}

/// `yaml-invalid`, for a frontmatter that is a list or a piece of text.
fn not_a_map(checker: &mut Checker) {
    let source = checker.main_source();
    checker.findings.report_at(
        Rule::YamlInvalid,
        source,
        source.line_range(1),
        invalid_yaml_message("it is not a map of keys"),
        "Write it as `key: value` lines.",
    );
}

/// `yaml-invalid`, for the second use of a key.
fn duplicate_key(checker: &mut Checker, key: &Range<usize>) {
    let source = checker.main_source();
    let cause = format!("`{}` is given twice", &source.text[key.clone()]);
    checker.findings.report_at(
        Rule::YamlInvalid,
        source,
        key.clone(),
        invalid_yaml_message(&cause),
        "Keep one of the two.",
    );
}

/// `yaml-invalid`, for a value that would be valid in quotes.
fn unquoted_value(checker: &mut Checker, key: &str, value: &Range<usize>) {
    let source = checker.main_source();
    let cause = if source.text[value.clone()].contains(": ") {
        "holds `: `"
    } else {
        "has a character that YAML reserves"
    };
    let message =
        format!("the value of `{key}` {cause} and is not in quotes, which is not valid YAML");
    let repair = unquoted::repair(source, checker.frontmatter(), key, value);
    let reported = checker.findings.report_at(
        Rule::YamlInvalid,
        source,
        value.clone(),
        with_host_reactions(&message, Defect::UnquotedValue),
        repair.words,
    );
    reported.with_fix(repair.fix);
}

/// `yaml-invalid`, for whatever else the parser refuses.
fn syntax_error(checker: &mut Checker, error: &YamlError) {
    let source = checker.main_source();
    // The parser may point just past the frontmatter, where there is nothing to mend.
    let last_byte = checker.frontmatter().range.end.saturating_sub(1);
    let start = source
        .text
        .floor_char_boundary(error.offset().min(last_byte));
    checker.findings.report_at(
        Rule::YamlInvalid,
        source,
        start..source.line_around(start).end,
        invalid_yaml_message(&error.to_string()),
        "Correct the YAML here; indent with spaces, and quote values that hold punctuation.",
    );
}

fn invalid_yaml_message(cause: &str) -> String {
    let message = format!("the frontmatter is not valid YAML: {cause}");
    with_host_reactions(&message, Defect::BadYaml)
}
