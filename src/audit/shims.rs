//! Former names, kept until their last users have moved to the new ones.
// SHIM: the whole file.
#![allow(dead_code)]

use super::analysis::SkillAnalysis;
use super::auditor::Auditor;
use super::baseline::Baseline;
use super::outcome::Audit;
use super::policy::Policy;
use super::scores::{Completeness, Criterion, Scores};
use crate::catalog::Entry;
use crate::finding::{Finding, PathFinding};
use crate::skill::Skill;

pub mod reading {
    #[deprecated(note = "use audit::quotes::is_in_quotes")]
    pub fn is_in_quotes(before: &str) -> bool {
        crate::audit::quotes::is_in_quotes(before)
    }
}

impl Baseline {
    #[deprecated(note = "use load, which has a typed error")]
    pub fn read(path: &std::path::Path) -> Result<Option<Self>, String> {
        Self::load(path).map_err(|error| error.to_string())
    }
}

impl Auditor {
    #[deprecated(note = "use complete")]
    pub fn conclude(&self, entry: &Entry, analysis: SkillAnalysis) -> Audit {
        self.complete(entry, analysis)
    }

    #[deprecated(note = "use apply_settings")]
    pub fn admit(&self, entry: &Entry, finding: &mut Finding) -> bool {
        self.apply_settings(entry, finding)
    }
}

impl Policy {
    #[deprecated(note = "use apply_settings_to_all")]
    pub fn filter(&self, findings: Vec<PathFinding>) -> Vec<PathFinding> {
        self.apply_settings_to_all(findings)
    }
}

impl SkillAnalysis {
    #[deprecated(note = "use SkillAnalysis::of_saved(entry, skill)")]
    pub fn with_history(self, entry: &Entry, skill: &Skill) -> Self {
        Self::of_saved(entry, skill)
    }
}

impl Scores {
    #[deprecated(note = "use get_mut(CriterionId)")]
    pub fn criterion_mut(&mut self, id: &str) -> Option<&mut Criterion> {
        self.get_mut(id.parse().ok()?)
    }

    #[deprecated(note = "use completeness")]
    pub fn state(&self) -> Completeness {
        self.completeness()
    }
}

impl Criterion {
    #[deprecated(note = "use advice")]
    pub fn action(&self) -> &'static str {
        self.advice()
    }
}
