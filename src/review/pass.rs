//! The five passes of a review.

use crate::finding::Rule;

/// One prompt of a review: one of the four probes, or the judge.
///
/// It is displayed by its short name, which JSON output and `SKILLTOP_PROBE` also use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum ReviewPass {
    /// The probe of the description, and of whatever else decides when the skill is used.
    #[strum(to_string = "P1")]
    Routing,
    /// The probe of the orders that the body gives.
    #[strum(to_string = "P2")]
    Instructions,
    /// The probe of the writing, in the body and in the references.
    #[strum(to_string = "P3")]
    Prose,
    /// The probe of the bundled files.
    #[strum(to_string = "P4")]
    Bundle,
    /// Settles the criteria that the scores can only estimate.
    #[strum(to_string = "judge")]
    Judge,
}

impl ReviewPass {
    /// Every pass, in the order in which they are shown.
    pub const ALL: [Self; 5] = [
        Self::Routing,
        Self::Instructions,
        Self::Prose,
        Self::Bundle,
        Self::Judge,
    ];

    /// The pass whose findings are reported under `rule`, if a review raises that rule.
    pub fn of_rule(rule: Rule) -> Option<Self> {
        Self::ALL.into_iter().find(|pass| pass.rule() == rule)
    }

    /// The long name, which heads the pass's prompt and is shown to the user.
    pub fn title(self) -> &'static str {
        match self {
            Self::Routing => "P1 routing-surface",
            Self::Instructions => "P2 standing-instructions",
            Self::Prose => "P3 prose-and-language",
            Self::Bundle => "P4 bundle",
            Self::Judge => "judged criteria",
        }
    }

    /// The rule that this pass's findings are reported under.
    pub(super) fn rule(self) -> Rule {
        match self {
            Self::Routing => Rule::ReviewRouting,
            Self::Instructions => Rule::ReviewInstructions,
            Self::Prose => Rule::ReviewProse,
            Self::Bundle => Rule::ReviewBundle,
            Self::Judge => Rule::IntentMismatch,
        }
    }
}
