//! One row of a scorecard.

use serde::Serialize;

use super::assessment::{Advice, Assessment, Mark};
use super::criterion_id::CriterionId;
use crate::text;

/// What a mark rests on, and so how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Basis {
    Fact,
    Estimate,
    /// By a model, with a quotation that was verified.
    Judged,
}

/// A criterion, and how one skill fares under it.
#[derive(Clone, Debug)]
pub struct Criterion {
    pub id: CriterionId,
    pub mark: Mark,
    pub basis: Basis,
    pub evidence: Box<str>,
    /// The line of SKILL.md that shows it, counted from 1.
    pub line: Option<u32>,
    advice: Advice,
}

impl Criterion {
    /// A row whose mark follows from a count or a field.
    pub(super) fn fact(id: CriterionId, assessment: Assessment) -> Self {
        Self::new(id, Basis::Fact, assessment)
    }

    /// A row whose mark comes from a heuristic.
    pub(super) fn estimate(id: CriterionId, assessment: Assessment) -> Self {
        Self::new(id, Basis::Estimate, assessment)
    }

    /// The evidence may quote the skill, so secrets in it are masked.
    fn new(id: CriterionId, basis: Basis, assessment: Assessment) -> Self {
        Self {
            id,
            mark: assessment.mark,
            basis,
            evidence: text::mask(&assessment.evidence).into(),
            line: assessment.line.map(line_number),
            advice: assessment.advice,
        }
    }

    /// Replaces the mark and its evidence, and keeps the basis.
    pub(super) fn reassess(&mut self, assessment: Assessment) {
        self.mark = assessment.mark;
        self.evidence = text::mask(&assessment.evidence).into();
        self.line = assessment.line.map(line_number);
        self.advice = assessment.advice;
    }

    /// Keeps its advice from asking for more of a skill that is too long.
    pub(super) fn ask_for_nothing_more(&mut self) {
        if matches!(self.advice, Advice::Usual) && self.id.is_met_by_adding_text() {
            self.advice = Advice::MakeRoom;
        }
    }

    /// What it adds to the library score, or `None` if it was not marked.
    pub fn points(&self) -> Option<u8> {
        match self.mark {
            Mark::Missing => Some(0),
            Mark::Partial => Some(1),
            Mark::Met => Some(2),
            Mark::NotApplicable | Mark::NotChecked => None,
        }
    }

    /// Whether the author has something to improve here.
    pub fn falls_short(&self) -> bool {
        matches!(self.mark, Mark::Missing | Mark::Partial)
    }

    /// What the author should do if it falls short.
    pub fn advice(&self) -> &'static str {
        match self.advice {
            Advice::Usual => self.id.advice(),
            Advice::Split => "Split it: move what only some tasks need into references/.",
            Advice::MakeRoom => {
                "Split the skill first. Then close this gap in a reference, or by rewriting what is there."
            }
            Advice::ReplaceFiller => "Write what the agent is to do, in place of the filler.",
        }
    }
}

fn line_number(index: usize) -> u32 {
    index as u32 + 1
}
