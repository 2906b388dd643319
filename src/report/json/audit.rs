//! The document of `audit`.

use std::borrow::Cow;

use rayon::prelude::*;
use serde::Serialize;

use super::entry::ignored_paths;
use super::finding::{JsonCatalogFinding, JsonFinding};
use super::review::JsonReview;
use super::scores::JsonScores;
use crate::audit::{Auditor, Inventory, Metrics, Reach, SecurityVerdict};
use crate::catalog::{Catalog, Entry};
use crate::report::audit_run::{AuditRun, AuditedSkill};
use crate::review::Review;

/// The findings and scores of each audited skill.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct AuditDocument<'a> {
    summary: JsonTotals,
    /// Those that belong to no skill.
    findings: Vec<JsonCatalogFinding<'a>>,
    skills: Vec<JsonSkill<'a>>,
    /// The files and folders below a PATH that were skipped because git ignores them.
    ignored: Vec<Cow<'a, str>>,
}

impl<'a> AuditDocument<'a> {
    pub fn new(run: &'a AuditRun, auditor: &Auditor, catalog: &'a Catalog) -> Self {
        let catalog_findings = run.catalog_findings.iter();
        let skills = run.skills.par_iter();
        Self {
            summary: JsonTotals::new(run),
            findings: catalog_findings.map(JsonCatalogFinding::new).collect(),
            skills: skills.map(|skill| JsonSkill::new(skill, auditor)).collect(),
            ignored: ignored_paths(catalog),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Summary"))]
struct JsonTotals {
    skills: usize,
    errors: usize,
    warnings: usize,
    notes: usize,
    /// Hidden by `--baseline`.
    baselined: usize,
}

impl JsonTotals {
    fn new(run: &AuditRun) -> Self {
        let counts = run.counts();
        Self {
            skills: run.skills.len(),
            errors: counts.errors,
            warnings: counts.warnings,
            notes: counts.notes,
            baselined: run.baselined,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Skill"))]
struct JsonSkill<'a> {
    name: &'a str,
    path: Cow<'a, str>,
    /// No error from validation.
    valid: bool,
    /// The reference validator's verdict.
    portable: bool,
    findings: Vec<JsonFinding<'a>>,
    scores: JsonScores<'a>,
    security: JsonSecurity,
    /// The house conventions of its library.
    conventions: Vec<String>,
    files: Vec<JsonFile<'a>>,
    metrics: &'a Metrics,
    review: Option<JsonReview<'a>>,
}

impl<'a> JsonSkill<'a> {
    fn new(skill: &'a AuditedSkill, auditor: &Auditor) -> Self {
        let AuditedSkill {
            entry,
            audit,
            review,
        } = skill;
        Self {
            name: &entry.name,
            path: entry.path.to_string_lossy(),
            valid: audit.valid,
            portable: audit.not_portable.is_none(),
            findings: audit.findings.iter().map(JsonFinding::new).collect(),
            scores: JsonScores::new(&audit.scores),
            security: JsonSecurity {
                verdict: audit.security,
                pattern_scan_only: !review.as_ref().is_some_and(Review::has_judged_intent),
            },
            conventions: convention_names(entry, auditor),
            files: files(&audit.inventory),
            metrics: &audit.inventory.metrics,
            review: review.as_ref().map(JsonReview::new),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Security"))]
struct JsonSecurity {
    verdict: SecurityVerdict,
    pattern_scan_only: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "File"))]
struct JsonFile<'a> {
    file: &'a str,
    bytes: u64,
    orphan: bool,
}

fn convention_names(entry: &Entry, auditor: &Auditor) -> Vec<String> {
    let Some(library) = auditor.index.library(entry) else {
        return Vec::new();
    };
    library
        .conventions
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn files(inventory: &Inventory) -> Vec<JsonFile<'_>> {
    let mut files = Vec::new();
    for file in &inventory.files {
        files.push(JsonFile {
            file: &file.name,
            bytes: file.size,
            orphan: file.reach == Reach::Orphan,
        });
    }
    files
}
