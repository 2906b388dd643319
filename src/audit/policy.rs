//! The user's decisions about findings: which rules run, how much each matters, and which findings
//! have been accepted.

use std::path::Path;
use std::sync::Arc;

use super::baseline::Baseline;
use crate::config::{Config, Level};
use crate::finding::{CatalogFinding, Finding, Rule, RuleSet, Severity};

/// What the user has decided about findings.
#[derive(Clone, Default)]
pub struct Policy {
    pub config: Arc<Config>,
    /// Whether a skill that the reference validator rejects gets an error for it.
    pub portable: bool,
    /// The rules that are reported for this run even if they are off by default.
    pub asked_for: RuleSet,
    /// The findings that the user has seen and accepts.
    pub acknowledged: Arc<Baseline>,
}

impl Policy {
    /// Gives each finding its configured severity, and drops those that the settings turn off.
    pub fn apply_settings_to_all(&self, mut findings: Vec<CatalogFinding>) -> Vec<CatalogFinding> {
        findings.retain_mut(|found| self.apply_settings(&found.path, &mut found.finding));
        findings
    }

    /// Gives a finding in the file at `path` its configured severity. Returns whether to keep it,
    /// as `Vec::retain_mut` expects.
    pub(super) fn apply_settings(&self, path: &Path, finding: &mut Finding) -> bool {
        match self.configured_level(path, finding.rule) {
            Some(Level::Off) => return false,
            Some(Level::Error) => finding.severity = Severity::Error,
            Some(Level::Warning) => finding.severity = Severity::Warning,
            Some(Level::Note) => finding.severity = Severity::Note,
            None if finding.rule.is_off_by_default() && !self.asked_for.contains(finding.rule) => {
                return false;
            }
            None => {}
        }
        // Security findings stay even in ignored files, so that a cloned project cannot hide one.
        finding.rule.guards_security() || !self.config.is_ignored(path)
    }

    /// The rules that are off by default, and that nothing switches on for any file. Running them
    /// would be wasted.
    pub fn idle_rules(&self) -> RuleSet {
        Rule::all()
            .filter(|rule| rule.is_off_by_default() && !self.asked_for.contains(*rule))
            .filter(|rule| !self.is_configured_anywhere(*rule))
            .collect()
    }

    /// Whether the user's settings, or those of any project, give the rule a level.
    fn is_configured_anywhere(&self, rule: Rule) -> bool {
        let mut projects = self.config.project_rules.iter();
        self.config.user_rules.levels.contains_key(&rule)
            || projects.any(|project| project.rules.levels.contains_key(&rule))
    }

    /// Of the settings that apply to `path`, the last to mention the rule decides.
    fn configured_level(&self, path: &Path, rule: Rule) -> Option<Level> {
        self.config
            .rules_for(path)
            .rev()
            .find_map(|settings| settings.levels.get(&rule).copied())
    }
}
