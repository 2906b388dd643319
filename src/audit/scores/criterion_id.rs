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
                "Add only what the agent would otherwise have to guess. Length alone is no virtue."
            }
            Self::AutoInvocation => "Say in the description what it produces, then \"Use when …\".",
            Self::SelfContained => {
                "Put the whole method in the skill, so that it needs no parent agent."
            }
            Self::SequentialSteps => {
                "If the work has an order, write it as numbered steps that are not optional."
            }
            Self::StepOutputs => {
                "End each step with something to check: a table, a score, a file or a decision."
            }
            Self::Rules => "Say what not to do in this field, and why.",
            Self::StructuredOutput => "Show the output as a fenced template with named fields.",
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
            Self::Routing => {
                "Say in the description when to use it, in the words that users ask with."
            }
            Self::Role => {
                "Open with \"You are a …\": a narrow role, and the standard that it keeps."
            }
            Self::Workflow => {
                "If the work has an order, write numbered steps, each one action in the imperative."
            }
            Self::Gotchas => {
                "Name the specific facts that a newcomer would get wrong, if there are any."
            }
            Self::OutputFormat => "Show the output as a literal template.",
            Self::Examples => "Show one lifelike request with its complete output.",
            Self::TokenEfficiency => {
                "Cut background, keep to 200 lines, and say when to read each reference."
            }
        }
    }

    /// For a library criterion, the template criterion that asks for much the same.
    pub fn counterpart(self) -> Option<Self> {
        match self {
            Self::Routing => Some(Self::AutoInvocation),
            Self::Workflow => Some(Self::SequentialSteps),
            Self::OutputFormat => Some(Self::StructuredOutput),
            _ => None,
        }
    }

    /// Whether it asks what the body says, and so cannot be met by filler.
    pub(super) fn asks_for_content(self) -> bool {
        self.is_met_by_adding_text()
            || matches!(
                self,
                Self::SequentialSteps | Self::Workflow | Self::TokenEfficiency
            )
    }

    /// Whether following its advice makes the body longer.
    pub(super) fn is_met_by_adding_text(self) -> bool {
        matches!(
            self,
            Self::SelfContained
                | Self::StepOutputs
                | Self::Rules
                | Self::StructuredOutput
                | Self::Role
                | Self::Gotchas
                | Self::OutputFormat
                | Self::Examples
        )
    }

    /// Whether it applies only in a library that keeps the bootstrap convention. Such a criterion
    /// earns no point.
    pub fn is_about_bootstrap(self) -> bool {
        matches!(self, Self::BootstrapPhase | Self::DomainFragment)
    }
}
