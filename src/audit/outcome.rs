//! The result of auditing one skill.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::inventory::Inventory;
use super::library::TriggerRival;
use super::portable::Rejection;
use super::scores::Scores;
use super::security::SecurityVerdict;
use crate::finding::{Counts, Finding, RuleSet};
use crate::skill;

/// Everything that the two stages found out about one skill.
#[derive(Clone, Debug)]
pub struct Audit {
    /// In the order that [`Audit::sort`] gives them.
    pub findings: Vec<Finding>,
    /// Whether the skill keeps to the specification. Switching a rule off does not change this.
    pub valid: bool,
    /// Why the reference validator rejects the skill, if it does.
    pub not_portable: Option<Rejection>,
    pub scores: Scores,
    pub security: SecurityVerdict,
    pub inventory: Arc<Inventory>,
    /// The skills whose descriptions are most like this one's, closest first.
    pub trigger_rivals: Vec<TriggerRival>,
    /// The rules of the notes that are not in `findings`, since only a tally was wanted.
    pub(super) freed_notes: RuleSet,
}

/// The part of an audit that a row of the browser's list shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    /// The errors and warnings. Notes are not counted.
    pub counts: Counts,
    /// The rules that have a finding, notes included.
    pub rules: RuleSet,
    pub template_score: u8,
    pub library_score: u8,
}

/// The tally of each skill, by the path of its SKILL.md.
pub type Tallies = FxHashMap<Arc<Path>, Tally>;

impl Audit {
    /// How many findings there are of each severity.
    pub fn counts(&self) -> Counts {
        Counts::of(&self.findings)
    }

    pub fn tally(&self) -> Tally {
        let mut rules = self.freed_notes;
        for finding in &self.findings {
            rules.insert(finding.rule);
        }
        Tally {
            rules,
            counts: Counts {
                notes: 0,
                ..self.counts()
            },
            template_score: self.scores.template_score(),
            library_score: self.scores.library_score(),
        }
    }

    /// Puts the worst findings first and the acknowledged ones last. Those of one severity are
    /// ordered by place, with SKILL.md before the bundled files.
    pub fn sort(&mut self) {
        self.findings.sort_by(|a, b| sort_key(a).cmp(&sort_key(b)));
    }
}

fn sort_key(finding: &Finding) -> impl Ord {
    let is_bundled = !skill::is_skill_file(finding.file.as_ref());
    (
        finding.acknowledged,
        finding.severity,
        is_bundled,
        &finding.file,
        finding.span,
        finding.rule,
    )
}
