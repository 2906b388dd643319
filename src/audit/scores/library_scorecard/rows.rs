//! The rows of the library scorecard, and the check that fills each.

use super::{content, efficiency, role, routing};
use crate::audit::instructions::Instructions;
use crate::audit::scores::criterion::Criterion;
use crate::audit::scores::criterion_id::CriterionId::{
    Examples, Gotchas, OutputFormat, Role, Routing, TokenEfficiency, Workflow,
};
use crate::finding::Finding;

/// Assesses Q1 to Q7, given what the rules found in the skill.
pub fn criteria(instructions: &Instructions, findings: &[Finding]) -> Vec<Criterion> {
    let english_only =
        |id, assessment| Criterion::estimate_from_english(id, assessment, instructions);
    vec![
        Criterion::estimate(Routing, routing::assess(instructions)),
        english_only(Role, role::assess(instructions)),
        english_only(Workflow, content::workflow(instructions)),
        english_only(Gotchas, content::gotchas(instructions)),
        english_only(OutputFormat, content::output(instructions)),
        english_only(Examples, content::examples(instructions)),
        english_only(TokenEfficiency, efficiency::assess(instructions, findings)),
    ]
}
