//! Collects one skill's findings, and stops listing a rule that floods a file.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::fix::Fix;
use super::record::{Finding, Risk};
use super::rule::Rule;
use crate::text::Source;

/// What the rules report to.
#[derive(Default)]
pub struct FindingCollector {
    findings: Vec<Finding>,
    reported: FxHashMap<FloodKey, usize>,
}

/// Findings that count together towards [`FindingCollector::MAX_PER_FILE`]. The risk is part of it,
/// so that a flood of harmless matches cannot hide a critical one.
#[derive(PartialEq, Eq, Hash)]
struct FloodKey {
    rule: Rule,
    risk: Option<Risk>,
    file: String,
}

impl FloodKey {
    fn of(finding: &Finding) -> Self {
        Self {
            rule: finding.rule,
            risk: finding.risk,
            file: finding.file.clone(),
        }
    }

    fn covers(&self, finding: &Finding) -> bool {
        finding.rule == self.rule && finding.risk == self.risk && finding.file == self.file
    }
}

/// The finding that was just reported, to add a fix to. It is empty if the finding was only counted.
pub struct Reported<'a>(Option<&'a mut Finding>);

impl Reported<'_> {
    pub fn with_fix(self, fix: Option<Fix>) {
        self.with_lazy_fix(|| fix);
    }

    /// For a rule that can fire thousands of times: the fix is made only if the finding is listed.
    pub fn with_lazy_fix(self, make_fix: impl FnOnce() -> Option<Fix>) {
        if let Some(finding) = self.0 {
            finding.fix = make_fix();
        }
    }
}

impl FindingCollector {
    /// How many findings of one kind are listed for one file. The rest are only counted.
    pub const MAX_PER_FILE: usize = 500;

    /// Reports a finding about `range` of `source`.
    pub fn report_at(
        &mut self,
        rule: Rule,
        source: &Source,
        range: Range<usize>,
        message: impl Into<String>,
        repair: impl Into<String>,
    ) -> Reported<'_> {
        let finding = Finding::new(rule, &source.name, message, repair);
        self.report_finding_at(finding, source, range)
    }

    /// Like [`Self::report_at`], for a finding whose severity or risk has been set.
    pub fn report_finding_at(
        &mut self,
        finding: Finding,
        source: &Source,
        range: Range<usize>,
    ) -> Reported<'_> {
        let reported = self.reported.entry(FloodKey::of(&finding)).or_default();
        *reported += 1;
        if *reported > Self::MAX_PER_FILE {
            return Reported(None);
        }
        Reported(Some(self.findings.push_mut(finding.at(source, &range))))
    }

    /// Reports a finding about a whole file.
    pub fn report_file(
        &mut self,
        rule: Rule,
        file: &str,
        message: impl Into<String>,
        repair: impl Into<String>,
    ) -> &mut Finding {
        self.findings
            .push_mut(Finding::new(rule, file, message, repair))
    }

    /// Reports a finding that is complete as it is.
    pub fn push(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    /// The findings, with secrets masked. The last one of a flood says how many more there were.
    pub fn into_list(mut self) -> Vec<Finding> {
        for (key, reported) in self.reported {
            if reported <= Self::MAX_PER_FILE {
                continue;
            }
            if let Some(last) = self
                .findings
                .iter_mut()
                .rfind(|finding| key.covers(finding))
            {
                let unlisted = reported - Self::MAX_PER_FILE;
                last.message += &format!(" (and {unlisted} more like it in this file)");
            }
        }
        for finding in &mut self.findings {
            finding.mask_secrets();
        }
        self.findings
    }
}
