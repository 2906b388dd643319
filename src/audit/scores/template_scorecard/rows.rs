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
use crate::audit::scores::output_format;
use crate::audit::scores::signs::Signs;

/// Assesses T01 to T14, for a skill with so many `counted_lines`.
pub fn criteria(
    instructions: &Instructions,
    signs: &Signs,
    counted_lines: usize,
) -> Vec<Criterion> {
    // These two depend on the other skills. They stand unless the second stage learns better.
    let no_cross_references = Assessment::not_applicable("names no other skill");
    let no_description = Assessment::missing("no description");
    vec![
        Criterion::fact(LineCount, length::line_count(counted_lines)),
        Criterion::estimate(
            AutoInvocation,
            frontmatter::description(instructions, &signs.occasions),
        ),
        Criterion::estimate(
            SelfContained,
            length::self_contained(instructions, signs.words),
        ),
        Criterion::estimate(SequentialSteps, procedure::steps(instructions)),
        Criterion::estimate(StepOutputs, procedure::step_outputs(instructions)),
        Criterion::estimate(Rules, procedure::rules(instructions, signs)),
        Criterion::estimate(
            StructuredOutput,
            output_format::assess(instructions, signs, |_| false),
        ),
        Criterion::estimate(CrossReferences, no_cross_references),
        Criterion::estimate(GenericExamples, outside_world::examples(instructions)),
        Criterion::estimate(ToolLinks, outside_world::tool_links(instructions)),
        Criterion::fact(ArgumentHint, frontmatter::argument_hint(instructions)),
        Criterion::estimate(DescriptionPrecision, no_description),
        Criterion::fact(BootstrapPhase, bootstrap::phase(instructions)),
        Criterion::estimate(DomainFragment, bootstrap::domain_fragment(instructions)),
    ]
}
