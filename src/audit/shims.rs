//! Former names, kept until their last users have moved to the new ones.
// SHIM: the whole file.
#![allow(dead_code, deprecated, unused_imports)]

use super::*;
use crate::catalog::{Catalog, Entry};
use crate::finding::{Finding, PathFinding, Rule};
use crate::skill::Skill;

pub mod public {
    #[deprecated(note = "use Completeness")]
    pub type State = crate::audit::Completeness;
    #[deprecated(note = "use LibraryProfile")]
    pub type Library = crate::audit::LibraryProfile;
    #[deprecated(note = "use AuditIndex")]
    pub type Index = crate::audit::AuditIndex;
}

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

    #[deprecated(note = "use catalog_findings")]
    pub fn outer_findings(&self, catalog: &Catalog) -> Vec<PathFinding> {
        self.catalog_findings(catalog)
    }
}

impl Policy {
    #[deprecated(note = "use apply_settings_to_all")]
    pub fn filter(&self, findings: Vec<PathFinding>) -> Vec<PathFinding> {
        self.apply_settings_to_all(findings)
    }
}

impl SkillAnalysis {
    #[deprecated(note = "does nothing: remove the call")]
    pub fn warm_up() {}

    #[deprecated(note = "use SkillAnalysis::of_saved(entry, skill)")]
    pub fn with_history(self, entry: &Entry, skill: &Skill) -> Self {
        Self::of_saved(entry, skill)
    }

    #[deprecated(note = "use reduce_for_tally")]
    pub fn slim(self, keeps_note: impl Fn(Rule) -> bool) -> Self {
        self.reduce_for_tally(keeps_note)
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
