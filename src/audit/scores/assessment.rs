//! What a check concludes about one criterion.

use serde::Serialize;

/// How well a skill meets a criterion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Missing,
    Partial,
    Met,
    NotApplicable,
    /// Never counts as passed.
    NotChecked,
}

/// Which advice to give for a criterion that falls short.
#[derive(Clone, Copy, Debug)]
pub enum Advice {
    /// The criterion's own.
    Usual,
    /// The skill is too long, while the usual advice is for one that is too short.
    Split,
    /// The skill is too long already, while the usual advice adds to it.
    MakeRoom,
    /// No change of shape helps a body that says nothing.
    ReplaceFiller,
}

/// A mark, with the evidence for it.
pub struct Assessment {
    pub(super) mark: Mark,
    pub(super) evidence: String,
    /// The index of the line of SKILL.md that shows it.
    pub(super) line: Option<usize>,
    pub(super) advice: Advice,
}

impl Assessment {
    pub fn new(mark: Mark, evidence: impl Into<String>) -> Self {
        Self {
            mark,
            evidence: evidence.into(),
            line: None,
            advice: Advice::Usual,
        }
    }

    pub fn met(evidence: impl Into<String>) -> Self {
        Self::new(Mark::Met, evidence)
    }

    pub fn partial(evidence: impl Into<String>) -> Self {
        Self::new(Mark::Partial, evidence)
    }

    pub fn missing(evidence: impl Into<String>) -> Self {
        Self::new(Mark::Missing, evidence)
    }

    pub fn not_applicable(reason: impl Into<String>) -> Self {
        Self::new(Mark::NotApplicable, reason)
    }

    /// Points at the line of SKILL.md with this index.
    pub fn at_line(mut self, line: impl Into<Option<usize>>) -> Self {
        self.line = line.into();
        self
    }

    pub(super) fn with_advice(mut self, advice: Advice) -> Self {
        self.advice = advice;
        self
    }
}
