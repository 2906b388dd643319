//! The audit engine. The first stage reads one skill; the second sets it among the others.

mod baseline;
mod call_graph;
mod examine;
mod index;
mod metrics;
mod portable;
mod reading;
mod relations;
mod rules;
mod scores;
mod security;
#[cfg(test)]
mod tests;
mod words;

pub use baseline::Baseline;
pub use examine::{Inventory, Reach, SkillAnalysis};
pub use index::{Index, Library};
pub use metrics::Metrics;
pub use scores::{Basis, Criterion, Mark, Scores, State};
pub use security::SecurityVerdict;
pub use words::Triggers;

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::catalog::{Catalog, Entry};
use crate::config::{Config, Level};
use crate::finding::{Counts, Family, Finding, PathFinding, Rule, Severity};
use crate::skill::Skill;

/// What the user has decided about findings.
#[derive(Clone, Default)]
pub struct Policy {
    pub config: Arc<Config>,
    /// Whatever the reference validator rejects is an error.
    pub portable: bool,
    pub acknowledged: Arc<Baseline>,
}

#[derive(Clone)]
pub struct Auditor {
    pub index: Arc<Index>,
    pub policy: Policy,
}

#[derive(Clone, Debug)]
pub struct Audit {
    /// Worst first, then by place.
    pub findings: Vec<Finding>,
    pub valid: bool,
    /// Why the reference validator rejects it.
    pub not_portable: Option<String>,
    pub scores: Scores,
    pub security: SecurityVerdict,
    pub inventory: Arc<Inventory>,
    /// Skills that share its triggers, and what they share.
    pub rivals: Vec<(String, String)>,
}

/// As much of an audit as a row shows. Notes are not counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub counts: Counts,
    pub template: u8,
    pub library: u8,
}

pub type Tallies = FxHashMap<Arc<Path>, Tally>;

impl Audit {
    pub fn tally(&self) -> Tally {
        Tally {
            counts: Counts {
                notes: 0,
                ..self.counts()
            },
            template: self.scores.template_score(),
            library: self.scores.library_score(),
        }
    }

    pub fn counts(&self) -> Counts {
        Counts::of(&self.findings)
    }

    pub fn sort(&mut self) {
        let is_bundled = |finding: &Finding| !crate::skill::is_skill_file(finding.file.as_ref());
        self.findings.sort_by(|a, b| {
            (
                a.acknowledged,
                a.severity,
                is_bundled(a),
                &a.file,
                a.span,
                a.rule,
            )
                .cmp(&(
                    b.acknowledged,
                    b.severity,
                    is_bundled(b),
                    &b.file,
                    b.span,
                    b.rule,
                ))
        });
    }
}

impl Auditor {
    pub fn new(catalog: &Catalog, neighbours: Option<&Catalog>, policy: Policy) -> Self {
        Self {
            index: Arc::new(Index::new(catalog, neighbours, &policy.config)),
            policy,
        }
    }

    /// Both stages, on the files as they are on the disk.
    pub fn audit(&self, entry: &Entry) -> Audit {
        self.conclude(entry, SkillAnalysis::of(entry))
    }

    /// Both stages, on a skill that may hold unsaved text.
    pub fn audit_loaded(&self, entry: &Entry, skill: &Skill) -> Audit {
        self.conclude(entry, SkillAnalysis::of_loaded(entry, skill))
    }

    /// The second stage.
    pub fn conclude(&self, entry: &Entry, examination: SkillAnalysis) -> Audit {
        let SkillAnalysis {
            mut findings,
            not_portable,
            mut scores,
            inventory,
            facts,
            ..
        } = examination;
        let valid = !findings.iter().any(|it| it.rule.invalidates_skill()) && facts.is_some();
        let mut rivals = Vec::new();
        if let Some(facts) = &facts {
            rivals = relations::relate(&self.index, entry, facts, &mut findings, &mut scores);
        }
        let has_error = findings
            .iter()
            .any(|it| it.rule.family() == Family::Validation && it.severity == Severity::Error);
        if let Some(reason) = not_portable
            .as_ref()
            .filter(|_| self.policy.portable && !has_error)
        {
            let repair = "Keep to the six keys of the specification, in block style; your own keys go under `metadata`.";
            let file = crate::skill::file_name(&entry.path);
            let mut finding = Finding::new(
                Rule::NotPortable,
                &file,
                format!("the reference validator rejects it: {reason}"),
                repair,
            );
            // This says what the notes on portability said, at the first of their places.
            let mut notes = findings.extract_if(.., |it| {
                matches!(
                    it.rule,
                    Rule::HostField | Rule::FlowStyle | Rule::UnknownField
                )
            });
            if let Some(first) = notes.next() {
                (finding.span, finding.evidence) = (first.span, first.evidence);
            }
            notes.for_each(drop);
            findings.push(finding);
        }
        findings.retain_mut(|finding| self.admit(entry, finding));
        self.policy
            .acknowledged
            .mark(&Baseline::key(entry), &mut findings);
        let security = SecurityVerdict::of(&findings);
        let mut audit = Audit {
            findings,
            valid,
            not_portable,
            scores,
            security,
            inventory,
            rivals,
        };
        audit.sort();
        audit
    }

    /// Findings that belong to no skill: the call graphs, and what the walk met.
    pub fn outer_findings(&self, catalog: &Catalog) -> Vec<PathFinding> {
        let graphs = call_graph::declared(catalog)
            .into_iter()
            .flat_map(|graph| graph.gaps(&self.index));
        self.policy
            .filter(graphs.chain(catalog.findings.iter().cloned()).collect())
    }

    /// Whether any of the catalog's projects declares a call graph.
    pub fn has_call_graph(catalog: &Catalog) -> bool {
        !call_graph::declared(catalog).is_empty()
    }

    /// Gives a skill's finding its configured level. False if it is switched off.
    pub fn admit(&self, entry: &Entry, finding: &mut Finding) -> bool {
        self.policy.admit(&entry.file_path(&finding.file), finding)
    }
}

impl Policy {
    pub fn filter(&self, mut findings: Vec<PathFinding>) -> Vec<PathFinding> {
        findings.retain_mut(|it| self.admit(&it.path, &mut it.finding));
        findings
    }

    fn admit(&self, path: &Path, finding: &mut Finding) -> bool {
        finding.severity = match self
            .config
            .rules_for(path)
            .rev()
            .find_map(|rules| rules.levels.get(&finding.rule))
        {
            Some(Level::Off) => return false,
            Some(Level::Error) => Severity::Error,
            Some(Level::Warning) => Severity::Warning,
            Some(Level::Note) => Severity::Note,
            None => finding.severity,
        };
        finding.rule.guards_security() || !self.config.is_ignored(path)
    }
}
