//! The criteria of both scorecards, with the words that are shown for each.

use strum::{Display, EnumString, IntoStaticStr};

/// One criterion of a scorecard. It prints as, and is parsed from, its code in the published
/// audit: T01 to T14 for the template scorecard, and Q1 to Q7 for the library scorecard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr)]
pub enum CriterionId {
    #[strum(serialize = "T01")]
    LineCount,
    #[strum(serialize = "T02")]
    AutoInvocation,
    #[strum(serialize = "T03")]
    SelfContained,
    #[strum(serialize = "T04")]
    SequentialSteps,
    #[strum(serialize = "T05")]
    StepOutputs,
    #[strum(serialize = "T06")]
    Rules,
    #[strum(serialize = "T07")]
    StructuredOutput,
    #[strum(serialize = "T08")]
    CrossReferences,
    #[strum(serialize = "T09")]
    GenericExamples,
    #[strum(serialize = "T10")]
    ToolLinks,
    #[strum(serialize = "T11")]
    ArgumentHint,
    #[strum(serialize = "T12")]
    DescriptionPrecision,
    #[strum(serialize = "T13")]
    BootstrapPhase,
    #[strum(serialize = "T14")]
    DomainFragment,

    #[strum(serialize = "Q1")]
    Routing,
    #[strum(serialize = "Q2")]
    Role,
    #[strum(serialize = "Q3")]
    Workflow,
    #[strum(serialize = "Q4")]
    Gotchas,
    #[strum(serialize = "Q5")]
    OutputFormat,
    #[strum(serialize = "Q6")]
    Examples,
    #[strum(serialize = "Q7")]
    TokenEfficiency,
}

impl CriterionId {
    /// Its code in the published audit, such as `T08`.
    pub fn code(self) -> &'static str {
        self.into()
    }

    /// Its name in reports.
    pub fn label(self) -> &'static str {
        match self {
            Self::LineCount => "Line count (100–500)",
            Self::AutoInvocation => "Description for auto-invocation",
            Self::SelfContained => "Self-contained",
            Self::SequentialSteps => "Sequential mandatory steps",
            Self::StepOutputs => "Verifiable step outputs",
            Self::Rules => "Rules with anti-patterns",
            Self::StructuredOutput => "Structured output format",
            Self::CrossReferences => "Cross-references",
            Self::GenericExamples => "Generic examples",
            Self::ToolLinks => "Tool links",
            Self::ArgumentHint => "Argument hint",
            Self::DescriptionPrecision => "Description precision",
            Self::BootstrapPhase => "Bootstrap phase",
            Self::DomainFragment => "Domain fragment",
            Self::Routing => "Routing",
            Self::Role => "Role definition",
            Self::Workflow => "Workflow",
            Self::Gotchas => "Gotchas",
            Self::OutputFormat => "Output format",
            Self::Examples => "Examples",
            Self::TokenEfficiency => "Token efficiency",
        }
    }

    /// What an author should usually do when it is not met.
    pub fn advice(self) -> &'static str {
        match self {
            Self::LineCount => {
                "Write out the method: steps, rules and an output format usually take 100 lines."
            }
            Self::AutoInvocation => "Say in the description what it produces, then \"Use when …\".",
            Self::SelfContained => {
                "Put the whole method in the skill, so that it needs no parent agent."
            }
            Self::SequentialSteps => {
                "Write three or more `## Step N:` sections, none of them optional."
            }
            Self::StepOutputs => {
                "End each step with something to check: a table, a score, a file or a decision."
            }
            Self::Rules => "Add `## Rules` with at least two, saying what not to do and why.",
            Self::StructuredOutput => {
                "Add `## Output Format` with a fenced template of named fields."
            }
            Self::CrossReferences => "Name the skills that feed this one or use its output.",
            Self::GenericExamples => "Replace private names, hosts and paths with neutral ones.",
            Self::ToolLinks => "Link each external tool where it is first named.",
            Self::ArgumentHint => "Set `argument-hint: \"[what to pass]\"`.",
            Self::DescriptionPrecision => {
                "Make the description specific, and unlike its siblings'."
            }
            Self::BootstrapPhase => "Set `bootstrap-phase` to one of the known phases.",
            Self::DomainFragment => {
                "Write docs/<domain>/_sections/<plugin>.md, never the domain's CLAUDE.md."
            }
            Self::Routing => "Give the description six or more trigger phrases, synonyms included.",
            Self::Role => {
                "Open with \"You are a …\": a narrow role, and the standard that it keeps."
            }
            Self::Workflow => {
                "Write three or more numbered steps, each one action in the imperative."
            }
            Self::Gotchas => {
                "Add `## Gotchas` with two or more specific facts that a newcomer would get wrong."
            }
            Self::OutputFormat => "Add `## Output Format` with a literal template.",
            Self::Examples => "Add `## Example` with a lifelike `Input:` and its complete output.",
            Self::TokenEfficiency => {
                "Cut background, keep to 200 lines, and say when to read each reference."
            }
        }
    }

    /// Whether it applies only in a library that keeps the bootstrap convention. Such a criterion
    /// earns no point.
    pub fn is_about_bootstrap(self) -> bool {
        matches!(self, Self::BootstrapPhase | Self::DomainFragment)
    }
}
