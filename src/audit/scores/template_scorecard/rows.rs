//! The rows of the template scorecard, and the check that fills each.

use super::{bootstrap, frontmatter, length, outside_world, procedure};
use crate::audit::instructions::Instructions;
use crate::audit::scores::assessment::Assessment;
use crate::audit::scores::criterion::Criterion;
use crate::audit::scores::criterion_id::CriterionId::{
    ArgumentHint, AutoInvocation, BootstrapPhase, CrossReferences, DescriptionPrecision,
    DomainFragment, GenericExamples, LineCount, Rules, SelfContained, SequentialSteps, StepOutputs,
    StructuredOutput, ToolLinks,
};

/// Assesses T01 to T14, for a skill with so many `counted_lines`.
pub fn criteria(instructions: &Instructions, counted_lines: usize) -> Vec<Criterion> {
    let english_only =
        |id, assessment| Criterion::estimate_from_english(id, assessment, instructions);
    // These two depend on the other skills. They stand unless the second stage learns better.
    let no_cross_references = Assessment::not_applicable("names no other skill");
    let no_description = Assessment::missing("no description");
    vec![
        Criterion::fact(LineCount, length::line_count(counted_lines)),
        Criterion::estimate(AutoInvocation, frontmatter::description(instructions)),
        english_only(SelfContained, length::self_contained(instructions)),
        english_only(SequentialSteps, procedure::steps(instructions)),
        english_only(StepOutputs, procedure::step_outputs(instructions)),
        english_only(Rules, procedure::rules(instructions)),
        english_only(StructuredOutput, procedure::output(instructions)),
        Criterion::estimate(CrossReferences, no_cross_references),
        Criterion::estimate(GenericExamples, outside_world::examples(instructions)),
        Criterion::estimate(ToolLinks, outside_world::tool_links(instructions)),
        Criterion::fact(ArgumentHint, frontmatter::argument_hint(instructions)),
        Criterion::estimate(DescriptionPrecision, no_description),
        Criterion::fact(BootstrapPhase, bootstrap::phase(instructions)),
        Criterion::estimate(DomainFragment, bootstrap::domain_fragment(instructions)),
    ]
}
