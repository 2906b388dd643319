//! Joins the findings of the four probes, which do not see each other's replies.

use super::verify::ProbeFinding;
use crate::finding::{Finding, Severity};

/// How many notes a review may add. Warnings are never cut.
const MAX_NOTES: usize = 10;
/// A file is divided into groups of this many lines, and findings in one group share a place.
const LINES_PER_PLACE: usize = 3;

/// The findings that stay.
pub struct MergedFindings {
    pub findings: Vec<ProbeFinding>,
    /// How many notes were cut because there were too many.
    pub cut: usize,
}

/// Sorts warnings before notes, reports each defect once, and cuts the least important notes.
///
/// Each probe's list must be in its own order of importance.
pub fn merge_probe_findings(by_probe: Vec<Vec<ProbeFinding>>) -> MergedFindings {
    let mut ranked = Vec::new();
    for findings in by_probe {
        ranked.extend(findings.into_iter().enumerate());
    }
    ranked.sort_by_key(|(rank, probed)| (probed.finding.severity, *rank));

    let mut findings: Vec<ProbeFinding> = Vec::new();
    for (_, candidate) in ranked {
        if !findings.iter().any(|kept| is_repeat(kept, &candidate)) {
            findings.push(candidate);
        }
    }

    let warnings = findings.partition_point(|kept| kept.finding.severity != Severity::Note);
    let most = warnings + MAX_NOTES;
    let cut = findings.len().saturating_sub(most);
    findings.truncate(most);
    MergedFindings { findings, cut }
}

fn is_repeat(kept: &ProbeFinding, candidate: &ProbeFinding) -> bool {
    kept.item.is_same_defect(candidate.item) && covers_place(&kept.finding, &candidate.finding)
}

/// Whether `known` is about the same few lines as `new`, or about the whole of its file.
pub fn covers_place(known: &Finding, new: &Finding) -> bool {
    known.file == new.file && (known.span.is_none() || line_group(known) == line_group(new))
}

fn line_group(finding: &Finding) -> Option<usize> {
    finding.line().map(|line| (line - 1) / LINES_PER_PLACE)
}
