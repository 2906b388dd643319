//! What a save did to a skill's audit.

use rustc_hash::FxHashSet;

use crate::audit::{Audit, Scores};
use crate::finding::{Finding, Rule};

/// One difference between the audits before and after a save.
pub enum AuditChange {
    /// This finding has gone.
    Fixed(Finding),
    /// This finding is new.
    Broke(Finding),
    Score(ScoreChange),
    /// The skill of this name no longer exists.
    Gone(String),
}

/// How one of the two scores moved.
pub struct ScoreChange {
    pub scorecard: &'static str,
    pub old: u8,
    pub new: u8,
    pub max: u8,
}

/// What was fixed, what broke, and how the scores moved.
pub fn between(old: &Audit, new: &Audit) -> Vec<AuditChange> {
    let mut changes = Vec::new();
    for finding in findings_only_in(old, new) {
        changes.push(AuditChange::Fixed(finding.clone()));
    }
    for finding in findings_only_in(new, old) {
        changes.push(AuditChange::Broke(finding.clone()));
    }

    let template = ScoreChange {
        scorecard: "template",
        old: old.scores.template_score(),
        new: new.scores.template_score(),
        max: Scores::TEMPLATE_MAX,
    };
    let library = ScoreChange {
        scorecard: "library",
        old: old.scores.library_score(),
        new: new.scores.library_score(),
        max: Scores::LIBRARY_MAX,
    };
    for score in [template, library] {
        if score.old != score.new {
            changes.push(AuditChange::Score(score));
        }
    }
    changes
}

fn findings_only_in<'a>(audit: &'a Audit, other: &Audit) -> Vec<&'a Finding> {
    let in_other: FxHashSet<_> = other.findings.iter().map(FindingIdentity::of).collect();
    audit
        .findings
        .iter()
        .filter(|finding| !in_other.contains(&FindingIdentity::of(finding)))
        .collect()
}

/// What makes two findings the same across a save. It leaves out the rest of the line and the
/// message, since editing the one or changing a count in the other fixes nothing.
#[derive(PartialEq, Eq, Hash)]
struct FindingIdentity<'a> {
    rule: Rule,
    file: &'a str,
    marked_text: &'a str,
}

impl<'a> FindingIdentity<'a> {
    fn of(finding: &'a Finding) -> Self {
        Self {
            rule: finding.rule,
            file: &finding.file,
            marked_text: finding.evidence.marked(),
        }
    }
}
