//! The documents of `audit`, `doctor` and `rules`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::Layout;
use crate::audit::{self, Auditor, Basis, Mark, Metrics, Reach, SecurityVerdict, State};
use crate::finding::{self, Change, Origin, PathFinding, Risk, Severity, explain};
use crate::inspect::Diagnosis;
use crate::report::{AuditRun, AuditedSkill};
use crate::review;

#[derive(Serialize, JsonSchema)]
pub struct AuditDocument<'a> {
    summary: Summary,
    /// Those that belong to no skill.
    findings: Vec<OuterFinding<'a>>,
    #[schemars(with = "Vec<Skill>")]
    skills: Vec<Item<'a>>,
}

/// Writing thousands of skills on one thread would take a tenth of the whole audit, so each is written where it is made.
#[derive(Serialize)]
#[serde(untagged)]
enum Item<'a> {
    #[serde(serialize_with = "splice")]
    Written(Box<[u8]>),
    Unwritten(Box<Skill<'a>>),
}

fn splice<S: Serializer>(json: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(json)
}

impl<'a> Item<'a> {
    fn new(skill: Skill<'a>, layout: Layout) -> Self {
        let mut json = Vec::with_capacity(8 * 1024);
        match layout {
            Layout::Compact if serde_json::to_writer(&mut json, &skill).is_ok() => {
                Self::Written(json.into())
            }
            _ => Self::Unwritten(Box::new(skill)),
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct Summary {
    skills: usize,
    errors: usize,
    warnings: usize,
    notes: usize,
    /// Hidden by `--baseline`.
    baselined: usize,
}

#[derive(Serialize, JsonSchema)]
struct Skill<'a> {
    name: &'a str,
    path: Cow<'a, str>,
    /// No error from validation.
    valid: bool,
    /// The reference validator's verdict.
    portable: bool,
    findings: Vec<Finding<'a>>,
    scores: Scores<'a>,
    security: Security,
    /// The house conventions of its library.
    conventions: Vec<String>,
    files: Vec<File<'a>>,
    metrics: &'a Metrics,
    review: Option<Review<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Finding<'a> {
    rule: &'static str,
    severity: Severity,
    /// From the skill's folder.
    file: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    /// Just past the last character.
    end_column: Option<usize>,
    message: &'a str,
    evidence: &'a str,
    repair: &'a str,
    fix: Option<Fix<'a>>,
    origin: Origin,
    /// The criterion of the published audit, such as `F10` or `R3.known`.
    code: Option<&'static str>,
    risk: Option<Risk>,
    acknowledged: bool,
}

#[derive(Serialize, JsonSchema)]
struct OuterFinding<'a> {
    path: Cow<'a, str>,
    #[serde(flatten)]
    finding: Finding<'a>,
}

#[derive(Serialize, JsonSchema)]
struct Fix<'a> {
    title: &'a str,
    /// Empty if only the encoding changes.
    edits: Vec<Edit<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Edit<'a> {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    text: &'a str,
}

#[derive(Serialize, JsonSchema)]
struct Scores<'a> {
    template: TemplateScore<'a>,
    library: LibraryScore<'a>,
}

#[derive(Serialize, JsonSchema)]
struct TemplateScore<'a> {
    score: u8,
    max: u8,
    state: State,
    criteria: Vec<TemplateCriterion<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct LibraryScore<'a> {
    score: u8,
    max: u8,
    criteria: Vec<LibraryCriterion<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct TemplateCriterion<'a> {
    id: &'static str,
    status: Mark,
    basis: Basis,
    evidence: &'a str,
    line: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
struct LibraryCriterion<'a> {
    id: &'static str,
    /// Null if it was not checked.
    points: Option<u8>,
    basis: Basis,
    evidence: &'a str,
    line: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
struct Security {
    verdict: SecurityVerdict,
    pattern_scan_only: bool,
}

#[derive(Serialize, JsonSchema)]
struct File<'a> {
    file: &'a str,
    bytes: u64,
    orphan: bool,
}

