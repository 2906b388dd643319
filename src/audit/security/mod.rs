//! The security sweep: patterns over every text file. It proves nothing safe, and says so.

mod files;
mod installers;
mod markup;
mod mention;
mod patterns;
mod scan;
mod unicode;

use std::ops::Range;

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Serialize;

use crate::catalog::Entry;
use crate::finding::{Finding, FindingCollector, Risk, Rule};
use crate::markdown::Document;
use crate::skill::Skill;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SecurityVerdict {
    Safe,
    Review,
    Blocked,
}

impl SecurityVerdict {
    pub fn of(findings: &[Finding]) -> Self {
        match findings
            .iter()
            .filter(|finding| !finding.acknowledged)
            .filter_map(|finding| finding.risk)
            .min()
        {
            Some(Risk::Critical) => Self::Blocked,
            Some(Risk::High) => Self::Review,
            // What was not read cannot be called safe.
            _ if findings
                .iter()
                .any(|it| it.rule.guards_security() && it.risk.is_none() && !it.acknowledged) =>
            {
                Self::Review
            }
            _ => Self::Safe,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Safe => "SAFE",
            Self::Review => "REQUIRES REVIEW",
            Self::Blocked => "BLOCKED",
        }
    }
}

pub fn sweep(entry: &Entry, skill: &Skill, out: &mut FindingCollector) {
    files::check(entry, skill, out);
    let mut downloads = FxHashSet::default();
    for document in skill.documents() {
        let disguised = unicode::check(document, out);
        scan::check(skill, document, &disguised, &mut downloads, out);
        markup::check(document, out);
    }
}

fn report(
    out: &mut FindingCollector,
    rule: Rule,
    risk: Risk,
    document: &Document,
    range: Range<usize>,
    message: impl Into<String>,
) {
    let repair = if risk == Risk::Low {
        "Nothing, if it is what it seems."
    } else {
        patterns::repair(rule)
    };
    let mut finding = Finding::new(rule, document.name(), message, repair);
    finding.set_risk(risk);
    out.report_finding_at(finding, &document.source, range);
}
