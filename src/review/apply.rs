//! Adds a review's findings and judgements to the audit by the built-in rules.

use super::judgement::Ruling;
use super::merge::covers_place;
use super::record::Review;
use super::verify::ProbeFinding;
use crate::audit::{Audit, Auditor, Basis, CriterionId, Mark, SecurityVerdict};
use crate::catalog::Entry;
use crate::finding::{Finding, Risk, Rule, Severity};
use crate::skill::is_skill_file;
use crate::skill::spec::LIBRARY_AUDIT_LINES;
use crate::text;

/// How much of the judge's quotation is shown as a criterion's evidence.
const MAX_QUOTATION_WIDTH: usize = 80;

impl Review {
    /// Adds the review to an audit of the same text, under the user's settings.
    pub fn apply(&self, audit: &mut Audit, entry: &Entry, auditor: &Auditor) {
        for mut finding in self.new_findings(audit) {
            let is_admitted = auditor.apply_settings(entry, &mut finding);
            if !is_admitted {
                continue;
            }
            // A model never raises an error, whatever the settings say.
            if finding.severity == Severity::Error {
                finding.severity = Severity::Warning;
            }
            audit.findings.push(finding);
        }
        auditor.mark_acknowledged(entry, &mut audit.findings);
        for judgement in &self.judgements {
            if let Ruling::Criterion { id, mark } = &judgement.ruling {
                settle_criterion(audit, *id, *mark, &judgement.finding);
            }
        }
        let rivals = &audit.trigger_rivals;
        if rivals.iter().all(|rival| self.clears_rival(&rival.name)) {
            soften_duplicate_triggers(audit);
        }
        audit.security = SecurityVerdict::of(&audit.findings);
        audit.sort();
    }

    /// The probes' findings that no rule has reported already, and the judge's doubts about intent.
    fn new_findings(&self, audit: &Audit) -> Vec<Finding> {
        let mut findings = Vec::new();
        for probed in &self.findings {
            if !is_reported_by_rule(probed, audit) {
                findings.push(probed.finding.clone());
            }
        }
        for judgement in &self.judgements {
            if let Ruling::Intent { is_mismatch: true } = judgement.ruling {
                let mut finding = judgement.finding.clone();
                finding.repair = "Read this before you use the skill.".to_owned();
                finding.set_risk(Risk::High);
                findings.push(finding);
            }
        }
        findings
    }

    fn clears_rival(&self, name: &str) -> bool {
        self.judgements
            .iter()
            .any(|judgement| judgement.ruling.clears_rival(name))
    }
}

fn is_reported_by_rule(probed: &ProbeFinding, audit: &Audit) -> bool {
    let Some(rule) = probed.item.equivalent_rule() else {
        return false;
    };
    audit
        .findings
        .iter()
        .any(|known| known.rule == rule && covers_place(known, &probed.finding))
}

fn soften_duplicate_triggers(audit: &mut Audit) {
    for finding in &mut audit.findings {
        if finding.rule == Rule::DuplicateTriggers {
            finding.severity = Severity::Note;
            finding.message += "; a model judged them distinct";
        }
    }
}

/// Replaces a criterion's estimated mark with the judge's. `reason` holds the judge's quotation.
fn settle_criterion(audit: &mut Audit, id: CriterionId, mark: Mark, reason: &Finding) {
    let Some(mark) = permitted_mark(id, mark, audit.inventory.lines) else {
        return;
    };
    let Some(criterion) = audit.scores.get_mut(id) else {
        return;
    };
    if criterion.basis == Basis::Fact {
        return;
    }
    let quotation = reason.evidence.marked();
    let quotation = text::truncate(quotation, MAX_QUOTATION_WIDTH);
    criterion.mark = mark;
    criterion.basis = Basis::Judged;
    criterion.evidence = format!("{} \"{quotation}\"", reason.message).into();
    criterion.line = if is_skill_file(reason.file.as_ref()) {
        reason.line().map(|line| line as u32)
    } else {
        None
    };
}

/// The mark that a criterion gets when the judge says `mark`, or `None` if it may not say so.
fn permitted_mark(id: CriterionId, mark: Mark, skill_lines: usize) -> Option<Mark> {
    match (id, mark) {
        // The judge is not asked about this one.
        (CriterionId::DomainFragment, _) => None,
        (CriterionId::TokenEfficiency, Mark::Met) if skill_lines > LIBRARY_AUDIT_LINES => {
            Some(Mark::Partial)
        }
        // Only these two can fail to apply: a skill may need no other skill, and name no tool.
        (CriterionId::CrossReferences | CriterionId::ToolLinks, Mark::NotApplicable) => Some(mark),
        (_, Mark::NotApplicable) => None,
        _ => Some(mark),
    }
}
