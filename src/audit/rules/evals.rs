//! The rule about eval files that the trigger test cannot use.

use crate::audit::rules::checker::Checker;
use crate::finding::{Finding, Rule};
use crate::skill::{EvalFault, EvalFaultCause, Evals, Skill};

pub fn check(checker: &mut Checker) {
    for fault in Evals::of(checker.skill, &[]).faults {
        if fault.cause != EvalFaultCause::UnknownFormat {
            checker.findings.push(eval_invalid(checker.skill, &fault));
        }
    }
}

/// `eval-invalid`.
pub fn eval_invalid(skill: &Skill, fault: &EvalFault) -> Finding {
    let mut finding = Finding::new(
        Rule::EvalInvalid,
        &fault.file,
        format!("{} {}", fault.file, fault.cause),
        "Make it a list of cases such as `{\"query\": \"…\", \"should_trigger\": true}`.",
    );
    if let Some(document) = skill.document(&fault.file)
        && let Some(position) = fault.position
    {
        let source = &document.source;
        finding = finding.at(source, &source.line_around(source.offset(position)));
    }
    finding.mask_secrets();
    finding
}
