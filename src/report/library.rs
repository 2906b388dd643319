//! The library audit's health report.

use std::collections::BTreeMap;

use super::{AuditRun, AuditedSkill, Line, Page, Tone, findings};
use crate::audit::{Auditor, Library};
use crate::catalog::Catalog;
use crate::finding::Convention;
use crate::finding::{Family, Finding, Risk, Rule, Severity};
use crate::text;

const SIZE_LIMIT: usize = 200;

struct Action {
    priority: u8,
    subject: String,
    text: String,
}

struct Report<'a> {
    page: &'a mut Page,
    run: &'a AuditRun<'a>,
    auditor: &'a Auditor,
    actions: Vec<Action>,
}

pub fn render(page: &mut Page, run: &AuditRun, catalog: &Catalog, auditor: &Auditor) {
    let today = jiff::ZonedDateTime::now().date();
    page.push(Line::new("Skill Library Health Report", Tone::Heading));
    page.plain("=".repeat(28));
    page.plain(format!("Generated: {today}"));
    page.plain(format!("Skills checked: {}", run.skills.len()));
    let mut report = Report {
        page,
        run,
        auditor,
        actions: Vec::new(),
    };
    report.conventions(catalog);
    report.per_skill("VALIDATION STATUS", Report::validation);
    report.per_skill("SIZE CHECK", Report::size);
    report.per_skill("QUALITY SCORES", Report::quality);
    report.structure();
    report.duplicates();
    report.per_skill("SECURITY", Report::security);
    report.call_graph(catalog);
    report
        .actions
        .sort_by(|a, b| (a.priority, &a.subject).cmp(&(b.priority, &b.subject)));
    let lines = report
        .actions
        .iter()
        .map(|it| format!("P{} {}: {}", it.priority, it.subject, it.text))
        .collect();
    report.section("RECOMMENDED ACTIONS (priority order)", lines);

    let at = |priority: u8| {
        report
            .actions
            .iter()
            .filter(|action| action.priority == priority)
            .count()
    };
    let failed = run
        .skills
        .iter()
        .filter(|skill| fails(skill, auditor))
        .count();
    let total: usize = run
        .skills
        .iter()
        .map(|skill| usize::from(skill.audit.scores.library_score()))
        .sum();
    let closing = [
        format!("Validation complete: {today}"),
        format!("Skills checked: {}", run.skills.len()),
        format!("P0 failures: {failed} (agentskills validate failed)"),
        format!(
            "Over 200 lines: {}",
            run.skills
                .iter()
                .filter(|skill| skill.audit.inventory.lines > SIZE_LIMIT)
                .count()
        ),
        format!(
            "Average quality score: {:.1}/14",
            total as f64 / run.skills.len().max(1) as f64
        ),
        format!(
            "Recommended actions: {} (P0: {}, P1: {}, P2: {}, P3: {})",
            report.actions.len(),
            at(0),
            at(1),
            at(2),
            at(3)
        ),
        "No files were modified.".to_owned(),
    ];
    page.gap();
    closing.iter().for_each(|line| page.plain(line));
}

fn fails(skill: &AuditedSkill, auditor: &Auditor) -> bool {
    !skill.audit.valid || auditor.policy.portable && skill.audit.not_portable.is_some()
}

/// The priority of a structural flag; `None` for findings that belong to other sections or audits.
fn flag_priority(finding: &Finding) -> Option<u8> {
    match finding.rule {
        Rule::ExtraKey | Rule::KeyOrder | Rule::PolishText => None,
        Rule::BodyTooLong
        | Rule::UnknownSkill
        | Rule::DeadLink
        | Rule::BrokenSymlink
        | Rule::NameClash => Some(1),
        Rule::OrphanFile | Rule::MissingFile | Rule::DeadOutsideLink | Rule::WrongCase => Some(2),
        Rule::StaleVersion | Rule::LoadTriggerMissing => Some(3),
        rule if rule.family() == Family::House => Some(if rule.severity() == Severity::Note {
            3
        } else {
            1
        }),
        _ => None,
    }
}

