//! Tells the model, in JSON, what the built-in rules and scores have found already.

use serde_json::{Value, json};

use crate::audit::{Audit, Basis, Scores};
use crate::finding::Finding;
use crate::skill::Skill;
use crate::text;

const MAX_FILES: usize = 200;
const MAX_FINDINGS: usize = 60;

/// The skill's files, measurements and findings, which a probe is told not to repeat.
pub fn rule_results(skill: &Skill, audit: &Audit) -> String {
    let files = audit.inventory.files.iter().take(MAX_FILES);
    let findings = audit.findings.iter().take(MAX_FINDINGS);
    let results = json!({
        "name": skill.frontmatter.text("name"),
        "files": files.map(|file| &file.name).collect::<Vec<_>>(),
        "metrics": audit.inventory.metrics,
        "issues": findings.map(describe_finding).collect::<Vec<_>>(),
    });
    text::mask(&results.to_string()).into_owned()
}

fn describe_finding(finding: &Finding) -> Value {
    json!({
        "id": finding.rule.id(),
        "severity": finding.severity,
        "file": finding.file,
        "line": finding.line(),
        "message": finding.message,
    })
}

/// One line for each criterion that earns points and whose mark is only an estimate.
pub fn estimated_criteria(audit: &Audit) -> String {
    let scores = &audit.scores;
    let template = scores.template.iter().take(Scores::TEMPLATE_MAX.into());
    let mut lines = String::new();
    for criterion in template.chain(&scores.library) {
        if criterion.basis == Basis::Estimate {
            let record = json!({
                "id": criterion.id.code(),
                "estimate": criterion.mark,
                "because": criterion.evidence,
            });
            lines += &format!("{record}\n");
        }
    }
    lines
}
