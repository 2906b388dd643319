//! The second stage of an audit, which compares a skill with the others and applies the user's
//! settings. It reads none of the skill's files.

use std::sync::Arc;

use super::analysis::SkillAnalysis;
use super::baseline::{Acknowledgements, Baseline};
use super::library::{AuditIndex, CallGraph, Comparison};
use super::outcome::Audit;
use super::policy::Policy;
use super::purpose::SkillPurpose;
use super::security::SecurityVerdict;
use super::{manifests, portable};
use crate::catalog::{Catalog, Entry};
use crate::finding::{CatalogFinding, Finding, Rule, RuleSet};
use crate::skill::Skill;

/// Audits the skills of one catalog. A clone is cheap, and shares the index.
#[derive(Clone)]
pub struct Auditor {
    pub index: Arc<AuditIndex>,
    pub policy: Policy,
    /// Those of `policy`, applied to the folders of this machine.
    acknowledgements: Arc<Acknowledgements>,
}

impl Auditor {
    /// Indexes `catalog`. When that holds only part of a library, `neighbours` holds the rest, so
    /// that a skill gets the same findings however it was selected.
    pub fn new(catalog: &Catalog, neighbours: Option<&Catalog>, policy: Policy) -> Self {
        let index = Arc::new(AuditIndex::new(catalog, neighbours, &policy.config));
        let file = Baseline::clone(&policy.acknowledged);
        Self {
            index,
            policy,
            acknowledgements: Arc::new(Acknowledgements::new(catalog.environment(), file)),
        }
    }

    /// Changes the policy. The index stays, and with it the conventions of the former settings.
    pub fn set_policy(&mut self, policy: Policy) {
        let file = Baseline::clone(&policy.acknowledged);
        self.acknowledgements = Arc::new(self.acknowledgements.with_file(file));
        self.policy = policy;
    }

    /// Marks the findings of `entry` that the user has acknowledged.
    pub fn mark_acknowledged(&self, entry: &Entry, findings: &mut [Finding]) {
        self.acknowledgements.mark(entry, findings);
    }

    /// Runs both stages on the files as they are on the disk.
    pub fn audit(&self, entry: &Entry) -> Audit {
        self.complete(entry, SkillAnalysis::of(entry, self.idle_rules(entry)))
    }

    /// Runs both stages on a skill that may hold unsaved text.
    pub fn audit_loaded(&self, entry: &Entry, skill: &Skill) -> Audit {
        self.complete(
            entry,
            SkillAnalysis::of_loaded(entry, skill, self.idle_rules(entry)),
        )
    }

    /// Runs both stages on a skill that was just read from the disk.
    pub fn audit_saved(&self, entry: &Entry, skill: &Skill) -> Audit {
        self.complete(
            entry,
            SkillAnalysis::of_saved(entry, skill, self.idle_rules(entry)),
        )
    }

    /// The rules whose findings in `entry` the second stage would only drop.
    fn idle_rules(&self, entry: &Entry) -> RuleSet {
        let library = self.index.library(entry);
        let mut rules = self.policy.idle_rules();
        for rule in Rule::all() {
            if let Some(convention) = rule.convention()
                && !library.is_some_and(|library| library.conventions.contains(&convention))
            {
                rules.insert(rule);
            }
        }
        rules
    }

    /// Runs the second stage on the result of the first.
    pub fn complete(&self, entry: &Entry, analysis: SkillAnalysis) -> Audit {
        let valid = analysis.is_valid();
        let mut findings = analysis.findings;
        let mut scores = match &analysis.marks {
            Some(marks) => marks.to_scores(),
            None => analysis.scores,
        };

        let mut trigger_rivals = Vec::new();
        let mut freed_notes = RuleSet::default();
        if let Some(digest) = &analysis.digest {
            let comparison = Comparison {
                index: &self.index,
                entry,
                digest,
            };
            trigger_rivals = comparison.run(&mut findings, &mut scores);
            let notes = analysis.freed_notes.iter();
            freed_notes = notes
                .filter(|rule| !rule.is_off_by_default() && comparison.rule_applies(*rule))
                .collect();
        }
        if self.policy.portable
            && let Some(reason) = &analysis.rejection
        {
            portable::report_rejection(entry, reason, &mut findings);
        }

        let is_fragment =
            SkillPurpose::may_be_fragment(entry) && self.index.is_declared_name(&entry.name);
        let purpose = if is_fragment {
            SkillPurpose::Fragment
        } else {
            analysis.purpose
        };
        purpose.soften(&mut findings);
        findings.retain_mut(|finding| self.apply_settings(entry, finding));
        self.mark_acknowledged(entry, &mut findings);

        let mut audit = Audit {
            security: SecurityVerdict::of(&findings),
            findings,
            valid,
            not_portable: analysis.rejection,
            scores,
            inventory: analysis.inventory,
            trigger_rivals,
            freed_notes,
        };
        audit.sort();
        audit
    }

    /// Gives a finding in `entry` its configured severity. Returns whether to keep it, as
    /// `Vec::retain_mut` expects.
    pub fn apply_settings(&self, entry: &Entry, finding: &mut Finding) -> bool {
        let path = entry.file_path(&finding.file);
        self.policy.apply_settings(&path, finding)
    }

    /// The findings that belong to no one skill: gaps in the projects' call graphs, faults in
    /// manifests, and the problems that the scan met.
    pub fn catalog_findings(&self, catalog: &Catalog) -> Vec<CatalogFinding> {
        let mut findings = Vec::new();
        for graph in CallGraph::read_all(catalog) {
            findings.extend(graph.gaps(&self.index));
        }
        findings.extend(manifests::check(catalog));
        findings.extend(catalog.findings.iter().cloned());
        self.policy.apply_settings_to_all(findings)
    }

    /// Whether any of the catalog's projects declares a call graph.
    pub fn has_call_graph(catalog: &Catalog) -> bool {
        !CallGraph::read_all(catalog).is_empty()
    }
}
