//! The document of `rules`.

use serde::Serialize;

use crate::finding::{Rule, Severity, explain};

/// Rules, each with its explanation.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct RulesDocument {
    rules: Vec<JsonRule>,
}

impl RulesDocument {
    pub fn new(rules: impl IntoIterator<Item = Rule>) -> Self {
        Self {
            rules: rules.into_iter().map(JsonRule::new).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Rule"))]
struct JsonRule {
    id: &'static str,
    family: String,
    /// For a security or review rule, the worst that it can reach.
    severity: Severity,
    /// If this is false, it is reported only when the settings or `--rule` ask for it.
    on_by_default: bool,
    finds: &'static str,
    why: &'static str,
    bad: &'static str,
    good: &'static str,
    source: String,
}

impl JsonRule {
    fn new(rule: Rule) -> Self {
        let explanation = explain(rule);
        Self {
            id: rule.id(),
            family: rule.family().to_string().to_lowercase(),
            severity: rule.severity(),
            on_by_default: !rule.is_off_by_default(),
            finds: &explanation.finds,
            why: &explanation.why,
            bad: &explanation.bad,
            good: &explanation.good,
            source: rule.source(),
        }
    }
}
