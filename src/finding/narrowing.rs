//! The part of the findings that a user has asked to see.

use super::record::Finding;
use super::rule_facts::Severity;
use super::rule_set::RuleSet;

/// What `--rule` and `--severity` ask for. The default keeps every finding.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Narrowing {
    /// If it is empty, every rule is wanted.
    pub rules: RuleSet,
    /// The mildest severity that is wanted.
    pub severity: Option<Severity>,
}

impl Narrowing {
    pub fn keeps(self, finding: &Finding) -> bool {
        let is_wanted_rule = self.rules.is_empty() || self.rules.contains(finding.rule);
        let is_grave_enough = self
            .severity
            .is_none_or(|mildest| finding.severity <= mildest);
        is_wanted_rule && is_grave_enough
    }

    /// Whether the user has asked for notes in particular, and so wants to read each.
    pub fn asks_for_notes(self) -> bool {
        !self.rules.is_empty() || self.severity == Some(Severity::Note)
    }
}
