//! Sums up a skill's security findings in one word.

use serde::Serialize;

use crate::finding::{Finding, Risk};

/// Whether a skill may be used without reading it first, as far as its findings show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SecurityVerdict {
    Safe,
    Review,
    Blocked,
}

impl SecurityVerdict {
    /// The verdict that follows from the findings that the user has not acknowledged.
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut verdict = Self::Safe;
        for finding in findings
            .into_iter()
            .filter(|finding| finding.asks_for_review())
        {
            if finding.risk == Some(Risk::Critical) {
                return Self::Blocked;
            }
            verdict = Self::Review;
        }
        verdict
    }

    /// The verdict as reports print it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Safe => "SAFE",
            Self::Review => "REQUIRES REVIEW",
            Self::Blocked => "BLOCKED",
        }
    }
}
