//! The words that explain each rule.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Rule;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Explanation {
    pub finds: String,
    pub why: String,
    /// The examples are also the rule's tests: `bad` must fire and `good` must not.
    pub bad: String,
    pub good: String,
    /// Where the rule comes from, if no published audit has a code for it.
    source: Option<String>,
}

static EXPLANATIONS: LazyLock<HashMap<String, Explanation>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/rules.toml")).expect("the built-in rule explanations")
});

pub fn explain(rule: Rule) -> &'static Explanation {
    EXPLANATIONS
        .get(rule.id())
        .expect("an explanation for every rule")
}

impl Rule {
    pub fn source(self) -> String {
        let audit = match self.code().chars().next() {
            _ if explain(self).source.is_some() => {
                return explain(self).source.clone().unwrap_or_default();
            }
            Some('V') => "Agent Skills specification",
            Some('F' | 'G' | 'S') => "library audit (validate-skills)",
            Some('C' | 'R') => "craft audit (skill-audit)",
            _ => return "skilltop".to_owned(),
        };
        format!("{audit}, {}", self.code())
    }
}