#[derive(Serialize, JsonSchema)]
struct Review<'a> {
    model: Option<&'a str>,
    /// Findings and verdicts that failed verification.
    dropped: usize,
    /// Polish past the cap of ten.
    cut: usize,
    reruns: usize,
    /// `done` or `not-checked`, for P1 to P4.
    probes: BTreeMap<String, &'static str>,
    /// The same for the pass that settles criteria.
    judge: &'static str,
    /// Why each pass that is not checked failed.
    failures: BTreeMap<String, &'a str>,
    left_out: &'a [String],
}

impl<'a> Finding<'a> {
    fn new(finding: &'a finding::Finding) -> Self {
        let edit = |edit: &'a finding::Edit| {
            let (start, end) = (edit.span.start, edit.span.end);
            Edit {
                line: start.line,
                column: start.column,
                end_line: end.line,
                end_column: end.column,
                text: &edit.text,
            }
        };
        let fix = |fix: &'a finding::Fix| Fix {
            title: &fix.title,
            edits: if let Change::Edits(edits) = &fix.change {
                edits.iter().map(edit).collect()
            } else {
                Vec::new()
            },
        };
        Self {
            rule: finding.rule.id(),
            severity: finding.severity,
            file: &finding.file,
            line: finding.line(),
            column: finding.span.map(|span| span.start.column),
            end_line: finding.span.map(|span| span.end.line),
            end_column: finding.span.map(|span| span.end.column),
            message: &finding.message,
            evidence: &finding.evidence.text,
            repair: &finding.repair,
            fix: finding.fix.as_ref().map(fix),
            origin: finding.origin,
            code: finding.code,
            risk: finding.risk,
            acknowledged: finding.acknowledged,
        }
    }
}

fn outer(findings: &[PathFinding]) -> Vec<OuterFinding<'_>> {
    findings
        .iter()
        .map(|it| OuterFinding {
            path: it.path.to_string_lossy(),
            finding: Finding::new(&it.finding),
        })
        .collect()
}

impl<'a> AuditDocument<'a> {
    pub fn new(run: &'a AuditRun, auditor: &Auditor, layout: Layout) -> Self {
        let counts = run.counts();
        Self {
            summary: Summary {
                skills: run.skills.len(),
                errors: counts.errors,
                warnings: counts.warnings,
                notes: counts.notes,
                baselined: run.baselined,
            },
            findings: outer(&run.outer_findings),
            skills: run
                .skills
                .par_iter()
                .map(|skill| Item::new(Skill::new(skill, auditor), layout))
                .collect(),
        }
    }
}

impl<'a> Skill<'a> {
    fn new(
        AuditedSkill {
            entry,
            audit,
            review,
        }: &'a AuditedSkill,
        auditor: &Auditor,
    ) -> Self {
        let scores = &audit.scores;
        let template = scores.template.iter().map(|it| TemplateCriterion {
            id: it.question.id,
            status: it.mark,
            basis: it.basis,
            evidence: &it.evidence,
            line: it.line,
        });
        let library = scores.library.iter().map(|it| LibraryCriterion {
            id: it.question.id,
            points: it.points(),
            basis: it.basis,
            evidence: &it.evidence,
            line: it.line,
        });
        Self {
            name: &entry.name,
            path: entry.path.to_string_lossy(),
            valid: audit.valid,
            portable: audit.not_portable.is_none(),
            findings: audit.findings.iter().map(Finding::new).collect(),
            scores: Scores {
                template: TemplateScore {
                    score: scores.template_score(),
                    max: audit::Scores::TEMPLATE_MAX,
                    state: scores.state(),
                    criteria: template.collect(),
                },
                library: LibraryScore {
                    score: scores.library_score(),
                    max: audit::Scores::LIBRARY_MAX,
                    criteria: library.collect(),
                },
            },
            security: Security {
                verdict: audit.security,
                pattern_scan_only: !review
                    .as_ref()
                    .is_some_and(review::Review::has_judged_intent),
            },
            conventions: auditor
                .index
                .library(entry)
                .into_iter()
                .flat_map(|library| &library.conventions)
                .map(ToString::to_string)
                .collect(),
            files: audit
                .inventory
                .files
                .iter()
                .map(|file| File {
                    file: &file.name,
                    bytes: file.size,
                    orphan: file.reach == Reach::Orphan,
                })
                .collect(),
            metrics: &audit.inventory.metrics,
            review: review.as_ref().map(Review::new),
        }
    }
}

