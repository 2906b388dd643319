//! The five passes of a review, and the rules that each owns.

use crate::finding::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Probe {
    P1,
    P2,
    P3,
    P4,
    /// Settles the criteria that the scorecards can only estimate.
    #[strum(to_string = "judge")]
    Judge,
}

impl Probe {
    pub const ALL: [Self; 5] = [Self::P1, Self::P2, Self::P3, Self::P4, Self::Judge];

    pub fn title(self) -> &'static str {
        match self {
            Self::P1 => "P1 routing-surface",
            Self::P2 => "P2 standing-instructions",
            Self::P3 => "P3 prose-and-language",
            Self::P4 => "P4 bundle",
            Self::Judge => "judged criteria",
        }
    }

    pub(super) fn rubric(self) -> &'static str {
        match self {
            Self::P1 => include_str!("../../assets/prompts/p1.md"),
            Self::P2 => include_str!("../../assets/prompts/p2.md"),
            Self::P3 => include_str!("../../assets/prompts/p3.md"),
            Self::P4 => include_str!("../../assets/prompts/p4.md"),
            Self::Judge => "",
        }
    }

    /// The rubric is the one list of a probe's rules.
    pub(super) fn codes(self) -> impl Iterator<Item = &'static str> {
        self.rubric()
            .lines()
            .filter_map(|line| Some(line.strip_prefix("- ")?.split_once(':')?.0))
    }

    pub(super) fn rule(self) -> Rule {
        match self {
            Self::P1 => Rule::ReviewRouting,
            Self::P2 => Rule::ReviewInstructions,
            Self::P3 => Rule::ReviewProse,
            Self::P4 => Rule::ReviewBundle,
            Self::Judge => Rule::IntentMismatch,
        }
    }

    pub fn of_rule(rule: Rule) -> Option<Self> {
        Self::ALL.into_iter().find(|probe| probe.rule() == rule)
    }
}
