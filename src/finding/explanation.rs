//! The words that explain each rule to users, from `assets/rules.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::rule::Rule;

/// What a rule finds and why that matters, with an example of each kind.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Explanation {
    pub finds: String,
    pub why: String,
    /// An example on which the rule fires. It is also the rule's test.
    pub bad: String,
    /// The same example once it is repaired. The rule must not fire on it.
    pub good: String,
    /// Where the rule comes from, if its row names no standard that says it well enough.
    source: Option<String>,
}

static EXPLANATIONS: LazyLock<HashMap<String, Explanation>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/rules.toml")).expect("assets/rules.toml is valid")
});

/// The explanation of `rule`.
pub fn explain(rule: Rule) -> &'static Explanation {
    EXPLANATIONS
        .get(rule.id())
        .expect("assets/rules.toml explains every rule")
}

impl Rule {
    /// Where the rule comes from, in words for its page.
    pub fn source(self) -> String {
        if let Some(source) = &explain(self).source {
            return source.clone();
        }
        match (self.standard(), self.code()) {
            (Some(standard), Some(code)) => format!("{standard}, {code}"),
            _ => "skilltop".to_owned(),
        }
    }
}