impl<'a> Review<'a> {
    fn new(review: &'a review::Review) -> Self {
        let outcomes = review.outcomes.iter().map(|(probe, failure)| {
            (
                probe.to_string(),
                if failure.is_none() {
                    "done"
                } else {
                    "not-checked"
                },
            )
        });
        let mut probes: BTreeMap<_, _> = outcomes.collect();
        Self {
            model: Some(&*review.model).filter(|model| !model.is_empty()),
            dropped: review.dropped,
            cut: review.cut,
            reruns: review.reruns,
            judge: probes
                .remove(&review::Probe::Judge.to_string())
                .unwrap_or("not-checked"),
            probes,
            failures: review
                .outcomes
                .iter()
                .filter_map(|(probe, failure)| Some((probe.to_string(), failure.as_deref()?)))
                .collect(),
            left_out: &review.left_out,
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct DoctorDocument<'a> {
    findings: Vec<OuterFinding<'a>>,
    hosts: Vec<Host<'a>>,
    roots: Vec<Root<'a>>,
}

/// The sizes are estimates.
#[derive(Serialize, JsonSchema)]
struct Host<'a> {
    id: &'static str,
    installed: bool,
    loaded: usize,
    listing_chars: usize,
    budget_chars: Option<usize>,
    largest: Vec<Cost<'a>>,
    /// Where its rules were read.
    source: &'static str,
}

#[derive(Serialize, JsonSchema)]
struct Cost<'a> {
    name: &'a str,
    chars: usize,
}

#[derive(Serialize, JsonSchema)]
struct Root<'a> {
    path: Cow<'a, str>,
    scope: crate::catalog::Scope,
    entries: usize,
}

impl<'a> DoctorDocument<'a> {
    pub fn new(checkup: &'a Diagnosis) -> Self {
        let host = |budget: &'a crate::inspect::Budget| Host {
            id: &budget.host.id,
            installed: budget.installed,
            loaded: budget.loaded,
            listing_chars: budget.listing_chars,
            budget_chars: budget.budget_chars,
            largest: budget
                .largest
                .iter()
                .map(|(name, chars)| Cost {
                    name,
                    chars: *chars,
                })
                .collect(),
            source: &budget.host.source,
        };
        let roots = checkup.roots.iter().map(|(root, entries)| Root {
            path: root.path.to_string_lossy(),
            scope: root.scope,
            entries: *entries,
        });
        Self {
            findings: outer(&checkup.findings),
            hosts: checkup.budgets.iter().map(host).collect(),
            roots: roots.collect(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct RulesDocument {
    rules: Vec<Rule>,
}

#[derive(Serialize, JsonSchema)]
struct Rule {
    id: &'static str,
    family: String,
    /// For a security or review rule, the worst that it can reach.
    severity: Severity,
    finds: &'static str,
    why: &'static str,
    bad: &'static str,
    good: &'static str,
    source: String,
}

impl RulesDocument {
    pub fn new(rules: impl Iterator<Item = finding::Rule>) -> Self {
        let describe = |rule: finding::Rule| {
            let finding::Explanation {
                finds,
                why,
                bad,
                good,
                ..
            } = explain(rule);
            Rule {
                id: rule.id(),
                family: rule.family().to_string().to_lowercase(),
                severity: rule.severity(),
                finds,
                why,
                bad,
                good,
                source: rule.source(),
            }
        };
        Self {
            rules: rules.map(describe).collect(),
        }
    }
}
