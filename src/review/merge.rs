//! Joins the probes' findings with each other and with the rules'.

use super::Review;
use super::verify::Judgement;
use crate::audit::{Audit, Basis, Mark, SecurityVerdict};
use crate::finding::{Finding, Risk, Rule, Severity};
use crate::text;

const MOST_POLISH: usize = 10;

/// The rule whose finding says what a probe's would.
fn sweep_twin(code: &str) -> Option<Rule> {
    Some(match code {
        "R1.what-vs-when" | "R1.pushiness" => Rule::DescriptionNoTrigger,
        "R1.hint-accuracy" => Rule::ArgumentHintMissing,
        "R3.empty-section" => Rule::EmptySection,
        "R3.repetition" => Rule::RepeatedParagraph,
        "R3.language" => Rule::PolishText,
        "R3.link-blurbs" => Rule::IndexTwice,
        "R4.earns-it" => Rule::OrphanFile,
        "R4.toc-quality" => Rule::NoContentsList,
        "R4.deps" => Rule::UndeclaredImport,
        "R4.execute-or-read" => Rule::RunOrRead,
        _ => return None,
    })
}

fn is_same_place(one: &Finding, other: &Finding) -> bool {
    let group = |finding: &Finding| finding.line().map(|line| (line - 1) / 3);
    one.file == other.file && (group(one) == group(other) || one.span.is_none())
}

/// The findings that stay, and how much polish was cut. Each list is in its probe's own order.
pub fn among_probes(by_probe: Vec<Vec<Finding>>) -> (Vec<Finding>, usize) {
    let mut ranked: Vec<_> = by_probe
        .into_iter()
        .flat_map(|findings| findings.into_iter().enumerate())
        .collect();
    ranked.sort_by_key(|(rank, finding)| (finding.severity, *rank));
    let key = |code: &'static str| {
        if code == "R4.cold-read" {
            "R2.self-contained"
        } else {
            code
        }
    };
    let mut kept: Vec<Finding> = Vec::new();
    for (_, finding) in ranked {
        if !kept.iter().any(|known| {
            key(known.code.unwrap_or_default()) == key(finding.code.unwrap_or_default())
                && is_same_place(known, &finding)
        }) {
            kept.push(finding);
        }
    }
    let most = kept.partition_point(|finding| finding.severity != Severity::Note) + MOST_POLISH;
    let cut = kept.len().saturating_sub(most);
    kept.truncate(most);
    (kept, cut)
}

impl Review {
    /// Adds the review to an audit of the same text. `admit` applies the user's rule levels.
    pub fn apply(&self, audit: &mut Audit, admit: impl Fn(&mut Finding) -> bool) {
        let is_known = |finding: &&Finding| {
            audit.findings.iter().any(|known| {
                sweep_twin(finding.code.unwrap_or_default()) == Some(known.rule)
                    && is_same_place(known, finding)
            })
        };
        let mut added: Vec<_> = self
            .findings
            .iter()
            .filter(|finding| !is_known(finding))
            .cloned()
            .collect();
        for judgement in &self.judgements {
            if judgement.id == "S16" && judgement.verdict == "mismatch" {
                let mut finding = Finding {
                    repair: "Read this before you use the skill.".to_owned(),
                    ..judgement.finding.clone()
                };
                finding.set_risk(Risk::High);
                added.push(finding);
            }
            settle(audit, judgement);
        }
        added.retain_mut(admit);
        // A model never raises an error, whatever the settings say.
        audit
            .findings
            .extend(added.into_iter().map(|finding| Finding {
                severity: finding.severity.max(Severity::Warning),
                ..finding
            }));
        let is_distinct = |name: &String| {
            self.judgements.iter().any(|it| {
                it.verdict == "distinct"
                    && it
                        .id
                        .strip_prefix("F10")
                        .is_some_and(|rest| rest.trim() == name.replace(':', " "))
            })
        };
        if audit.rivals.iter().all(|(name, _)| is_distinct(name)) {
            for finding in audit
                .findings
                .iter_mut()
                .filter(|finding| finding.rule == Rule::DuplicateTriggers)
            {
                finding.severity = Severity::Note;
                finding.message += "; a model judged them distinct";
            }
        }
        audit.security = SecurityVerdict::of(&audit.findings);
        audit.sort();
    }
}

fn settle(audit: &mut Audit, judgement: &Judgement) {
    let Judgement {
        id,
        verdict,
        finding,
    } = judgement;
    let is_long = audit.inventory.lines > 200;
    let mark = match verdict.as_str() {
        // The length is a fact.
        "met" | "2" if id == "Q7" && is_long => Mark::Partial,
        "met" | "2" => Mark::Met,
        "partial" | "1" => Mark::Partial,
        "missing" | "0" => Mark::Missing,
        "n/a" if id == "T08" || id == "T10" => Mark::NotApplicable,
        _ => return,
    };
    if let Some(criterion) = audit
        .scores
        .criterion_mut(id)
        .filter(|criterion| criterion.basis != Basis::Fact && id != "T14")
    {
        let quote = &finding.evidence.text[finding.evidence.mark.clone()];
        criterion.evidence =
            format!("{} \"{}\"", finding.message, text::truncate(quote, 80)).into();
        criterion.line = finding
            .line()
            .filter(|_| crate::skill::is_skill_file(finding.file.as_ref()))
            .map(|line| line as u32);
        (criterion.mark, criterion.basis) = (mark, Basis::Judged);
    }
}
