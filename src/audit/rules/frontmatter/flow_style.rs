//! The rule about YAML's flow style, as in `[a, b]` and `{a: b}`.

use std::ops::Range;

use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::skill::Frontmatter;

/// Flow style under one of these keys is reported by `field-type` or by the rules for hints.
const KEYS_THAT_TAKE_TEXT: [&str; 4] = ["argument-hint", "name", "description", "compatibility"];

/// `flow-style`: the first value that the reference validator would refuse for its style alone.
pub fn check(checker: &mut Checker) {
    let frontmatter = checker.frontmatter();
    let first = frontmatter
        .flow_ranges()
        .iter()
        .find(|value| !has_own_finding(frontmatter, value));
    if let Some(value) = first {
        checker.findings.report_at(
            Rule::FlowStyle,
            checker.main_source(),
            value.clone(),
            "this is valid YAML that hosts read, but the reference validator refuses flow style",
            "For portability, write one item per line.",
        );
    }
}

fn has_own_finding(frontmatter: &Frontmatter, value: &Range<usize>) -> bool {
    KEYS_THAT_TAKE_TEXT
        .iter()
        .filter_map(|key| frontmatter.field(key))
        .any(|field| field.node.range == *value)
}