impl Report<'_> {
    fn section(&mut self, title: &str, lines: Vec<String>) {
        self.page.heading(title);
        self.page.plain("─".repeat(title.len()));
        if lines.is_empty() {
            self.page.plain("None found.");
        }
        lines.iter().for_each(|line| self.page.plain(line));
    }

    fn per_skill(&mut self, title: &str, lines: fn(&mut Self, &AuditedSkill) -> Vec<String>) {
        let lines = self
            .run
            .skills
            .iter()
            .flat_map(|skill| lines(self, skill))
            .collect();
        self.section(title, lines);
    }

    fn act(&mut self, priority: u8, subject: &str, problem: &str, action: &str) {
        self.actions.push(Action {
            priority,
            subject: subject.to_owned(),
            text: format!("{problem} — {action}"),
        });
    }

    fn library(&self, skill: &AuditedSkill) -> Option<&Library> {
        self.auditor.index.library(skill.entry)
    }

    fn conventions(&mut self, catalog: &Catalog) {
        let libraries: BTreeMap<_, _> = self
            .run
            .skills
            .iter()
            .filter_map(|skill| Some((&skill.entry.library, self.library(skill)?)))
            .collect();
        let join = |conventions: &std::collections::BTreeSet<Convention>| {
            conventions
                .iter()
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let describe = |(key, library): (&&std::sync::Arc<std::path::Path>, &&Library)| {
            let held = if library.conventions.is_empty() {
                "none, so the house flags are N/A".to_owned()
            } else {
                join(&library.conventions)
            };
            let suggested = if library.suggested.is_empty() {
                String::new()
            } else {
                format!("; consider switching on {}", join(&library.suggested))
            };
            format!(
                "{} ({}): {held}{suggested}",
                catalog.environment().shorten(key),
                text::count(library.size, "skill")
            )
        };
        let lines = libraries.iter().map(describe).collect();
        self.section("HOUSE CONVENTIONS", lines);
    }

    fn validation(&mut self, skill: &AuditedSkill) -> Vec<String> {
        let (name, audit) = (skill.entry.full_name(), &skill.audit);
        let defect = audit.findings.iter().find(|finding| {
            finding.rule.family() == Family::Validation && finding.severity != Severity::Note
        });
        let line = match (&audit.not_portable, defect) {
            (_, Some(defect)) if fails(skill, self.auditor) => {
                let problem = defect.message.split(". ").next().unwrap_or_default();
                self.act(0, &name, problem, &defect.repair);
                format!("✗ {name}: FAILS — {problem}")
            }
            (None, _) => format!("✓ {name}: passes agentskills validate"),
            (Some(reason), _) if fails(skill, self.auditor) => {
                format!("✗ {name}: FAILS — {reason}")
            }
            (Some(reason), _) => {
                self.act(
                    3,
                    &name,
                    &format!("not portable: {reason}"),
                    "Change it only if it must pass the reference validator.",
                );
                format!("⚠ {name}: valid, but fails agentskills validate for {reason}")
            }
        };
        vec![line]
    }

    fn size(&mut self, skill: &AuditedSkill) -> Vec<String> {
        let (name, lines) = (skill.entry.full_name(), skill.audit.inventory.lines);
        vec![if lines > SIZE_LIMIT {
            format!(
                "⚠ {name}: {lines} lines — {} over limit",
                lines - SIZE_LIMIT
            )
        } else {
            format!("✓ {name}: {lines} lines")
        }]
    }

    fn quality(&mut self, skill: &AuditedSkill) -> Vec<String> {
        let (name, scores) = (skill.entry.full_name(), &skill.audit.scores);
        let (score, gaps) = (scores.library_score(), scores.library_gaps());
        // Outside the library that it was made for, the scale is too harsh for the word.
        let is_critical = score <= 5
            && self
                .library(skill)
                .is_some_and(|library| library.conventions.contains(&Convention::Limit200));
        let loses_substance = gaps
            .iter()
            .any(|gap| ["Q3", "Q4", "Q5", "Q6"].contains(&gap.question.id));
        if let Some(weakest) = gaps.first() {
            let priority = if is_critical {
                1
            } else if score <= 11 || loses_substance {
                2
            } else {
                3
            };
            self.act(
                priority,
                &name,
                &format!("{score}/14, {}", scores.library_summary()),
                weakest.action(),
            );
        }
        vec![match score {
            _ if scores.library.is_empty() => format!("{name}: not scored"),
            14 => format!("{name}: 14/14 ✓"),
            _ => format!(
                "{name}: {score}/14 — {}{}",
                if is_critical { "CRITICAL: " } else { "" },
                scores.library_summary()
            ),
        }]
    }

    fn structure(&mut self) {
        let mut flagged: BTreeMap<_, Vec<(&AuditedSkill, &Finding, u8)>> = BTreeMap::new();
        for skill in &self.run.skills {
            for (finding, priority) in skill
                .audit
                .findings
                .iter()
                .filter(|it| !it.acknowledged)
                .filter_map(|it| Some((it, flag_priority(it)?)))
            {
                flagged
                    .entry((&skill.entry.library, finding.rule))
                    .or_default()
                    .push((skill, finding, priority));
            }
        }
        let mut lines = Vec::new();
        for ((_, rule), found) in flagged {
            let skills = found
                .chunk_by(|a, b| a.0.entry.path == b.0.entry.path)
                .count();
            let (first, finding, priority) = found[0];
            let size = self.library(first).map_or(0, |library| library.size);
            if skills >= 3 && skills * 2 > size {
                let (subject, problem) = (
                    format!("{skills} of {size} skills"),
                    format!(
                        "{} ({})",
                        crate::finding::explain(rule).finds.trim_end_matches('.'),
                        rule.id()
                    ),
                );
                lines.push(format!("{subject}: {problem}"));
                self.act(priority, &subject, &problem, &finding.repair);
                continue;
            }
            for (skill, finding, priority) in found {
                lines.push(format!(
                    "{}: {} ({}, {})",
                    skill.entry.full_name(),
                    finding.message,
                    finding.place(),
                    rule.id()
                ));
                self.act(
                    priority,
                    &skill.entry.full_name(),
                    &finding.message,
                    &finding.repair,
                );
            }
        }
        lines.sort();
        self.section("STRUCTURAL ISSUES", lines);
    }

    fn duplicates(&mut self) {
        let mut pairs = BTreeMap::new();
        for skill in self.run.skills.iter().filter(|skill| {
            skill
                .audit
                .findings
                .iter()
                .any(|it| it.rule == Rule::DuplicateTriggers && it.needs_attention())
        }) {
            for (rival, shared) in &skill.audit.rivals {
                pairs
                    .entry((rival.min(&skill.entry.name), rival.max(&skill.entry.name)))
                    .or_insert(shared);
            }
        }
        let lines = pairs
            .iter()
            .map(|((one, other), shared)| {
                format!("{one} + {other}: overlapping description phrases — {shared}")
            })
            .collect();
        pairs.keys().for_each(|(one, other)| {
            self.act(
                2,
                one,
                &format!("triggers overlap with {other}"),
                "Differentiate the descriptions, or merge the skills.",
            )
        });
        self.section("DUPLICATE TRIGGER RISK", lines);
    }

    fn security(&mut self, skill: &AuditedSkill) -> Vec<String> {
        let (name, audit) = (skill.entry.full_name(), &skill.audit);
        let found: Vec<_> = audit
            .findings
            .iter()
            .filter(|it| !it.acknowledged)
            .filter_map(|it| Some((it.risk?, it)))
            .collect();
        let [critical, high, medium, low] = [Risk::Critical, Risk::High, Risk::Medium, Risk::Low]
            .map(|risk| found.iter().filter(|it| it.0 == risk).count());
        let is_violated = found
            .iter()
            .any(|(risk, finding)| *risk == Risk::Critical && finding.rule.threatens_hierarchy());
        let mut lines = vec![
            format!(
                "{name} | Files: {} | Critical: {critical} | High: {high} | Medium: {medium} | Low: {low}",
                audit.inventory.files.len()
            ),
            format!(
                "  Hierarchy: {} | Verdict: {}",
                if is_violated { "VIOLATED" } else { "INTACT" },
                findings::security(audit, skill.review.as_ref())
            ),
        ];
        for (risk, finding) in found {
            lines.push(format!(
                "  {}: {}: {} ({})",
                risk.to_string().to_uppercase(),
                finding.place(),
                finding.message,
                finding.code.unwrap_or_default()
            ));
            self.act(
                risk as u8,
                &name,
                &format!("{}: {}", finding.place(), finding.message),
                &finding.repair,
            );
        }
        lines
    }

    fn call_graph(&mut self, catalog: &Catalog) {
        let mut lines = Vec::new();
        for gap in self
            .auditor
            .outer_findings(catalog)
            .iter()
            .map(|it| &it.finding)
            .filter(|it| it.rule == Rule::CallGraphGap)
        {
            let name = &gap.evidence.text[gap.evidence.mark.clone()];
            lines.push(format!("{name}: named in {}, no folder", gap.place()));
            self.act(
                1,
                name,
                &format!("named in {}, no folder", gap.place()),
                &gap.repair,
            );
        }
        lines.extend(
            (!Auditor::has_call_graph(catalog)).then(|| "no call graph declared".to_owned()),
        );
        self.section("CALL GRAPH", lines);
    }
}
