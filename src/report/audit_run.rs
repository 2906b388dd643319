//! All that one `audit` command found. Every report of an audit is written from this.

use std::path::PathBuf;

use crate::audit::Audit;
use crate::catalog::Entry;
use crate::finding::{CatalogFinding, Counts, Finding, Narrowing};
use crate::review::Review;

/// The results of auditing a set of skills.
pub struct AuditRun<'a> {
    pub skills: Vec<AuditedSkill<'a>>,
    /// The findings that belong to no skill, such as a stray file among the skills.
    pub catalog_findings: Vec<CatalogFinding>,
    /// How many findings a baseline hid.
    pub baselined: usize,
    /// Which findings were kept. Verdicts and scores rest on all of them.
    pub narrowing: Narrowing,
}

/// One skill and what was found in it.
pub struct AuditedSkill<'a> {
    pub entry: &'a Entry,
    pub audit: Audit,
    /// The model's review, if one was asked for. Its findings are already part of `audit`.
    pub review: Option<Review>,
}

/// A finding, with the absolute path of its file.
pub struct LocatedFinding<'a> {
    pub path: PathBuf,
    pub finding: &'a Finding,
}

impl<'a> From<&'a CatalogFinding> for LocatedFinding<'a> {
    fn from(found: &'a CatalogFinding) -> Self {
        Self {
            path: found.path.clone(),
            finding: &found.finding,
        }
    }
}

impl AuditRun<'_> {
    /// Every finding: those of each skill, and then those that belong to none.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        let own = self.skills.iter().flat_map(|skill| &skill.audit.findings);
        let of_catalog = self.catalog_findings.iter().map(|found| &found.finding);
        own.chain(of_catalog)
    }

    /// Every finding with its path, in the order of [`AuditRun::findings`].
    pub fn located_findings(&self) -> Vec<LocatedFinding<'_>> {
        let mut located = Vec::new();
        for skill in &self.skills {
            for finding in &skill.audit.findings {
                let path = skill.entry.file_path(&finding.file);
                located.push(LocatedFinding { path, finding });
            }
        }
        located.extend(self.catalog_findings.iter().map(LocatedFinding::from));
        located
    }

    /// Drops the findings that `narrowing` does not ask for.
    pub fn narrow(&mut self, narrowing: Narrowing) {
        for skill in &mut self.skills {
            skill
                .audit
                .findings
                .retain(|finding| narrowing.keeps(finding));
        }
        self.catalog_findings
            .retain(|found| narrowing.keeps(&found.finding));
        self.narrowing = narrowing;
    }

    pub fn counts(&self) -> Counts {
        Counts::of(self.findings())
    }
}

impl AuditedSkill<'_> {
    /// The findings that the user has not acknowledged.
    pub fn open_findings(&self) -> impl Iterator<Item = &Finding> {
        let findings = self.audit.findings.iter();
        findings.filter(|finding| !finding.acknowledged)
    }
}
