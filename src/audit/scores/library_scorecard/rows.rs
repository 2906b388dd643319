//! The rows of the library scorecard, and the check that fills each.

use super::{content, efficiency, examples, role, routing};
use crate::audit::instructions::Instructions;
use crate::audit::scores::criterion::Criterion;
use crate::audit::scores::criterion_id::CriterionId::{
    Examples, Gotchas, OutputFormat, Role, Routing, TokenEfficiency, Workflow,
};
use crate::audit::scores::signs::Signs;
use crate::finding::Finding;

/// Assesses Q1 to Q7, given what the rules found in the skill.
pub fn criteria(
    instructions: &Instructions,
    signs: &Signs,
    findings: &[Finding],
) -> Vec<Criterion> {
    vec![
        Criterion::estimate(Routing, routing::assess(instructions, &signs.occasions)),
        Criterion::estimate(Role, role::assess(instructions)),
        Criterion::estimate(Workflow, content::workflow(instructions, signs)),
        Criterion::estimate(Gotchas, content::gotchas(instructions, signs)),
        Criterion::estimate(OutputFormat, content::output(instructions, signs)),
        Criterion::estimate(Examples, examples::assess(instructions)),
        Criterion::estimate(TokenEfficiency, efficiency::assess(instructions, findings)),
    ]
}
